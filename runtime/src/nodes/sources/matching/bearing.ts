import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { TURN_W, TURN_Y } from "../../../graph/playback/root-motion.ts";
import { copySlots, PLACEMENT, type Slot, type State } from "../../../graph/state/state.ts";
import { PLACED_SCALE, PLACEMENT_SIZE } from "../../../graph/state/world.ts";
import { Frame } from "../../controllers/kit/frame.ts";
import { Quat } from "../../controllers/kit/geometry.ts";
import { readPlacement } from "../../controllers/kit/placement.ts";

/** A saved state keeps eight decimals of a placement. */
const SAVED_PRECISION = 1e-8;

const turn = /* @__PURE__ */ new Quat();

/**
 * Which way the character faces in the world: as it was placed, and turned by the graph's root motion since. A game need
 * not place it after each update, or at all. It keeps count while the node's state is idle too.
 */
export class Bearing extends Frame {
  private readonly placed: Slot;
  /** The y and w of a quaternion. */
  private readonly turned: Slot;

  constructor(node: NodeBuilder) {
    super();
    this.placed = node.memory("placed", [0, 0, 0, 0, 0, 0, 1, 1]);
    const turned = (this.turned = node.memory("turned", [0, 1]));
    for (const part of [0, 1]) node.save("turned", turned + part, "number");
    for (let part = 0; part < PLACEMENT_SIZE; part++)
      node.save("turned", this.placed + part, "number", (state) => state[turned] !== 0);
    node.world.isUsed = true;
    // No placement has a scale of 0, so the count then starts again.
    node.world.placeListeners.push(this.placed + PLACED_SCALE);
    node.world.rootMotionFilters.push((state, travel) => {
      this.catchUp(state);
      const y = state[turned];
      const w = state[turned + 1]!;
      state[turned] = y * state[travel + TURN_W]! + w * state[travel + TURN_Y]!;
      state[turned + 1] = w * state[travel + TURN_W]! - y * state[travel + TURN_Y]!;
      return travel;
    });
  }

  read(state: State): void {
    this.catchUp(state);
    readPlacement(this, state, PLACEMENT);
    turn.x = turn.z = 0;
    turn.y = state[this.turned];
    turn.w = state[this.turned + 1]!;
    this.rotation.multiply(this.rotation, turn.normalize());
  }

  private catchUp(state: State): void {
    let isSame = true;
    for (let part = 0; part < PLACEMENT_SIZE; part++)
      isSame &&= Math.abs(state[this.placed + part]! - state[PLACEMENT + part]!) < SAVED_PRECISION;
    if (isSame) return;
    copySlots(state, this.placed, PLACEMENT, PLACEMENT_SIZE);
    state[this.turned] = 0;
    state[this.turned + 1] = 1;
  }
}
