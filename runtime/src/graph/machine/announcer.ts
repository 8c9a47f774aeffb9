import { stopPaused } from "../playback/pose-link.ts";
import type { EventOutlet, StateChange } from "../state/events.ts";
import type { Slot, State, StateLayout } from "../state/state.ts";
import { type MachineState, signal } from "./machine-state.ts";
import type { TransitionStack } from "./transition-stack.ts";

// What the game was last told of a state.
const LEFT = 0;
const ENTERED = 1;
/** Entered, and started again since. */
const RESTARTED = 2;

function stopActivities(state: State, { activities }: MachineState): void {
  for (let index = 0; index < activities.length; index++) activities[index]!.stop(state);
}

/**
 * Tells the game which states were entered and left. It compares what is active with what it last told, so every
 * enter has its leave, whatever happened in between.
 */
export class Announcer {
  private readonly stack: TransitionStack;
  private readonly outlet: EventOutlet;
  private readonly changes: readonly Readonly<Record<StateChange["kind"], StateChange>>[];
  private readonly isStale: Slot;
  private readonly isStopped: Slot;

  constructor(layout: StateLayout, outlet: EventOutlet, stack: TransitionStack) {
    this.stack = stack;
    this.outlet = outlet;
    this.changes = stack.states.map(({ node: { path } }) => ({
      enter: Object.freeze({ state: path, kind: "enter" }),
      leave: Object.freeze({ state: path, kind: "leave" }),
    }));
    this.isStale = layout.allocate([1]);
    this.isStopped = layout.allocate([0]);
  }

  noteChange(state: State, restarted?: MachineState): void {
    state[this.isStale] = 1;
    if (restarted && state[restarted.told] === ENTERED) state[restarted.told] = RESTARTED;
  }

  /** Leaves come before enters, inner states leave before outer ones, and outer ones enter first. */
  announce(state: State): void {
    if (state[this.isStale] === 0) return;
    state[this.isStale] = state[this.isStopped] = 0;
    const { stack } = this;
    for (let index = 0; index < stack.states.length; index++) {
      const each = stack.states[index]!;
      if (state[each.told] === LEFT) continue;
      const isActive = stack.isActive(state, each);
      if (!isActive) signal(state, each, "end");
      if (!isActive || state[each.told] === RESTARTED) this.leave(state, each);
    }
    for (let layer = 0; layer <= stack.size(state); layer++) {
      this.enter(state, stack.playing(state, layer));
      this.enter(state, stack.layer(state, layer));
    }
    signal(state, stack.current(state), "enter");
  }

  /** Leaves every state, because the machine itself no longer runs. It enters them again if it resumes. */
  stop(state: State): void {
    if (state[this.isStopped] !== 0) return;
    state[this.isStale] = state[this.isStopped] = 1;
    // Inner states end before any of these.
    for (let index = 0; index < this.stack.states.length; index++) stopActivities(state, this.stack.states[index]!);
    for (let index = 0; index < this.stack.states.length; index++) {
      const each = this.stack.states[index]!;
      if (state[each.told] === LEFT) continue;
      signal(state, each, "end");
      this.leave(state, each);
    }
  }

  stopPausedInside(state: State): void {
    const { stack } = this;
    for (let layer = 0; stack.hasBegun(state) && layer <= stack.size(state); layer++)
      stopPaused(state, stack.playing(state, layer).activities);
  }

  private enter(state: State, which: MachineState): void {
    if (state[which.told] !== LEFT) return;
    state[which.told] = ENTERED;
    this.outlet.list.addChange(this.changes[which.index]!.enter);
  }

  private leave(state: State, which: MachineState): void {
    stopActivities(state, which);
    state[which.told] = LEFT;
    state[which.share] = 0;
    this.outlet.list.addChange(this.changes[which.index]!.leave);
  }
}
