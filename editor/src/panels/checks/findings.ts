import { getKey } from "@animgraph/pipeline/document/json.ts";
import { storedStance } from "@animgraph/pipeline/document/stored-settings.ts";
import { MotionChecks, type MotionFinding, type Recording } from "@animgraph/runtime/debug";
import { guessFeet } from "@animgraph/runtime/fit";
import { createStore } from "zustand/vanilla";
import { shallow } from "zustand/vanilla/shallow";
import { openedStore } from "../../state/opened.ts";
import { perProject } from "../../state/workspace.ts";

/** A slice is a few milliseconds of work. */
const FRAMES_PER_SLICE = 20;
const MILLISECONDS_BETWEEN_SLICES = 250;

/** What looks wrong in the recorded motion, which is no problem of the document. It does no work while nothing plays. */
export const findingStore = perProject((project) => {
  const { player } = project;
  const store = createStore<{ readonly findings: readonly MotionFinding[] }>(() => ({ findings: [] }));
  let current: { readonly subject: readonly unknown[]; readonly checks: MotionChecks } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function checksFor(recording: Recording): MotionChecks {
    const graph = recording.graphAt(recording.lastFrame);
    const chosen = openedStore(project).getState().feet;
    const subject = [recording, graph, chosen];
    if (current && shallow(current.subject, subject)) return current.checks;
    const { settings } = player.run.compiledAs(graph).model;
    // Without root motion the character walks on the spot, and its feet are meant to slide.
    const feet = getKey(settings.rootMotion, "joint")
      ? (chosen ?? guessFeet(graph.rig, storedStance(settings)))
      : undefined;
    current?.checks.dispose();
    current = { subject, checks: new MotionChecks(recording, { feet: feet ? [feet.left, feet.right] : [] }) };
    return current.checks;
  }

  function checkSlice() {
    const { recording } = player.source;
    const checks = hasMotion(recording) ? checksFor(recording) : undefined;
    timer = checks?.update(FRAMES_PER_SLICE) === false ? setTimeout(checkSlice) : undefined;
    const findings = checks?.findings ?? [];
    if (JSON.stringify(findings) !== JSON.stringify(store.getState().findings)) store.setState({ findings });
  }

  project.onClose(
    player.onFrame(() => (timer ??= setTimeout(checkSlice, MILLISECONDS_BETWEEN_SLICES))),
    () => clearTimeout(timer),
    () => current?.checks.dispose(),
  );
  return store;
});

function hasMotion(recording: Recording): boolean {
  const { firstFrame, lastFrame } = recording;
  return lastFrame >= firstFrame && recording.graphAt(lastFrame).rig.joints.length > 0;
}
