import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { copySlots, PLACEMENT, type Slot, type State, TICK } from "../../../graph/state/state.ts";
import { PLACEMENT_SIZE } from "../../../graph/state/world.ts";
import { Frame } from "./frame.ts";
import { readPlacement } from "./placement.ts";

/** The character's placement, as it was when a node first posed this update. Its scale is even. */
export class Placement extends Frame {
  private readonly tick: Slot;
  private readonly held: Slot;

  constructor(node: NodeBuilder) {
    super();
    this.tick = node.slot(-1);
    this.held = node.slot(...new Float64Array(PLACEMENT_SIZE));
    node.world.isUsed = true;
  }

  read(state: State): void {
    if (state[this.tick] !== state[TICK]) copySlots(state, this.held, PLACEMENT, PLACEMENT_SIZE);
    state[this.tick] = state[TICK];
    readPlacement(this, state, this.held);
  }
}
