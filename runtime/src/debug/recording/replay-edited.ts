import { feed } from "../../graph/instance/feed.ts";
import { handOver } from "../../graph/instance/hand-over.ts";
import { type Graph, Instance } from "../../graph/instance/instance.ts";
import { groundNear } from "./ground-answers.ts";
import { giveInput, type Input, inputsOf, renamed, renamedFeed, settingsOf, standBefore } from "./inputs.ts";
import { Recorder } from "./recorder.ts";
import type { Recording } from "./recording.ts";
import { type Rename, sameName } from "./rename.ts";

/** How to replay a recording through another graph. */
export interface EditedReplayOptions {
  /** The first frame. By default, the oldest. */
  readonly from?: number;
  /** The last frame. By default, the newest. */
  readonly to?: number;
  /** As in `swap`: the path that each renamed or moved node had at the frame `from`, by its new one. */
  readonly formerPaths?: ReadonlyMap<string, string>;
  /** Lets the inputs follow what has been renamed since they were recorded. */
  readonly rename?: Rename;
}

/** What came of the same inputs in another graph. */
export interface EditedReplay {
  /** Has the same frame numbers and times. Its `instance` is new, stands at the last frame, and can play on. Dispose both. */
  readonly recorder: Recorder;
  /**
   * Why inputs were left out, such as for a parameter or a state that is gone. Each reason is listed once. The new
   * recording keeps those inputs, for a later graph that takes them.
   */
  readonly skipped: readonly string[];
}

/**
 * Plays a recording's inputs, by name, through an edited graph, which takes over as in `swap` just before the first frame.
 * A ray that was never cast meets the plane that the nearest recorded one did. The recording is left as it is.
 */
export function replayEdited(recording: Recording, graph: Graph, options: EditedReplayOptions = {}): EditedReplay {
  const { from = recording.firstFrame, to = recording.lastFrame, rename = sameName } = options;
  const { formerPaths = new Map<string, string>() } = options;
  recording.segmentOf(to);
  const { instance: start } = standBefore(recording, from);
  const instance = graph.createInstance();
  const takeOver = (source: Graph, state: Float64Array) => {
    if (source === graph) return instance.load(state);
    const old = new Instance(source);
    old.load(state);
    instance.load(handOver(source.program, old.live(), graph.program, formerPaths).state);
    old.dispose();
  };
  takeOver(start.graph, start.live());
  // A hand-over carries only numbers, and only under the same name.
  const isCarried = ({ name, value }: { name: string; value: unknown }) =>
    typeof value !== "string" && graph.parameters.has(name) && rename("parameter", name, start.graph) === name;
  const opening: Input[] = settingsOf(start).filter((input) => input.kind === "set" && !isCarried(input));
  start.dispose();

  const recorder = new Recorder(instance, recording.limits);
  recorder.startAt(from, recording.timeOf(from) - recording.stepOf(from));
  const skipped = new Set<string>();
  for (const input of [...opening, ...inputsOf(recording, from, to)]) {
    if (input.kind === "restore") takeOver(input.graph, input.state);
    else if (input.kind === "place") instance.takePlacement(Float64Array.from(input.placement), input.isOpening);
    else if (input.kind === "feed") feed(instance, renamedFeed(input, rename), Float64Array.from(input.numbers));
    else if (input.kind === "update" || input.kind === "pose") {
      instance.ground = groundNear(input.answers) ?? instance.ground;
      if (input.kind === "update") instance.update(input.dt);
      else instance.localPose();
    } else {
      const refusal = giveInput(instance, renamed(input, rename));
      if (refusal === undefined) continue;
      recorder.keepSkipped(input);
      if (!input.isOpening) skipped.add(refusal);
    }
  }
  return { recorder, skipped: [...skipped] };
}
