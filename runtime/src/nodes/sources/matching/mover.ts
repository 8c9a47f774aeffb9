import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { followOnGround, NO_ROOT_MOTION, TURN_W, TURN_Y } from "../../../graph/playback/root-motion.ts";
import type { Slot, State } from "../../../graph/state/state.ts";
import { length, Real, Vec } from "../../controllers/kit/geometry.ts";
import type { Cursor } from "./cursor.ts";
import { LOOK_AHEAD } from "./features.ts";
import type { Steering } from "./steering.ts";
import { AHEAD_TURN, AHEAD_X, AHEAD_Z, ROOT_HEADING, ROOT_STRIDE, ROOT_X, ROOT_Z } from "./take.ts";

export interface MoverSettings {
  readonly pull: number;
  readonly slowestRate: number;
  readonly fastestRate: number;
}

// Speeds are in the body's size a second, and angles in radians.
/** The seconds in which the play rate and the pull follow what is wanted of them. */
const RATE_TIME = 0.15;
const PULL_TIME = 0.08;
/** From this speed on, a character counts as going somewhere. */
export const UNDER_WAY = 0.5;
/** Below the first wanted speed, up to the second speed of a take is held back. */
const AT_REST = 0.05;
const MOST_HELD = 0.3;
/** How fast a full pull turns a character that is under way. */
const STEERING_SPEED = 3;
/** It turns so many times as fast again once it has missed the wanted path for so many seconds. */
const URGENT = 3;
const URGENT_AFTER = 0.6;
/** Where the take's feet go another way than is wanted, it drifts by the first angle, and then turns by up to the second. */
const MOST_DRIFT = 0.1;
const MOST_TURN_AWAY = 0.45;
/** After missing the wanted path for so many seconds, it gives up the facing to keep the course. */
const FACING_PATIENCE = 1;
/** A shorter time tells no velocity. */
const INSTANT = 1e-5;

/** The mean velocities of both paths over the next moment. So a take that is about to turn is not turned as well. */
const matched = /* @__PURE__ */ new Vec();
const wanted = /* @__PURE__ */ new Vec();
/** Of those two, of the input, and of the take now. They start as fractions, so that V8 stores them as doubles. */
const speeds = { matched: 0.5, wanted: 0.5, goal: 0.5, own: 0.5 };

/** Moves the character as the take does, pulled toward the wanted path by as much as its steps can hide. */
export class Mover {
  readonly rate: Slot;
  /** What it last gave out: x, z and the turn, each a second. */
  readonly velocity: Slot;
  /** The turn of the latest `move`. */
  readonly turn = new Real();
  /** The same three, as far as they differ from the take's. */
  private readonly correction: Slot;
  private readonly hasJumped: Slot;
  /** The seconds for which the character has missed the wanted path. */
  private readonly missed: Slot;
  private readonly step: Slot;
  private readonly size: number;
  private readonly settings: MoverSettings;
  private readonly before = new Float64Array(ROOT_STRIDE);
  private readonly own = new Float64Array(3);
  private readonly pulls = new Float64Array(3);

  constructor(node: NodeBuilder, size: number, { pull, slowestRate, fastestRate }: MoverSettings, missed: Slot) {
    this.missed = missed;
    this.rate = node.save("", node.state("rate", 1), "speed");
    this.velocity = node.state("root velocity", 0, 0, 0);
    this.correction = node.state("correction", 0, 0, 0);
    for (let part = 0; part < 6; part++)
      node.save("pull", (part < 3 ? this.velocity : this.correction) + (part % 3), "fixed");
    this.hasJumped = node.state("jumped", 0);
    this.step = node.slot(...NO_ROOT_MOTION);
    this.size = size;
    this.settings = { pull, slowestRate, fastestRate };
  }

  /** Has the velocity go on as it was, and give way to the new take's. */
  jump(state: State): void {
    state[this.hasJumped] = 1;
  }

  /** Call it before the cursor moves. */
  depart({ root }: Cursor): void {
    for (let part = 0; part < ROOT_STRIDE; part++) this.before[part] = root[part]!;
  }

