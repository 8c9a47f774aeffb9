import { checkSize } from "@animgraph/pipeline/files/check-size.ts";
import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import { baseName } from "@animgraph/pipeline/files/paths.ts";
import { limits } from "@animgraph/runtime/authoring";
import {
  compareTest,
  createTest,
  playTest,
  readTest,
  type RecordedTest,
  type Recording,
  type TestDifference,
  writeTest,
} from "@animgraph/runtime/debug";
import { createStore } from "zustand/vanilla";
import { currentPlayer, currentProject, currentSource, perProject } from "../../state/workspace.ts";
import { showTab } from "../../ui/layout/panes.ts";
import { notify, withdrawNotice } from "../../ui/notices.ts";
import { download } from "../export/download.ts";
import { fetchEntries, writeFile } from "../served/server.ts";
import { session } from "../served/session.ts";

const ENDING = ".animgraph-test.json";
/** A test is not run again for each step of a drag. */
const SETTLE_MS = 200;

interface OpenedTest {
  readonly fileName: string;
  readonly test: RecordedTest;
  /** What the open graph did with its inputs. */
  readonly recording: Recording;
  readonly difference: TestDifference | undefined;
  /** Set once an edit has outdated that result: the test is about to run again, or why it cannot. */
  readonly outdated?: "waiting" | Error;
}

export const testStore = perProject(() => createStore<{ readonly opened?: OpenedTest }>(() => ({})));

/** A browser numbers a second download as "hero.animgraph-test (1).json". */
export function isTestFileName(name: string): boolean {
  return /\.animgraph-test( ?\(\d+\))?\.json$/i.test(name);
}

function refuse(fileName: string, error: unknown) {
  notify({ severity: "error", title: `Could not run ${fileName}`, lines: describeError(error) });
}

/** Plays a test through the open graph, and shows its first difference or else a frame. The graph's own run waits. */
function showTest(fileName: string, test: RecordedTest, frame = test.frames): void {
  const [project, store] = [currentProject(), testStore()];
  const { player } = project;
  const { graph, rig } = player.compiled;
  if (!rig) throw new Error("The graph has no character. Drop its model here, then open the test again.");
  const [difference, recording] = [compareTest(test, graph), playTest(test, graph)];
  const opened = { fileName, test, recording, difference };
  let timer: ReturnType<typeof setTimeout> | undefined;
  const runAgain = () => {
    try {
      showTest(fileName, test, player.source.frame);
    } catch (error) {
      store.setState({ opened: { ...opened, outdated: error as Error } });
    }
  };
  const stopFollowing = project.problems.subscribe(() => {
    store.setState({ opened: { ...opened, outdated: "waiting" } });
    clearTimeout(timer);
    timer = setTimeout(runAgain, SETTLE_MS);
  });
  const onClose = () => {
    stopFollowing();
    clearTimeout(timer);
    store.setState({ opened: undefined });
    recording.dispose();
    recording.instance.dispose();
  };
  player.openRecording({ recording, isLive: false, onClose });
  store.setState({ opened });
  player.goToFrame(difference?.frame ?? frame);
}

function runTest(fileName: string, test: RecordedTest): void {
  try {
    showTest(fileName, test);
    withdrawNotice(`Could not run ${fileName}`);
    showTab("problems", "Timeline");
  } catch (error) {
    refuse(fileName, error);
  }
}

/** Puts the inputs on show, the run's or an open test's, through the graph as it is now. */
export function replayInputs(): void {
  const { opened } = testStore().getState();
  if (opened) return runTest(opened.fileName, opened.test);
  const lines = currentPlayer().replayInputs();
  if (lines.length > 0) notify({ severity: "warning", title: "The replay left some inputs out", lines });
}

export async function openTest(file: File): Promise<void> {
  try {
    checkSize("The test", file.size, limits.graphBytes);
    const test = readTest(new Uint8Array(await file.arrayBuffer()));
    await currentPlayer().baker.finished();
    const { fileName } = currentProject();
    if (baseName(test.graph) === baseName(fileName)) return runTest(file.name, test);
    notify({
      severity: "warning",
      title: `${file.name} is for another graph`,
      lines: [`It was recorded with ${test.graph}, and ${fileName} is open. Open that graph, then the test.`],
      action: { label: "Run it anyway", run: () => runTest(file.name, test) },
    });
  } catch (error) {
    refuse(file.name, error);
  }
}

/** Never over a test that is there. */
async function writeBesideGraph(stem: string, text: string): Promise<string> {
  for (let count = 1; ; count++) {
    const path = `${stem}${count > 1 ? `-${count}` : ""}${ENDING}`;
    const [entry] = await fetchEntries([path]);
    if (entry?.version) continue;
    await writeFile(path, new TextEncoder().encode(text), null);
    return path;
  }
}

/** Saves the recording on show as a test that expects what the graph does now. */
export async function saveTest(): Promise<void> {
  const [{ recording }, { compiled, run }] = [currentSource(), currentPlayer()];
  const graph = baseName(currentProject().fileName);
  const stem = graph.replace(/(\.animgraph)?\.json$/i, "");
  try {
    if (!compiled.rig || recording.lastFrame < recording.firstFrame)
      throw new Error("Nothing is recorded yet. Play the graph on a character, then save again.");
    const skipped = new Set<string>();
    const onSkip = (reason: string) => skipped.add(reason);
    const text = writeTest(createTest(recording, compiled.graph, { graph, rename: run.rename, onSkip }));
    if (skipped.size > 0)
      notify({ severity: "warning", title: "The test leaves some inputs out", lines: [...skipped] });
    if (currentProject().fileName !== session?.fileName)
      return download(stem + ENDING, new Blob([text], { type: "application/json" }));
    const path = await writeBesideGraph(stem, text);
    notify({ severity: "info", title: `Saved ${path} beside the graph`, lines: [`To run it: animgraph test ${path}`] });
  } catch (error) {
    notify({ severity: "error", title: "Could not save the test", lines: describeError(error) });
  }
}
