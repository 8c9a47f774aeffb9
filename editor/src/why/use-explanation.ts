import { type Explanation, explainTransitions, type Recording } from "@animgraph/runtime/debug";
import { useSyncExternalStore } from "react";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { documentStore } from "../document/store.ts";
import { isMachine, transitionsOf } from "@animgraph/pipeline/document/machine/transitions.ts";
import { player, playerStore } from "../player/index.ts";

export type FrameExplanation = Explanation & {
  readonly frame: number;
  /** Whether the graph has been edited since that frame was played. */
  readonly isOutdated: boolean;
};

/** By machine, for the frame on show. Every arrow asks, and each answer costs a replay. */
const known = new Map<NodeId, ReadonlyMap<number, FrameExplanation>>();
let knownFor: readonly unknown[] = [];

function explainMachine(recording: Recording, frame: number, machine: NodeId): Map<number, FrameExplanation> {
  const graph = recording.graphAt(frame);
  const source = player.sourceOf(graph);
  const path = source?.paths.get(machine);
  const found = new Map<number, FrameExplanation>();
  if (!source || path === undefined || !isMachine(source.model.nodes.get(machine))) return found;
  let explanations: Map<number, Explanation>;
  try {
    explanations = explainTransitions(recording, frame, path);
  } catch (error) {
    // A machine that is disabled or wired to nothing was not compiled.
    if (error instanceof RangeError) return found;
    throw error;
  }
  const isOutdated = source.model !== player.running()?.model;
  const then = transitionsOf(source.model, machine);
  for (const now of transitionsOf(documentStore.getState().model, machine)) {
    // Edits move transitions about in their list.
    const alike = then.filter(({ from, to }) => from === now.from && to === now.to);
    const former = alike.find(({ data }) => data === now.data) ?? alike.find(({ index }) => index === now.index);
    const explanation = former && explanations.get(former.index);
    if (explanation) found.set(now.index, { ...explanation, frame, isOutdated });
  }
  return found;
}

function explain(machine: NodeId, index: number): FrameExplanation | undefined {
  const { playing, previewing } = playerStore.getState();
  if (playing || previewing) return undefined;
  const [recording, frame] = [player.recording(), player.frame()];
  if (!recording || frame === undefined) return undefined;
  const moment = [recording, frame, player.running()?.model];
  if (moment.some((part, at) => part !== knownFor[at])) known.clear();
  knownFor = moment;
  if (!known.has(machine)) known.set(machine, explainMachine(recording, frame, machine));
  return known.get(machine)?.get(index);
}

// Playing on from the past gives old frame numbers to new frames.
playerStore.subscribe(({ playing }) => {
  if (playing) knownFor = [];
});

function subscribe(listener: () => void) {
  const stops = [player.onFrame(listener), playerStore.subscribe(listener)];
  return () => stops.forEach((stop) => stop());
}

/** Why a transition did or did not start in the frame on show. Undefined while playing, so that nothing renders then. */
export function useExplanation(machine: NodeId, index: number): FrameExplanation | undefined {
  return useSyncExternalStore(subscribe, () => explain(machine, index));
}
