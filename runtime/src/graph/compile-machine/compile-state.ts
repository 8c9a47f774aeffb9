import type { Compilation, GraphNode } from "../compile/compilation.ts";
import { type MachineState, NO_STATE, type StateBeingLeft } from "../machine/machine-state.ts";
import { allocateRequest, copyTiming, isAsked, isShown, makeLink, type PoseLink } from "../playback/pose-link.ts";
import type { CompiledPose } from "../compile/node-builder.ts";
import type { Address } from "../../pose/heap.ts";
import { copyRootMotion, LEAP, NO_ROOT_MOTION } from "../playback/root-motion.ts";
import type { State } from "../state/state.ts";
import { compileAlone } from "../compile/compile-alone.ts";
import { completeSteps } from "../compile/schedule.ts";
import { compileActions } from "./actions.ts";
import { STAYS } from "../machine/rank-transitions.ts";

/** An Entry node shows the state that the outer machine is leaving, which that machine goes on playing. */
function compileEntry(compilation: Compilation, stateBeingLeft: StateBeingLeft, empty: PoseLink): CompiledPose {
  const { layout, poses, noTravel } = compilation;
  const slot = () => layout.allocate([0]);
  const bind = compilation.bindPose();
  const timing = { duration: slot(), speed: slot(), phase: slot(), loops: slot(), follows: slot(), markers: slot() };
  const buffer: Address = poses.privatePose();
  const link = makeLink(allocateRequest(layout), timing, { ...bind, travel: layout.allocate(NO_ROOT_MOTION), buffer });
  const behaviour = {
    measure(state: State) {
      copyTiming(state, link, stateBeingLeft(state)?.link ?? bind);
      state[link.follows] = 0;
    },
    collect(state: State) {
      const left = stateBeingLeft(state);
      copyRootMotion(state, link.travel, left && isAsked(state, left.link) ? left.link.travel : noTravel);
      // The outer machine counts a jump in full already.
      state[link.travel + LEAP] = 0;
    },
    pose(state: State) {
      const left = stateBeingLeft(state);
      const shows = left !== undefined && isShown(state, left.link);
      if (shows) left.steps.pose(state);
      poses.copy(buffer, shows ? left.link.buffer : empty.buffer);
    },
  };
  return { behaviour, link };
}

export interface StateContext {
  /** The paths of the machine's states, by index. */
  readonly paths: readonly string[];
  /** For its Pass Through states. */
  readonly input: PoseLink | undefined;
  /** For this machine's Entry node. */
  readonly leftOutside: StateBeingLeft | undefined;
  /** For the Entry node of a machine that is this state. */
  readonly leftHere: StateBeingLeft;
}

export function compileState(
  compilation: Compilation,
  node: GraphNode,
  index: number,
  context: StateContext,
): MachineState {
  const { layout, registry, buffers } = compilation;
  const { junction } = node.type;
  const [firstSpan, firstActivity] = [layout.rewindable.length, registry.activities.length];
  const isCancelled = layout.allocate([0]);
  registry.cancelFlags.push(isCancelled);
  const plain = compileAlone(compilation, node, allocateRequest(layout), context.input, context.leftHere);
  registry.cancelFlags.pop();
  const { behaviour, link } =
    junction === "entry" && context.leftOutside ? compileEntry(compilation, context.leftOutside, plain.link) : plain;
  // States are posed one after another, so the next may use the same buffers.
  buffers.release(plain.link.buffer);
  const wrapped = layout.allocateLasting(node.path, "wrapped", [0]);
  const offset = layout.allocateLasting(node.path, "offset", [0]);
  const holds = junction === "hub" || junction === "exit";
  return {
    index,
    node,
    link,
    wrapped,
    offset,
    isCancelled,
    steps: completeSteps(behaviour),
    held: holds ? layout.allocateLasting(node.path, "held", [NO_STATE], context.paths) : undefined,
    rewind: layout.rewinder(firstSpan),
    activities: registry.activities
      .slice(firstActivity)
      .filter(({ depth }) => depth === registry.cancelFlags.length + 1),
    actions: compileActions(compilation, node.actions),
    watchers: { entering: [], enter: [], exit: [], end: [] },
    leaving: [],
    lastingness: STAYS,
    share: layout.allocate([0]),
    isIn: layout.allocateMemory(node.path, "is in", [0]),
    told: layout.allocateMemory(node.path, "told", [0]),
  };
}
