import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { clearRootMotion, TURN_W, TURN_Y } from "../../../graph/playback/root-motion.ts";
import { DT, PLACEMENT, type Slot, type State } from "../../../graph/state/state.ts";
import { Frame } from "../../controllers/kit/frame.ts";
import { length, Quat, Real, UP, Vec } from "../../controllers/kit/geometry.ts";
import { readPlacement } from "../../controllers/kit/placement.ts";
import type { RagdollRig } from "./ragdoll-rig.ts";
import { Rigid } from "./rigid.ts";

/** The gap closes this many times over in a second, so it is gone by the time that a body counts as resting. */
const RATE = 15;

const character = /* @__PURE__ */ new Frame();
const turn = /* @__PURE__ */ new Quat();
const vector = /* @__PURE__ */ new Vec();
const yaw = /* @__PURE__ */ new Real();

/** The top body at the start of a get-up. Without a clip, it has tipped straight over onto its back or its front. */
function lyingPose(node: NodeBuilder, { bodies, description, frames }: RagdollRig, isFaceUp: boolean): Rigid {
  const attribute = isFaceUp ? "faceUpClip" : "faceDownClip";
  const id = node.attributes[attribute] as string;
  const clip = id === "" ? undefined : node.clip(id, [attribute], { silent: true });
  const lying = new Rigid();
  if (clip) {
    const buffer = node.scratchPose();
    node.poses.survey(clip, [0], buffer, () => frames.readFrames(buffer));
    return lying.copy(bodies[0]!.frame);
  }
  const facing = new Vec([0, isFaceUp ? 1 : -1, 0]);
  // An animal rolls onto its back, and does not somersault.
  const isRolled = length(vector.add(facing, description.front)).value < 1e-3;
  const tipped = isRolled ? new Quat([0, 0, 1, 0]) : new Quat().arc(description.front, facing);
  lying.rotation.multiply(tipped, bodies[0]!.rest.rotation);
  return lying;
}

/** The root motion that takes the character's place to where a get-up would start from the body as it lies. */
export class FollowBody {
  private readonly rig: RagdollRig;
  /** The front in the top body's own axes. */
  private readonly front: Vec;
  private readonly faceUp: Rigid;
  private readonly faceDown: Rigid;

  constructor(node: NodeBuilder, rig: RagdollRig) {
    this.rig = rig;
    this.front = new Vec().unrotate(rig.bodies[0]!.rest.rotation, rig.description.front);
    this.faceUp = lyingPose(node, rig, true);
    this.faceDown = lyingPose(node, rig, false);
  }

  write(state: State, travel: Slot): void {
    readPlacement(character, state, PLACEMENT);
    const { position, rotation } = this.rig.shown.inModel(state, character, 0);
    const start = vector.rotate(rotation, this.front).y > 0 ? this.faceUp : this.faceDown;
    turn.multiply(rotation, turn.invert(start.rotation));
    yaw.value = 2 * Math.atan2(turn.w < 0 ? -turn.y : turn.y, Math.abs(turn.w));
    vector.subtract(position, vector.rotate(turn.axisAngle(UP, yaw), start.position));
    const share = 1 - Math.exp(-RATE * state[DT]);
    clearRootMotion(state, travel);
    state[travel] = share * vector.x;
    state[travel + 2] = share * vector.z;
    state[travel + TURN_Y] = Math.sin((share * yaw.value) / 2);
    state[travel + TURN_W] = Math.cos((share * yaw.value) / 2);
  }
}
