import type { Address } from "../../pose/heap.ts";
import type { Activity } from "../activity.ts";
import type { Compilation, GraphNode } from "../compile/compilation.ts";
import { compileAlone } from "../compile/compile-alone.ts";
import type { CompiledPose } from "../compile/node-builder.ts";
import { allocateRequest, copyTiming, isAsked, isShown, makeLink, type PoseLink } from "../poses/pose-link.ts";
import { completeSteps, type Steps } from "../compile/schedule.ts";
import type { Slot, State, Step } from "../state.ts";
import { copyTravel, LEAP, NO_TRAVEL } from "../travel.ts";
import { type Actions, compileActions } from "./actions.ts";
import { STAYS } from "./rank-transitions.ts";
import type { Transition } from "./transition.ts";

/** Entering and exit mark the start of a fade, enter and end its finish. */
export type Signal = "entering" | "enter" | "exit" | "end";

/** The state that the machine around this one is fading away from, if it is. */
export type StateBeingLeft = (state: State) => MachineState | undefined;

export const NO_STATE = -1;

export interface MachineState {
  readonly index: number;
  readonly node: GraphNode;
  readonly link: PoseLink;
  readonly steps: Steps;
  readonly rewind: Step;
  /** The machines and slots inside it. */
  readonly activities: readonly Activity[];
  readonly actions: Actions;
  /** The latches of the conditions that watch it. */
  readonly watchers: Readonly<Record<Signal, Slot[]>>;
  readonly leaving: Transition[];
  /** See `rank-transitions.ts`. */
  lastingness: number;
  /** For a Hub or an Exit Node: the index of the state that it keeps playing. */
  readonly held: Slot | undefined;
  /** Its part of the machine's pose. */
  readonly share: Slot;
  /** 1 if it has reached its end since its transitions were last tested. */
  readonly wrapped: Slot;
  /** 1 while it fades out after a cancel, and has fallen silent. */
  readonly isCancelled: Slot;
  /** 1 from its enter to its end. */
  readonly isIn: Slot;
  /** What the game was last told of it. See `announcer.ts`. */
  readonly told: Slot;
}

/** An Entry node shows the state that the outer machine is leaving, which that machine goes on playing. */
function compileEntry(compilation: Compilation, stateBeingLeft: StateBeingLeft, empty: PoseLink): CompiledPose {
  const { layout, poses, noTravel } = compilation;
  const slot = () => layout.allocate([0]);
  const bind = compilation.bindPose();
  const timing = { duration: slot(), speed: slot(), phase: slot(), loops: slot(), follows: slot(), markers: slot() };
  const buffer: Address = poses.privatePose();
  const link = makeLink(allocateRequest(layout), timing, { ...bind, travel: layout.allocate(NO_TRAVEL), buffer });
  const behaviour = {
    measure(state: State) {
      copyTiming(state, link, stateBeingLeft(state)?.link ?? bind);
      state[link.follows] = 0;
    },
    collect(state: State) {
      const left = stateBeingLeft(state);
      copyTravel(state, link.travel, left && isAsked(state, left.link) ? left.link.travel : noTravel);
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
  const plain = compileAlone(compilation, node, allocateRequest(layout), context.leftHere);
  registry.cancelFlags.pop();
  const { behaviour, link } =
    junction === "entry" && context.leftOutside ? compileEntry(compilation, context.leftOutside, plain.link) : plain;
  // States are posed one after another, so the next may use the same buffers.
  buffers.release(plain.link.buffer);
  const wrapped = layout.allocateLasting(node.path, "wrapped", [0]);
  const holds = junction === "hub" || junction === "exit";
  return {
    index,
    node,
    link,
    wrapped,
    isCancelled,
    steps: completeSteps(behaviour),
    held: holds ? layout.allocateLasting(node.path, "held", [NO_STATE], context.paths) : undefined,
    rewind: layout.rewinder(firstSpan),
    activities: registry.activities.slice(firstActivity),
    actions: compileActions(compilation, node.actions),
    watchers: { entering: [], enter: [], exit: [], end: [] },
    leaving: [],
    lastingness: STAYS,
    share: layout.allocate([0]),
    isIn: layout.allocateMemory(node.path, "is in", [0]),
    told: layout.allocateMemory(node.path, "told", [0]),
  };
}

export function signal(state: State, of: MachineState, kind: Signal): void {
  if (kind === "enter" || kind === "end") {
    const isIn = kind === "enter" ? 1 : 0;
    if (state[of.isIn] === isIn) return;
    state[of.isIn] = isIn;
    (isIn ? of.actions.onEnter : of.actions.onExit)(state);
  }
  const latches = of.watchers[kind];
  for (let index = 0; index < latches.length; index++) state[latches[index]!] = 1;
}
