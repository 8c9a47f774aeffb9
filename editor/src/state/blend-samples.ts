import { setAttribute } from "@animgraph/pipeline/document/edits/nodes.ts";
import { asList, getKey, withInnerKey, withKey } from "@animgraph/pipeline/document/json.ts";
import type { Edit, GraphNode, NodeId } from "@animgraph/pipeline/document/model.ts";
import { storedAttributes } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { updateData } from "@animgraph/pipeline/document/nodes/update-nodes.ts";
import type { BlendAxis, BlendSpacePlan } from "@animgraph/runtime/authoring";

/** An entry of a blend space's `clips`, as the plot shows it. */
export interface Sample {
  readonly clip: string;
  /** False for a missing clip, or one that another hides. */
  readonly plays: boolean;
  readonly position: readonly number[];
  /** Per axis, whether the position is an evaluator's and not typed. */
  readonly measured: readonly boolean[];
}

/** The evaluators that place clips by their velocity, for one axis and for two. */
const VELOCITY_EVALUATORS = [["front-back-velocity"], ["left-right-velocity", "front-back-velocity"]];

/** The id of the evaluator that measures an axis, if one does. */
export function evaluatorOf(node: GraphNode, { evaluator }: BlendAxis): string | undefined {
  const chosen = evaluator === undefined ? undefined : getKey(storedAttributes(node), evaluator);
  return typeof chosen === "string" && chosen !== "none" ? chosen : undefined;
}

export function samplesOf(node: GraphNode, axes: readonly BlendAxis[], plan: BlendSpacePlan | undefined): Sample[] {
  return asList(storedAttributes(node).clips).map((entry, listed) => {
    const planned = plan?.samples.find((sample) => sample.listed === listed);
    const clip = getKey(entry, "clip");
    const typed = axes.map(({ position }) => getKey(entry, position));
    return {
      clip: typeof clip === "string" && clip !== "" ? clip : "No clip",
      plays: planned !== undefined,
      position: typed.map((at, axis) => (typeof at === "number" ? at : (planned?.position[axis] ?? 0))),
      measured: typed.map((at, axis) => at === undefined && planned?.measured[axis] !== undefined),
    };
  });
}

/** An axis that is left undefined keeps what it has, so a sample moved along one stays measured on the other. */
export function moveSample(
  id: NodeId,
  axes: readonly BlendAxis[],
  listed: number,
  to: readonly (number | undefined)[],
): Edit {
  const move = (entry: unknown) =>
    axes.reduce((all, { position }, axis) => withKey(all, position, to[axis] ?? getKey(all, position)), entry);
  return updateClips(id, (entry, index) => (index === listed ? move(entry) : entry));
}

export function removeSample(node: GraphNode, listed: number): Edit {
  return setAttribute(node.id, "clips", asList(storedAttributes(node).clips).toSpliced(listed, 1));
}

/** Drops the typed positions on some axes, of one sample or else of all. */
export function clearPositions(id: NodeId, axes: readonly BlendAxis[], listed?: number): Edit {
  const clear = (entry: unknown) => axes.reduce((all, { position }) => withKey(all, position, undefined), entry);
  return updateClips(id, (entry, index) => (index === (listed ?? index) ? clear(entry) : entry));
}

export function measureByVelocity(id: NodeId, axes: readonly BlendAxis[]): Edit {
  return (model) =>
    axes.reduce(
      (result, { evaluator }, axis) =>
        evaluator ? setAttribute(id, evaluator, VELOCITY_EVALUATORS[axes.length - 1]?.[axis])(result) : result,
      clearPositions(id, axes)(model),
    );
}

function updateClips(id: NodeId, change: (entry: unknown, index: number) => unknown): Edit {
  return updateData(id, (data) => {
    const clips = asList(getKey(getKey(data, "attributes"), "clips"));
    return clips.length === 0 ? data : withInnerKey(data, "attributes", "clips", clips.map(change));
  });
}

/** Gives a new entry a position that no other has, on the axes that nothing measures. */
export function placeNew(node: GraphNode, axes: readonly BlendAxis[], others: readonly Sample[], entry: unknown) {
  const spot = axes.length === 1 ? [pastAll(others)] : nearestFree(others);
  return axes.reduce(
    (all, axis, index) => (evaluatorOf(node, axis) ? all : withKey(all, axis.position, spot[index])),
    entry,
  );
}

function pastAll(others: readonly Sample[]): number {
  return Math.floor(Math.max(-1, ...others.map(({ position: [at = 0] }) => at))) + 1;
}

/** The origin, then ahead, right, behind and left of it, then the diagonals, in ever wider rings. */
function nearestFree(others: readonly Sample[]): number[] {
  const isFree = (spot: readonly number[]) =>
    !others.some(({ position }) => position.every((at, axis) => Math.abs(at - (spot[axis] ?? 0)) < 0.25));
  for (let ring = 0; ; ring++) {
    const spot = [0, 2, 4, 6, 1, 3, 5, 7]
      .map((eighth) => [Math.sin, Math.cos].map((part) => Math.round(part((eighth * Math.PI) / 4)) * ring + 0))
      .find(isFree);
    if (spot) return spot;
  }
}
