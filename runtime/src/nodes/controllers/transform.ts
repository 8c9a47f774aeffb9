import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import type { Slot, State } from "../../graph/state/state.ts";
import { amountPorts, localFrame, wiredChannels } from "./kit/channels.ts";
import { controller, requiredJoint } from "./kit/controller.ts";
import { FORWARD, Quat, Real, SIDE, UP, Vec, WHOLE } from "./kit/geometry.ts";

const NONE = [0, 0, 0];
const RADIANS_PER_DEGREE = Math.PI / 180;

const amount = /* @__PURE__ */ new Real();
const change = /* @__PURE__ */ new Vec();
const turn = /* @__PURE__ */ new Quat();

class Range {
  private readonly min: Vec;
  private readonly max: Vec;

  constructor(min: readonly number[], max: readonly number[]) {
    this.min = new Vec(min);
    this.max = new Vec(max);
  }

  /** The result is reused by the next call. */
  at(state: State, input: Slot): Vec {
    amount.value = Math.max(0, Math.min(1, state[input]));
    return change.lerp(this.min, this.max, amount);
  }
}

/** As Rotation Compose: about X first, then Y, then Z. */
function appendEuler(rotation: Quat, degrees: Vec): void {
  amount.value = degrees.z * RADIANS_PER_DEGREE;
  rotation.multiply(rotation, turn.axisAngle(FORWARD, amount));
  amount.value = degrees.y * RADIANS_PER_DEGREE;
  rotation.multiply(rotation, turn.axisAngle(UP, amount));
  amount.value = degrees.x * RADIANS_PER_DEGREE;
  rotation.multiply(rotation, turn.axisAngle(SIDE, amount));
}

export const transform = defineNode({
  type: "transform",
  name: "Transform",
  tab: "Controllers",
  keywords: ["modify bone", "offset", "translate", "rotate", "scale"],
  help: "Moves, turns or scales one joint in its local space, by an amount between two extremes.",
  subtitle: "{node}",
  attributes: {
    node: field.reference("Node", "The joint to change.", "joint"),
    minTranslation: field.vector("Min Translation", "Added to its position at 0.", NONE),
    maxTranslation: field.vector("Max Translation", "Added to its position at 1.", NONE),
    minRotation: field.vector("Min Rotation", "Its turn about X, Y and Z at 0.", [0, 0, -180], "°"),
    maxRotation: field.vector("Max Rotation", "Its turn about X, Y and Z at 1.", [0, 0, 180], "°"),
    minScale: field.vector("Min Scale", "Added to its scale at 0.", NONE),
    maxScale: field.vector("Max Scale", "Added to its scale at 1.", NONE),
  },
  ports: amountPorts("From 0, the minimum, to 1, the maximum. Unwired, the channel is left alone.", { inPose: true }),
  build(node) {
    const { attributes } = node;
    const input = node.poseInput("pose") ?? node.bindPose();
    const joint = requiredJoint(node, "node");
    if (joint === undefined) return passThrough(node, input);
    node.world.movesJointsFreely = true;
    const frame = localFrame(node, joint);
    const { localPosition, localRotation, localScale } = frame;
    const { translation, rotation, scale } = wiredChannels(node);
    const shifts = new Range(attributes.minTranslation, attributes.maxTranslation);
    const turns = new Range(attributes.minRotation, attributes.maxRotation);
    const growths = new Range(attributes.minScale, attributes.maxScale);
    return controller(node, input, {
      solve(state, pose) {
        frame.read(pose);
        if (translation !== undefined) {
          localPosition.add(localPosition, shifts.at(state, translation));
          frame.writePosition(pose, WHOLE);
        }
        if (rotation !== undefined) {
          appendEuler(localRotation, turns.at(state, rotation));
          frame.writeRotation(pose, WHOLE);
        }
        if (scale !== undefined) {
          localScale.add(localScale, growths.at(state, scale));
          frame.writeScale(pose, WHOLE);
        }
      },
    });
  },
});
