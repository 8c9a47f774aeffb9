import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { copySlots, type Slot, type State } from "../../../graph/state/state.ts";
import type { World } from "../../../graph/state/world.ts";
import { Real, Vec } from "../../controllers/kit/geometry.ts";
import { Bearing } from "./bearing.ts";
import { LOOK_AHEAD, SAMPLES } from "./features.ts";

/** A slower stick is at rest, and tells no direction. */
const DEAD_ZONE = 0.05;
/** Below this speed a released character keeps the way that it faces. */
const SETTLED = 0.3;

/** The springs are slower for a greater change of velocity, as in a reversal at a run, or they would brake at 2 g. */
const WIDEST_CHANGE = 4;

/** The seconds in which the stride follows what is wanted of it. */
const STRIDE_TIME = 0.15;

const goal = /* @__PURE__ */ new Vec();
const given = /* @__PURE__ */ new Vec();

/**
 * The path that the inputs ask for. Velocity and facing each follow their input on a critically damped spring, which is
 * kept in the character's own frame. Lengths are in the body's size, and angles in radians.
 */
export class Steering {
  /** `aim` fills in the speed that was asked for, before it was limited, and whether a facing was. */
  readonly asked = new Real();
  isFacingGiven = false;
  /** `predict` fills in x, z and the turn at each sample. */
  readonly path = new Float64Array(3 * SAMPLES);
  /** Each has an x and a z. */
  readonly goal: Slot;
  readonly velocity: Slot;
  /** Below the slowest walk, the path is that walk's, and the steps and the root motion are cut to this share of it. */
  readonly stride: Slot;
  private readonly world: World;
  private readonly nodePath: string;
  private readonly goalStride: Slot;
  private readonly acceleration: Slot;
  readonly facing: Slot;
  private readonly turnRate: Slot;
  private readonly goalFacing: Slot;
  private readonly inputs: Readonly<Record<"velocity" | "facing", Slot>>;
  private readonly bearing: Bearing;
  private readonly size: number;
  private readonly fullDamping: number;
  /** That of this step. */
  private readonly damping: Slot;

  constructor(node: NodeBuilder, size: number, halfLife: number) {
    const lasting = (name: string, count: number) => {
      const slot = node.state(name, ...new Float64Array(count));
      for (let part = 0; part < count; part++) node.save("path", slot + part, "fixed");
      return slot;
    };
    this.goal = node.state("goal", 0, 0);
    this.velocity = lasting("velocity", 2);
    this.acceleration = lasting("acceleration", 2);
    this.facing = lasting("facing", 1);
    this.turnRate = lasting("turn rate", 1);
    this.goalFacing = lasting("goal facing", 1);
    const stride = (this.stride = node.state("stride", 1));
    node.save("stride", stride, "share", (state) => state[stride] < 1);
    this.goalStride = node.slot(1);
    this.world = node.world;
    this.nodePath = node.path;
    this.inputs = { velocity: node.input("velocity"), facing: node.input("facing") };
    this.bearing = new Bearing(node);
    this.size = size;
    this.damping = node.state("damping", 1);
    this.fullDamping = (2 * Math.LN2) / halfLife;
  }

  /** -1 if a Mirror Pose after the node reverses its X and its turns, and otherwise 1. */
  side(state: State): number {
    return this.world.isMirrored?.(state, this.nodePath) ? -1 : 1;
  }

