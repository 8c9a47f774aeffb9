import type { NodeBuilder } from "../../../graph/node/definition.ts";
import {
  clearRootMotion,
  followOnGround,
  LEAP,
  LIFT,
  NO_ROOT_MOTION,
  TURN_W,
  TURN_Y,
} from "../../../graph/playback/root-motion.ts";
import { PLACEMENT, type Slot, type State } from "../../../graph/state/state.ts";
import { PLACED_SCALE, PLACEMENT_SIZE, type World } from "../../../graph/state/world.ts";
import { Frame } from "../kit/frame.ts";
import { distance, length, Quat, Real, Vec } from "../kit/geometry.ts";
import { readPlacement } from "../kit/placement.ts";

/** A placement that has not changed for so many seconds is not being kept up. Slower physics steps are rare. */
const STALE = 0.04;
/** A placement that strays further from the root motion has jumped: in leg lengths, and as much more each second. */
const JUMP = 0.1;
const JUMP_SPEED = 12;
/** The same for a turn, in radians. */
const SNAP = 0.3;
const SNAP_SPEED = 25;
/** A character that rises or falls more steeply than this, about 40°, and by a leg's length a second more, is in the air. */
const STEEPEST = 0.85;

const before = /* @__PURE__ */ new Frame();
const now = /* @__PURE__ */ new Frame();
const placedMove = /* @__PURE__ */ new Vec();
const placedTurn = /* @__PURE__ */ new Quat();

/**
 * How the character has gone over the floor from one pose to the next. That is what its placement tells. For one that is
 * not placed, is held in place or was teleported, it is its root motion.
 */
export class Passage {
  /** `measure` fills these in: level, in the model's metres, and in the character's frame at the earlier pose. */
  readonly move = new Vec();
  readonly turn = new Quat();
  /** The part of `move` that the clips asked for. */
  readonly rootMove = new Vec();
  /** How high root motion has the character above the floor. */
  readonly height = new Real();
  isInAir = false;
  private readonly legLength: number;
  private readonly heedsPlacement: boolean;
  private readonly world: World;
  private readonly path: string;
  /** The root motion since the last pose. */
  private readonly sum: Slot;
  private readonly placed: Slot;
  /** The seconds for which the placement is still believed. */
  private readonly believed: Slot;

  constructor(node: NodeBuilder, legLength: number, heedsPlacement: boolean) {
    this.legLength = legLength;
    this.heedsPlacement = heedsPlacement;
    this.world = node.world;
    this.path = node.path;
    this.sum = node.state("passage", ...NO_ROOT_MOTION);
    this.placed = node.state("last placed", ...new Float64Array(PLACEMENT_SIZE));
    this.believed = node.state("placement believed", 0);
    node.world.isUsed = true;
  }

  /** The slots that a saved state holds: the way gone since the last pose. */
  get remembered(): Slot[] {
    return [0, 2, TURN_Y, TURN_W].map((part) => this.sum + part);
  }

  /** Takes each step's root motion. */
  follow(state: State, travel: Slot): void {
    const { sum } = this;
    followOnGround(state, sum, travel);
    state[sum + 1]! += state[travel + 1]! + state[travel + LEAP]!;
    state[sum + LIFT] = state[travel + LIFT]!;
  }

  /** Call it once for each posed update, with the time since the last. At the first, it finds no movement. */
  measure(state: State, seconds: Real, isFirst: boolean): void {
    const { move, turn, sum, placed, believed } = this;
    move.load(state, sum);
    turn.x = turn.z = 0;
    turn.y = state[sum + TURN_Y]!;
    turn.w = state[sum + TURN_W]!;
    turn.normalize();
    this.rootMove.copy(move).y = 0;
    this.height.value = Math.max(0, state[sum + LIFT]!);
    clearRootMotion(state, sum);

    let hasChanged = false;
    // A saved state holds no placement, so there is none to compare with after a load.
    if (this.heedsPlacement && !isFirst && state[placed + PLACED_SCALE] !== 0)
      for (let part = 0; part < PLACEMENT_SIZE; part++) hasChanged ||= state[placed + part] !== state[PLACEMENT + part];
    state[believed] = hasChanged ? STALE : isFirst ? 0 : Math.max(0, state[believed] - seconds.value);
    if (state[believed] > 0) this.takePlacement(state, seconds);
    for (let part = 0; part < PLACEMENT_SIZE; part++) state[placed + part] = state[PLACEMENT + part]!;

    if (this.heedsPlacement && this.world.isMirrored?.(state, this.path)) {
      move.x = -move.x;
      turn.y = -turn.y;
      this.rootMove.x = -this.rootMove.x;
    }

    const rise = Math.abs(move.y);
    move.y = 0;
    this.isInAir = rise > STEEPEST * length(move).value + this.legLength * seconds.value;
  }

  private takePlacement(state: State, seconds: Real): void {
    const { move, turn } = this;
    readPlacement(before, state, this.placed);
    readPlacement(now, state, PLACEMENT);
    before.toInner(placedMove, now.position);
    placedTurn.relative(before.rotation, now.rotation);
    placedTurn.x = placedTurn.z = 0;
    placedTurn.normalize();
    const strayed = distance(placedMove, move).value / this.legLength;
    const snapped = 2 * Math.abs(placedTurn.y * turn.w - placedTurn.w * turn.y);
    if (strayed <= JUMP + JUMP_SPEED * seconds.value && snapped <= SNAP + SNAP_SPEED * seconds.value) {
      move.copy(placedMove);
      turn.copy(placedTurn);
    } else state[this.believed] = 0;
  }
}