  /** Adds the root motion since `depart` to `travel`. The steering must have predicted its first sample. */
  move(state: State, { root, side }: Cursor, steering: Steering, time: Real, travel: Slot): void {
    const seconds = time.value;
    const { before, own, pulls, velocity, correction, step } = this;
    const sine = Math.sin(before[ROOT_HEADING]!);
    const cosine = Math.cos(before[ROOT_HEADING]!);
    const dx = root[ROOT_X]! - before[ROOT_X]!;
    const dz = root[ROOT_Z]! - before[ROOT_Z]!;
    own[0] = side * (dx * cosine - dz * sine);
    own[1] = dz * cosine + dx * sine;
    own[2] = side * (root[ROOT_HEADING]! - before[ROOT_HEADING]!);

    if (seconds > INSTANT) {
      matched.x = (side * before[AHEAD_X]!) / LOOK_AHEAD;
      matched.z = before[AHEAD_Z]! / LOOK_AHEAD;
      wanted.x = steering.path[0]! / LOOK_AHEAD;
      wanted.z = steering.path[1]! / LOOK_AHEAD;
      speeds.matched = length(matched).value;
      speeds.wanted = length(wanted).value;
      speeds.goal = Math.sqrt(state[steering.goal] ** 2 + state[steering.goal + 1]! ** 2);
      speeds.own = Math.sqrt(own[0] ** 2 + own[1] ** 2) / seconds;
      this.pullRound(state, steering, time, side);
      this.pullAlong(state, steering, time);

      const ease = 1 - Math.exp(-seconds / PULL_TIME);
      for (let part = 0; part < 3; part++) {
        const was =
          state[this.hasJumped] === 0 ? state[correction + part]! : state[velocity + part]! - own[part]! / seconds;
        const eased = was + (pulls[part]! - was) * ease;
        state[correction + part] = Math.abs(eased) > 1e-9 ? eased : 0;
        state[velocity + part] = own[part]! / seconds + eased;
      }
      state[this.hasJumped] = 0;
    }
    const turn = (this.turn.value = own[2] + state[correction + 2]! * seconds);
    const metres = this.size * state[steering.stride];
    state[step] = (own[0] + state[correction] * seconds) * metres;
    state[step + 2] = (own[1] + state[correction + 1]! * seconds) * metres;
    state[step + TURN_Y] = Math.sin(turn / 2);
    state[step + TURN_W] = Math.cos(turn / 2);
    followOnGround(state, travel, step);
  }

  /** Fits the play rate, and works out the pull over the ground. */
  private pullAlong(state: State, steering: Steering, { value: seconds }: Real): void {
    const { pull, slowestRate, fastestRate } = this.settings;
    const { own, pulls } = this;
    const { x, z } = matched;
    const { x: wantedX, z: wantedZ } = wanted;
    const { matched: speed, wanted: wantedSpeed, goal: goalSpeed, own: ownSpeed } = speeds;
    const rate = state[this.rate];

    // A stop is hurried, since playing it slowly would only make it last longer.
    const fitting = goalSpeed > 0 ? Math.max(wantedSpeed, goalSpeed) / (speed + 1e-6) : 1 + speed / UNDER_WAY / 4;
    state[this.rate] =
      rate + (Math.max(slowestRate, Math.min(fastestRate, fitting)) - rate) * Math.min(1, seconds / RATE_TIME);

    const gapX = wantedX - x * rate;
    const gapZ = wantedZ - z * rate;
    const share = Math.min(1, (pull * ownSpeed) / (Math.sqrt(gapX * gapX + gapZ * gapZ) + 1e-9));
    // A character that is to stand keeps its place, and does not drift as the actor did.
    const isAtRest = goalSpeed === 0 && Math.abs(state[steering.facing]) < MOST_TURN_AWAY && pull > 0;
    const hold = isAtRest ? Math.max(0, 1 - wantedSpeed / AT_REST) * Math.min(1, MOST_HELD / (ownSpeed + 1e-9)) : 0;
    pulls[0] = gapX * share * (1 - hold) - (hold * own[0]!) / seconds;
    pulls[1] = gapZ * share * (1 - hold) - (hold * own[1]!) / seconds;
  }

  /** Works out the pull about the vertical. */
  private pullRound(state: State, steering: Steering, { value: seconds }: Real, side: number): void {
    const { pull } = this.settings;
    const { own, pulls } = this;
    const { x, z } = matched;
    const { x: wantedX, z: wantedZ } = wanted;
    const { matched: speed, wanted: wantedSpeed, goal: goalSpeed, own: ownSpeed } = speeds;
    const rate = state[this.rate];

    const missed = state[this.missed];
    const givesIn = Math.max(0, Math.min(1, 2 * (missed - FACING_PATIENCE)));
    const offFacing = steering.path[2]! - side * this.before[AHEAD_TURN]! * rate;
    // A take that stands is taken to go ahead.
    const ahead = z + givesIn * Math.max(0, UNDER_WAY - speed);
    const offCourse = Math.atan2(ahead * wantedX - x * wantedZ, x * wantedX + ahead * wantedZ);
    const apart = offCourse - offFacing - 2 * Math.PI * Math.round((offCourse - offFacing) / (2 * Math.PI));
    // One that faces where it goes gets little, or it would settle into a diagonal strafe.
    const leeway = steering.isFacingGiven ? MOST_TURN_AWAY : MOST_DRIFT;
    const turnAway = Math.max(0, Math.min(leeway + givesIn * Math.PI, Math.abs(apart) - MOST_DRIFT));
    const isUnderWay = Math.min(1, Math.min(speed + givesIn, wantedSpeed, goalSpeed) / UNDER_WAY);
    const off = offFacing + isUnderWay * Math.sign(apart) * turnAway;
    // Takes that never turn leave all the turning to this, and the locked feet step round.
    const urgency =
      Math.min(1, Math.max(ownSpeed, goalSpeed) / UNDER_WAY / 2) + URGENT * Math.min(1, missed / URGENT_AFTER);
    const most = pull * (Math.abs(own[2]!) / seconds + STEERING_SPEED * urgency);
    pulls[2] = Math.max(-most, Math.min(most, off / LOOK_AHEAD));
  }
}
