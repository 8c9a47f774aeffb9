import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { LEAP, LIFT, TURN_W, TURN_Y } from "../../../graph/playback/root-motion.ts";
import { FIRST_STEP, PLACEMENT, type Slot, type State, TICK } from "../../../graph/state/state.ts";
import { PLACED_ROTATION, PLACED_SCALE, PLACEMENT_SIZE } from "../../../graph/state/world.ts";
import { Frame } from "../kit/frame.ts";
import { Quat, Vec } from "../kit/geometry.ts";
import { readPlacement } from "../kit/placement.ts";

const step = /* @__PURE__ */ new Vec();
const turn = /* @__PURE__ */ new Quat();

/**
 * Where the character is at the start of a step: its placement, and the root motion given out since it was placed.
 * An update may have several steps, and a game need not place a character after each update.
 */
export class Reckoning extends Frame {
  /** The `LIFT` that the character's height includes. */
  readonly lift: Slot;
  private readonly tick: Slot;
  /** 1 once it has moved on from its placement. */
  private readonly hasMoved: Slot;
  private readonly reckoned: Slot;

  constructor(node: NodeBuilder) {
    super();
    this.lift = node.state("lift", 0);
    this.tick = node.state("reckoned in", -1);
    this.hasMoved = node.state("moved since placed", 0);
    this.reckoned = node.state("reckoned", ...new Float64Array(PLACEMENT_SIZE));
    node.world.isUsed = true;
    node.world.placeListeners.push(this.hasMoved);
  }

  /** Without `spansUpdates`, each update starts from the placement. */
  read(state: State, spansUpdates: boolean): void {
    const isRecent = state[this.tick] >= (spansUpdates ? state[TICK] - 1 : state[FIRST_STEP]);
    const carriesOn = isRecent && state[this.hasMoved] !== 0;
    readPlacement(this, state, carriesOn ? this.reckoned : PLACEMENT);
  }

  /** Call it after `read`, with the step's root motion. */
  follow(state: State, travel: Slot): void {
    const { reckoned } = this;
    step.load(state, travel);
    step.y += state[travel + LEAP]! + state[travel + LIFT]! - state[this.lift];
    this.toOuter(step, step).store(state, reckoned);
    step.load(state, reckoned).store(state, reckoned);
    turn.x = turn.z = 0;
    turn.y = state[travel + TURN_Y]!;
    turn.w = state[travel + TURN_W]!;
    turn.multiply(this.rotation, turn).store(state, reckoned + PLACED_ROTATION);
    state[this.hasMoved] = 1;
    state[reckoned + PLACED_SCALE] = this.scale.y;
    state[this.lift] = state[travel + LIFT]!;
    state[this.tick] = state[TICK];
  }
}
