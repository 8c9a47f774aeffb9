import type { Graph } from "@animgraph/runtime";
import {
  ChunkStream,
  compareTest,
  createTest,
  explainTransitions,
  jointShares,
  MotionChecks,
  Recorder,
  type Recording,
  type RecordingChunk,
  RecordingCopy,
  readTest,
  replayEdited,
  Tracks,
  updateTest,
  writeTest,
} from "@animgraph/runtime/debug";
import { fromBase64, toBase64 } from "../../../runtime/src/debug/recording/base64.ts";
import { hashOf } from "../../../runtime/src/graph/instance/hash.ts";
import type { Dice } from "../dice.ts";
import { Game } from "../inputs/game.ts";
import { mutateBytes, mutateJson, mutateJsonText, mutateNumbers } from "../inputs/mutate.ts";
import { compileProject, randomProject } from "../inputs/random-graph.ts";
import { checkFinite, checkPose, count, demand, refusal, type Target, type Verdict } from "../verdict.ts";

/** Records a random game, and hands the recording to `work`. `afterBurst` is called a few times on the way. */
function withRecording(
  dice: Dice,
  work: (recorder: Recorder, graph: Graph) => Verdict,
  afterBurst?: (recorder: Recorder) => void,
) {
  const graph = compileProject(randomProject(dice, 0.02, 6));
  const hero = graph.createInstance();
  const recorder = new Recorder(hero);
  const game = new Game(dice, graph, 0.02);
  const saved = hero.snapshot();
  for (let burst = 0; burst < 3; burst++) {
    game.play(hero, dice.pick([3, 8, 8, 60]));
    if (burst === 0 && dice.chance(0.2)) hero.restore(saved);
    afterBurst?.(recorder);
  }
  try {
    return work(recorder, graph);
  } finally {
    for (const each of [recorder, hero, graph]) each.dispose();
  }
}

/** Does all that the editor does with a recording. */
export function study(dice: Dice, recording: Recording): void {
  const { firstFrame, lastFrame } = recording;
  if (lastFrame < firstFrame) return;
  const frame = dice.pick([firstFrame, lastFrame, firstFrame + dice.below(lastFrame - firstFrame)]);
  const graph = recording.graphAt(frame);
  const replayed = recording.replay(frame);
  checkPose(replayed);
  jointShares(replayed, "spine");
  replayed.dispose();
  recording.frameAt(recording.timeOf(frame));
  for (const machine of graph.program.registry.machines.keys()) explainTransitions(recording, frame, machine);
  for (const reader of [new Tracks(recording), new MotionChecks(recording, { feet: ["leftFoot"] })]) {
    reader.update();
    reader.dispose();
  }
  const { recorder } = replayEdited(recording, graph);
  for (const each of [recorder, recorder.instance]) each.dispose();
}

/** Changes a chunk's numbers, and makes its checksum fit them. */
function reseal(dice: Dice, chunk: RecordingChunk): RecordingChunk {
  const bytes = fromBase64(chunk.numbers)!;
  mutateNumbers(dice, new Float64Array(bytes.buffer));
  return { ...chunk, numbers: toBase64(bytes), checksum: hashOf(bytes) };
}

export const recording: Target = (dice) => {
  const chunks: RecordingChunk[] = [];
  let stream: ChunkStream | undefined;
  const feedAll = (_: Recorder, graph: Graph) => {
    const at = dice.below(chunks.length);
    const chunk = chunks[at]!;
    const given = dice.either<unknown[]>(
      () => mutateJson(dice, chunks) as unknown[],
      () => chunks.with(at, reseal(dice, chunk)),
      () =>
        chunks.with(at, { ...chunk, numbers: Buffer.from(mutateBytes(dice, Buffer.from(chunk.numbers))).toString() }),
    );
    const copy = new RecordingCopy();
    const extent = () => JSON.stringify(copy.segments.map(({ id, length, calls }) => [id, length, calls.length]));
    let verdict: Verdict = "accepted";
    for (const each of given) {
      const before = extent();
      try {
        copy.feed(each, () => graph);
      } catch (error) {
        verdict = refusal(error);
        demand(extent() === before, "A chunk that was refused changed the recording.");
      }
    }
    study(dice, copy);
    copy.dispose();
    return verdict;
  };
  return withRecording(dice, feedAll, (recorder) => chunks.push(...(stream ??= new ChunkStream(recorder)).take()));
};

/** A test may ask for a million frames, which take time in proportion. */
const MOST_PLAYED_FRAMES = 2000;

export const testFile: Target = (dice, tally) =>
  withRecording(dice, (recorder, graph) => {
    const text = writeTest(createTest(recorder, graph, { graph: "hero.animgraph.json" }));
    demand(compareTest(readTest(text), graph) === undefined, "A test fails on the graph that it was recorded with.");
    const damaged = dice.chance(0.7)
      ? JSON.stringify(mutateJson(dice, JSON.parse(text)))
      : Buffer.from(mutateJsonText(dice, text)).toString();
    let updated;
    try {
      const test = readTest(damaged);
      count(tally, "parsed");
      if (test.frames > MOST_PLAYED_FRAMES) return "accepted";
      compareTest(test, graph);
      updated = updateTest(test, graph);
    } catch (error) {
      return refusal(error);
    }
    for (const { travel = [], centre = [] } of updated.expect) checkFinite("A test's result", [...travel, ...centre]);
    readTest(writeTest(updated));
    return "accepted";
  });
