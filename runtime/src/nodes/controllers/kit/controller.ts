import type { InputPort } from "../../../format/ports.ts";
import type { Behaviour, NodeBuilder } from "../../../graph/node/definition.ts";
import type { Guide } from "../../../graph/node/guides.ts";
import { runFreely } from "../../../graph/playback/clock.ts";
import { dictateRange, forwardRequest, isShown, type PoseLink, timingOf } from "../../../graph/playback/pose-link.ts";
import { EPSILON, type Slot, type State, type Step } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import type { Real } from "./geometry.ts";

export const weightInput: InputPort = {
  type: "float",
  label: "Weight",
  help: "From 0, the input pose, to 1, the solved one.",
  default: 1,
  inPose: true,
};

/** Reads a weight, from 0 to 1. Returns false if it is too small to count. */
export function readWeight(out: Real, state: State, weight: Slot): boolean {
  out.value = Math.min(1, state[weight]);
  return out.value >= EPSILON;
}

/** The joint that an attribute names, if any. An unknown one is reported. */
export function optionalJoint(node: NodeBuilder, attribute: string): number | undefined {
  const name = node.attributes[attribute] as string;
  return name === "" ? undefined : node.joint(name, [attribute]);
}

const warnedOfNoJoint = /* @__PURE__ */ new WeakSet<NodeBuilder>();

/** A node that lacks several joints is warned of the first alone. */
export function requiredJoint(node: NodeBuilder, attribute: string): number | undefined {
  if (node.attributes[attribute] === "" && !warnedOfNoJoint.has(node)) {
    warnedOfNoJoint.add(node);
    node.warn("bad-chain", [attribute], "No joint is chosen here, so the node does nothing. Choose one.");
  }
  return optionalJoint(node, attribute);
}

/** The node's input, if it is wired to a pose that has a place in the world. An additive one has none. */
export function fullPoseInput(node: NodeBuilder): PoseLink | undefined {
  const input = node.poseInput("pose");
  if (!input?.delta) return input;
  const message = "This pose is additive, so its joints are nowhere. Add it to a full pose first, and wire that here.";
  node.warnOfInput("not-additive", "pose", message);
  return undefined;
}

export interface Solver {
  /** Logic, for a node that has any. */
  readonly advance?: Step;
  /** For a node that changes the root motion: where its own is, and the step that writes it. */
  readonly rootMotion?: { readonly travel: Slot; readonly collect: Step };
  /** For a node that changes the pace: how many times as fast the input is to play, if it follows a dictated time. */
  readonly tempo?: Slot;
  /** Changes a pose that starts as the input. */
  solve(state: State, pose: Address): void;
  /** Called straight after `solve`, so frames still hold this character. */
  guides?(state: State): Guide[];
}

/** The steps of a node that changes some joints of its input, and passes on its timing, events and root motion. */
export function controller(node: NodeBuilder, input: PoseLink, solver: Solver): Behaviour {
  const { poses } = node;
  const { travel } = solver.rootMotion ?? input;
  const { tempo } = solver;
  const speed = tempo === undefined ? input.speed : node.slot(1);
  const out = node.poseOutput({ timing: { ...timingOf(input), speed }, travel, delta: input.delta, over: input });
  return {
    measure: tempo === undefined ? undefined : (state) => void (state[speed] = state[input.speed] * state[tempo]),
    advance(state) {
      forwardRequest(state, input, out);
      if (tempo !== undefined && state[tempo] !== 1 && state[out.synced] === 0 && state[out.follows] !== 0) {
        runFreely(state, out);
        dictateRange(state, input, out);
      }
      solver.advance?.(state);
    },
    collect: solver.rootMotion?.collect,
    pose(state) {
      poses.copy(out.buffer, input.buffer);
      solver.solve(state, out.buffer);
    },
    guides: (state) => (isShown(state, out) ? (solver.guides?.(state) ?? []) : []),
  };
}
