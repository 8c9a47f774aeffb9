import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Slot, State } from "../../../graph/state/state.ts";
import type { Side } from "../kit/leg-joints.ts";

function isUnderWay(state: State, ranges: readonly Slot[]): boolean {
  for (let index = 0; index < ranges.length; index++) if (state[ranges[index]!] !== 0) return true;
  return false;
}

/** The range events that steer one leg: `leftFootIk`, `leftFootFree` and `leftFootLock`, or the same for the right. */
export class FootEvents {
  private readonly on: readonly Slot[];
  private readonly off: readonly Slot[];
  private readonly lock: readonly Slot[];
  private readonly isAutomatic: boolean;

  constructor(node: NodeBuilder, side: Side, isAutomatic: boolean) {
    this.lock = node.ranges(`${side}FootLock`);
    this.on = [...node.ranges(`${side}FootIk`), ...this.lock];
    this.off = node.ranges(`${side}FootFree`);
    this.isAutomatic = isAutomatic;
  }

  isOn(state: State): boolean {
    return (this.isAutomatic || isUnderWay(state, this.on)) && !isUnderWay(state, this.off);
  }

  isLocked(state: State): boolean {
    return isUnderWay(state, this.lock);
  }
}
