import { isMachine, transitionsOf } from "@animgraph/pipeline/document/machine/transitions.ts";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { explainTransitions, type Explanation, type Recording } from "@animgraph/runtime/debug";
import { useSyncExternalStore } from "react";
import { shallow } from "zustand/vanilla/shallow";
import { currentModel, currentPlayer, eachProject, perProject } from "../../state/workspace.ts";

export type FrameExplanation = Explanation & {
  /** Undefined for what the parameters do as they have just been set, which no frame has played yet. */
  readonly frame: number | undefined;
  /** Whether the graph has been edited since that frame was played. */
  readonly isOutdated: boolean;
};

/** By machine, for the frame on show. Every arrow asks, and each answer costs a replay. */
const cache = perProject((project) => {
  const known = { moment: [] as unknown[], byMachine: new Map<NodeId, ReadonlyMap<number, FrameExplanation>>() };
  // Playing on from the past gives old frame numbers to new frames.
  project.onClose(project.player.store.subscribe(({ playing }) => playing && known.byMachine.clear()));
  return known;
});

function explainMachine(
  recording: Recording,
  frame: number | undefined,
  machine: NodeId,
): Map<number, FrameExplanation> {
  const played = frame ?? recording.lastFrame;
  const { run, compiled } = currentPlayer();
  const { model, paths } = run.compiledAs(recording.graphAt(played));
  const path = paths.get(machine);
  const found = new Map<number, FrameExplanation>();
  if (path === undefined || !isMachine(model.nodes.get(machine))) return found;
  let explanations: Map<number, Explanation>;
  try {
    explanations = explainTransitions(recording, played, path);
  } catch (error) {
    // A machine that is disabled or wired to nothing was not compiled.
    if (error instanceof RangeError) return found;
    throw error;
  }
  const isOutdated = model !== compiled.model;
  const then = transitionsOf(model, machine);
  for (const now of transitionsOf(currentModel(), machine)) {
    // Edits move transitions about in their list.
    const alike = then.filter(({ from, to }) => from === now.from && to === now.to);
    const former = alike.find(({ data }) => data === now.data) ?? alike.find(({ index }) => index === now.index);
    const explanation = former && explanations.get(former.index);
    if (explanation) found.set(now.index, { ...explanation, frame, isOutdated });
  }
  return found;
}

function explain(machine: NodeId, index: number): FrameExplanation | undefined {
  const { playing, previewing, source, run, compiled } = currentPlayer();
  const { recording, frame } = source;
  const trial = source.kind === "live" ? source.trial : undefined;
  if (playing || previewing || (frame === undefined && !trial)) return undefined;
  const [known, moment] = [cache(), [recording, frame, compiled.model, trial]];
  if (!shallow(moment, known.moment)) known.byMachine.clear();
  known.moment = moment;
  if (!known.byMachine.has(machine)) {
    const explanations = trial
      ? run.readTrial((tried) => explainMachine(tried, undefined, machine))
      : explainMachine(recording, frame, machine);
    known.byMachine.set(machine, explanations);
  }
  return known.byMachine.get(machine)?.get(index);
}

function subscribe(listener: () => void) {
  return eachProject(({ player }) => [player.onFrame(listener), player.store.subscribe(listener)]);
}

/** Why a transition did or did not start in the frame on show. Undefined while playing, so that nothing renders then. */
export function useExplanation(machine: NodeId, index: number): FrameExplanation | undefined {
  return useSyncExternalStore(subscribe, () => explain(machine, index));
}