  /** Reads the inputs, at the start of a step. */
  aim(state: State, leastSpeed: Real, topSpeed: Real): void {
    const { bearing, facing, velocity } = this;
    const side = this.side(state);
    bearing.read(state);
    goal.unrotate(bearing.rotation, goal.load(state, this.inputs.velocity)).x *= side;
    const perMetre = 1 / (this.size * bearing.scale.y);
    const speed = (this.asked.value = Math.sqrt(goal.x * goal.x + goal.z * goal.z) * perMetre);
    const least = leastSpeed.value;
    const scale = speed > DEAD_ZONE ? perMetre * Math.min(Math.max(1, least / speed), topSpeed.value / speed) : 0;
    const pace = Math.sqrt(state[velocity] * state[velocity] + state[velocity + 1]! * state[velocity + 1]!);
    // A run slows down in full strides, and short steps stay short until they have stopped.
    const stride = speed > DEAD_ZONE ? Math.min(1, (speed + Math.max(0, pace - least)) / least) : 1;
    state[this.goalStride] = speed <= DEAD_ZONE && pace > DEAD_ZONE ? state[this.stride] : stride;
    given.unrotate(bearing.rotation, given.load(state, this.inputs.facing)).x *= side;
    const isFacingGiven = given.x * given.x + given.z * given.z > 1e-6;
    this.isFacingGiven = isFacingGiven;
    if (isFacingGiven || speed > DEAD_ZONE) {
      const angle = isFacingGiven ? Math.atan2(given.x, given.z) : Math.atan2(goal.x, goal.z);
      // It goes round the way that the spring is nearer to, so that a reversal keeps to one side.
      state[this.goalFacing] = angle - 2 * Math.PI * Math.round((angle - state[facing]) / (2 * Math.PI));
    } else if (pace < SETTLED) {
      state[this.goalFacing] = state[facing] = state[this.turnRate] = 0;
    }
    state[this.goal] = scale > 0 ? goal.x * scale : 0;
    state[this.goal + 1] = scale > 0 ? goal.z * scale : 0;
    const gapX = state[this.goal] - state[velocity];
    const gapZ = state[this.goal + 1]! - state[velocity + 1]!;
    state[this.damping] = this.fullDamping * Math.min(1, WIDEST_CHANGE / Math.sqrt(gapX * gapX + gapZ * gapZ));
  }

  /** For a node that starts: it is going at the wanted velocity already, as it is when another state leads to it. */
  begin(state: State): void {
    copySlots(state, this.velocity, this.goal, 2);
    state[this.stride] = state[this.goalStride];
    state[this.damping] = this.fullDamping;
  }

  /** Fills in the first samples of `path`. */
  predict(state: State, samples: number): void {
    const { path } = this;
    const damping = state[this.damping];
    const perSample = Math.exp(-damping * LOOK_AHEAD);
    let decay = 1;
    for (let sample = 0; sample < samples; sample++) {
      const time = LOOK_AHEAD * (sample + 1);
      decay *= perSample;
      for (let axis = 0; axis < 2; axis++) {
        const target = state[this.goal + axis]!;
        const gap = state[this.velocity + axis]! - target;
        const drive = state[this.acceleration + axis]! + damping * gap;
        path[3 * sample + axis] =
          target * time + ((1 - decay) * (gap + drive / damping) - decay * drive * time) / damping;
      }
      const gap = state[this.facing] - state[this.goalFacing];
      path[3 * sample + 2] = state[this.goalFacing] + decay * (gap + (state[this.turnRate] + damping * gap) * time);
    }
  }

  /** Moves the springs on, and into the frame of a character that has turned. */
  advance(state: State, seconds: Real, turn: Real): void {
    const { velocity, acceleration, facing } = this;
    const damping = state[this.damping];
    const time = seconds.value;
    const decay = Math.exp(-damping * time);
    for (let spring = 0; spring < 3; spring++) {
      const value = spring < 2 ? velocity + spring : facing;
      const rate = spring < 2 ? acceleration + spring : this.turnRate;
      const target = state[spring < 2 ? this.goal + spring : this.goalFacing]!;
      const gap = state[value]! - target;
      const drive = state[rate]! + damping * gap;
      const left = decay * (gap + drive * time);
      // What is left of a decay would end as subnormal numbers, which are slow.
      const isDone = Math.abs(left) + Math.abs(drive) < 1e-9;
      state[value] = isDone ? target : target + left;
      state[rate] = isDone ? 0 : decay * (state[rate]! - damping * drive * time);
    }
    const strideGap = (state[this.stride] - state[this.goalStride]) * Math.exp(-time / STRIDE_TIME);
    state[this.stride] = state[this.goalStride] + (Math.abs(strideGap) > 1e-4 ? strideGap : 0);
    const sine = Math.sin(turn.value);
    const cosine = Math.cos(turn.value);
    for (let vector = 0; vector < 3; vector++) {
      const slot = vector === 0 ? velocity : vector === 1 ? acceleration : this.goal;
      const x = state[slot];
      state[slot] = x * cosine - state[slot + 1]! * sine;
      state[slot + 1] = state[slot + 1]! * cosine + x * sine;
    }
    // The character may have gone round the other way.
    const laps = 2 * Math.PI * Math.round((state[facing] - turn.value) / (2 * Math.PI));
    state[facing] -= turn.value + laps;
    state[this.goalFacing] -= turn.value + laps;
  }
}
