import type { Activity, PoseLink } from "../playback/pose-link.ts";
import type { Slot, State, Step } from "../state/state.ts";
import type { Transition } from "./transition.ts";
import type { NodeDefinition, Steps } from "../node/definition.ts";
import type { CheckedNode } from "../../format/checked.ts";

/** Entering and exit mark the start of a fade, enter and end its finish. */
export type Signal = "entering" | "enter" | "exit" | "end";

/** The state that the machine around this one is fading away from, if it is. */
export type StateBeingLeft = (state: State) => MachineState | undefined;

export const NO_STATE = -1;

export interface Actions {
  readonly onEnter: Step;
  readonly onExit: Step;
}

export interface MachineState {
  readonly index: number;
  readonly node: CheckedNode<NodeDefinition>;
  readonly link: PoseLink;
  readonly steps: Steps;
  readonly rewind: Step;
  /** The machines and slots inside it, without those inside their states. */
  readonly activities: readonly Activity[];
  readonly actions: Actions;
  /** The latches of the conditions that watch it. */
  readonly watchers: Readonly<Record<Signal, Slot[]>>;
  readonly leaving: Transition[];
  /** See `rank-transitions.ts`. */
  lastingness: number;
  /** For a Hub or an Exit Node: the index of the state that it keeps playing. */
  readonly held: Slot | undefined;
  /** The seconds that it has yet to skip, having been entered part of the way in. */
  readonly offset: Slot;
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
