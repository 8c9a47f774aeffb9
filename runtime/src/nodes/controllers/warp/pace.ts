import { field } from "../../../format/fields/fields.ts";
import type { NodePorts } from "../../../format/node-type.ts";
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Guide } from "../../../graph/node/guides.ts";
import type { PoseLink } from "../../../graph/playback/pose-link.ts";
import { copyRootMotion, NO_ROOT_MOTION } from "../../../graph/playback/root-motion.ts";
import { DT, EPSILON, ONE, type Slot, type State } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import { poseInput, poseOutput } from "../../shared/ports.ts";
import { Ease } from "../kit/ease.ts";
import { length, Real, Vec } from "../kit/geometry.ts";
import { Placement } from "../kit/held-placement.ts";
import { presentPlacement } from "../kit/placement.ts";
import type { Legs } from "../legs/legs.ts";
import { FootLocker } from "../lock/foot-locker.ts";

export const lockFeet = field.boolean(
  "Lock Feet",
  "Also holds planted feet still, as Foot Lock does. Turn it off to save time if one of those follows.",
  true,
);

export const pacePorts: NodePorts = {
  inputs: {
    pose: poseInput("Pose", "A walk or a run, with root motion."),
    velocity: {
      type: "vector3",
      label: "Velocity",
      help: "How the character moves, in world space and metres a second.",
    },
    weight: { type: "float", label: "Weight", help: "From 0, the input, to 1, the whole warp.", default: 1 },
  },
  outputs: poseOutput("The pose and its root motion, warped."),
};

const EASE_RATE = 12;
/** In leg lengths a second. A slower clip stands still, and one twice as fast is warped in full. */
const SLOWEST = 0.12;
/** The guides show the ground that is covered in so many seconds. */
const GUIDE_SECONDS = 0.5;

const measured = /* @__PURE__ */ new Vec();
const amount = /* @__PURE__ */ new Real();

/** The velocities that Stride Warp and Orientation Warp compare: level, smoothed alike, and in the character's frame. */
export class Pace {
  /** The node's root motion. `measure` starts it as the input's. */
  readonly travel: Slot;
  /** `measure` fills these in. */
  readonly clip = new Vec();
  readonly wanted = new Vec();
  /** How much to warp, from 0 to 1. */
  readonly weight = new Real();
  /** How much of a gap closes in this step. */
  readonly share = new Real();
  private readonly input: Slot;
  private readonly legs: Legs;
  private readonly placement: Placement;
  private readonly ease = new Ease();
  private readonly inputs: Readonly<Record<"velocity" | "weight", Slot>>;
  private readonly hasVelocity: boolean;
  private readonly hasBegun: Slot;
  /** The clip's, and then the wanted one. */
  private readonly velocities: Slot;

  private readonly tempo: Slot;
  /** From 0 to 1: eased toward whether the clip walks. */
  private readonly gripping: Slot;
  /** The lock's weight, for pose work. */
  private readonly strength: Slot;
  private readonly locker: FootLocker | undefined;

  /** @param tempo How many times as fast as it would the input plays. */
  constructor(node: NodeBuilder, input: PoseLink, legs: Legs, tempo = ONE) {
    this.travel = node.slot(...NO_ROOT_MOTION);
    this.input = input.travel;
    this.legs = legs;
    this.tempo = tempo;
    this.gripping = node.state("gripping", 0);
    this.strength = node.slot(0);
    this.locker = node.attributes.lockFeet ? new FootLocker(node, legs, "root motion") : undefined;
    this.placement = new Placement(node);
    this.ease.rate.value = EASE_RATE;
    this.inputs = { velocity: node.input("velocity"), weight: node.input("weight") };
    this.hasVelocity = node.isWired("velocity");
    this.hasBegun = node.state("begun", 0);
    this.velocities = node.state("velocities", 0, 0, 0, 0, 0, 0);
    if (input.travel !== node.noTravel || input.isStandIn) return;
    const message =
      "This pose has no root motion, so its speed is unknown and nothing is warped. Give its clip a velocity.";
    node.warnOfInput("no-root-motion", "pose", message);
  }

  /** Call it in `collect`. */
  measure(state: State): void {
    const { clip, wanted, share, placement, velocities } = this;
    copyRootMotion(state, this.travel, this.input);
    this.recall(state);
    share.value = 0;
    if (state[DT] > EPSILON) {
      this.ease.seconds.value = state[DT];
      share.value = state[this.hasBegun] === 0 ? 1 : this.ease.share().value;
      state[this.hasBegun] = 1;
      amount.value = 1 / (state[DT] * state[this.tempo]);
      clip.lerp(clip, measured.load(state, this.input).scale(measured, amount), share).y = 0;
      clip.store(state, velocities);
      placement.read(state);
      measured.load(state, this.inputs.velocity).unrotate(placement.rotation, measured);
      amount.value = 1 / Math.max(EPSILON, placement.scale.y);
      wanted.lerp(wanted, measured.scale(measured, amount), share).y = 0;
      wanted.store(state, velocities + 3);
    }
    const moving = length(clip).value / (SLOWEST * this.legs.each[0]!.length) - 1;
    const weight = Math.min(1, state[this.inputs.weight]);
    const walking = moving > 0 ? Math.min(1, moving) : 0;
    const given = this.hasVelocity && weight > 0 ? weight : 0;
    this.weight.value = given * walking;
    // A reversal passes through standstill in a frame or two, and a lock that let go there would drop its foot.
    state[this.gripping] += (walking - state[this.gripping]) * share.value;
    state[this.strength] = state[this.gripping] > EPSILON ? given * state[this.gripping] : 0;
  }

  /** Call it last in `collect`, once `travel` is warped. */
  follow(state: State): void {
    this.locker?.follow(state, this.travel);
  }

  /** Takes out of the legs' goals what their planted feet still slip, and bends the legs there. */
  plant(state: State, pose: Address): void {
    this.weight.value = state[this.strength];
    this.locker?.hold(state, pose, this.weight);
    this.legs.reach(state, pose);
  }

  /** Fills in `clip` and `wanted` as they were last measured. */
  recall(state: State): void {
    this.clip.load(state, this.velocities);
    this.wanted.load(state, this.velocities + 3);
  }

  /** The legs, a line for the clip's velocity, and a cross for the wanted one. */
  guides(state: State): Guide[] {
    const character = presentPlacement(state);
    this.recall(state);
    const ahead = (velocity: Vec) =>
      character.toOuter(measured, measured.scale(velocity, new Real(GUIDE_SECONDS))).toArray();
    const from = character.position.toArray();
    return [
      ...this.legs.guides(character),
      { kind: "ray", from, to: ahead(this.clip) },
      { kind: "chain", points: [from, ahead(this.wanted)] },
      { kind: "point", at: ahead(this.wanted) },
    ];
  }
}
