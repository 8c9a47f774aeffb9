import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { PLACEMENT, type Slot, type State, TICK } from "../../../graph/state/state.ts";
import { PLACED_ROTATION, PLACED_SCALE, PLACEMENT_SIZE } from "../../../graph/state/world.ts";
import { Frame } from "./frame.ts";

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
    const { position, rotation, scale, held } = this;
    const now = state[TICK];
    const from = state[this.tick] === now ? held : PLACEMENT;
    state[this.tick] = now;
    position.load(state, from).store(state, held);
    rotation.load(state, from + PLACED_ROTATION).store(state, held + PLACED_ROTATION);
    rotation.normalize();
    scale.x = scale.y = scale.z = state[held + PLACED_SCALE] = state[from + PLACED_SCALE]!;
  }
}
