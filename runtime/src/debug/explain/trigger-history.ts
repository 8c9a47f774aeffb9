import { STARTED } from "../../graph/machine/verdicts.ts";
import type { TriggerHistory } from "./explain-condition.ts";
import type { Recording } from "../recording/recording.ts";
import { type Listener, Replayer, withVerdicts } from "../recording/replayer.ts";
import { HEADER, SET, UPDATE } from "../recording/segment.ts";
import { nameTransition, type TransitionName } from "../recording/transition-name.ts";

/** The frame that followed the latest setting of a trigger, up to a frame. */
function frameOfSetting(recording: Recording, name: string, until: number): number | undefined {
  for (const segment of recording.segments.toReversed()) {
    const { numbers, graph } = segment;
    const parameter = graph.program.parameters.get(name);
    if (parameter?.type !== "trigger") continue;
    let latest: number | undefined;
    let frame = segment.firstFrame;
    for (let at = segment.stateSize; at < segment.length && frame <= until; at = segment.after(at)) {
      if (numbers[at] === UPDATE) frame++;
      else if (numbers[at] === SET && numbers[at + HEADER] === parameter.slot && numbers[at + HEADER + 1] !== 0)
        latest = frame;
    }
    if (latest !== undefined) return latest;
  }
  return undefined;
}

/** Replays from the latest setting of a trigger until it is gone. Undefined if game code never set it. */
export function triggerHistory(recording: Recording, name: string, frame: number): TriggerHistory | undefined {
  const setFrame = frameOfSetting(recording, name, frame);
  if (setFrame === undefined) return undefined;
  let consumedBy: TransitionName | undefined;
  const listener: Listener = (path, verdict, about) => {
    if (
      verdict === STARTED &&
      about!.settings.conditions.some((it) => it?.type === "parameter" && it.parameter === name)
    )
      consumedBy ??= nameTransition(path, about!);
  };
  let lastFrame = setFrame - 1;
  for (let isWaiting = true; isWaiting && lastFrame < frame; ) {
    const segment = recording.segmentOf(lastFrame + 1);
    const replayer = new Replayer(segment);
    while (isWaiting && lastFrame < Math.min(frame, segment.lastFrame)) {
      replayer.runTo(segment.updates[lastFrame + 1 - segment.firstFrame]!);
      isWaiting = segment.graph.parameters.has(name) && replayer.instance.get(name) === true;
      if (!isWaiting) break;
      withVerdicts(segment.graph, listener, () => replayer.step());
      lastFrame++;
      if (consumedBy) isWaiting = false;
    }
    replayer.instance.dispose();
  }
  if (lastFrame < setFrame) return undefined;
  return { setFrame, lastFrame, consumedBy, secondsAgo: recording.timeOf(frame) - recording.timeOf(setFrame) };
}
