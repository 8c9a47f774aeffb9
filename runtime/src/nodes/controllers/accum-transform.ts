import { field } from "../../format/fields/fields.ts";
import { defineNode, type NodeBuilder } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { DT, type Slot, type State } from "../../graph/state/state.ts";
import { amountPorts, localFrame, wiredChannels } from "./kit/channels.ts";
import { controller, requiredJoint } from "./kit/controller.ts";
import { REFERENCE_RATE } from "./kit/ease.ts";
import { Quat, Real, Vec, WHOLE } from "./kit/geometry.ts";

const directions = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1], all: [1, 1, 1] };
const axes = { x: "X", y: "Y", z: "Z" };
const speeds = { min: 0, max: 100, step: 0.1 };
const LARGEST_TOTAL = 1e15;

const turn = /* @__PURE__ */ new Quat();

/** What one channel has added up. It is logic, so it does not depend on poses being asked for. */
class Total {
  readonly axis: Vec;
  private readonly input: Slot;
  private readonly sum: Slot;
  private readonly speed: Real;
  private readonly sign: number;
  private readonly amount = new Real();

  constructor(
    node: NodeBuilder,
    channel: string,
    input: Slot,
    { axis, speed, inverts }: { axis: keyof typeof directions; speed: number; inverts: boolean },
  ) {
    this.axis = new Vec(directions[axis]);
    this.input = input;
    // The axis is in the name, so that editing it starts the total again.
    this.sum = node.save(`${channel} ${axis}`, node.state(`${channel} ${axis}`, 0), "number");
    this.speed = new Real(speed);
    this.sign = inverts ? -1 : 1;
  }

  addLength(state: State): void {
    const sum = state[this.sum] + this.push(state).value * this.speed.value * state[DT];
    state[this.sum] = Math.max(-LARGEST_TOTAL, Math.min(LARGEST_TOTAL, sum));
  }

  /** At the rate of O3DE's nlerp toward a turn of 360° times the push, in a step of the reference length. */
  addAngle(state: State): void {
    const half = Math.PI * this.push(state).value;
    const share = this.speed.value / REFERENCE_RATE;
    const rate = 2 * REFERENCE_RATE * Math.atan2(share * Math.sin(half), 1 - share + share * Math.cos(half));
    state[this.sum] = (state[this.sum] + rate * state[DT]) % (4 * Math.PI) || 0;
  }

  read(state: State): Real {
    this.amount.value = state[this.sum];
    return this.amount;
  }

  private push(state: State): Real {
    this.amount.value = this.sign * (Math.max(0, Math.min(1, state[this.input])) - 0.5);
    return this.amount;
  }
}

export const accumTransform = defineNode({
  type: "accum-transform",
  name: "AccumTransform",
  tab: "Controllers",
  keywords: ["spin", "rotate over time", "wheel"],
  help: "Keeps moving, turning or scaling one joint in its local space, as for a wheel or a propeller.",
  subtitle: "{node}",
  attributes: {
    node: field.reference("Node", "The joint to change.", "joint"),
    translationAxis: field.choice("Translation Axis", "The axis to move along.", "x", axes),
    rotationAxis: field.choice("Rotation Axis", "The axis to turn about.", "x", axes),
    scalingAxis: field.choice("Scaling Axis", "The axis to scale.", "all", { ...axes, all: "All" }),
    translateSpeed: field.number("Translate Speed", "At full input, it moves by half of this a second.", 1, speeds),
    rotateSpeed: field.number(
      "Rotate Speed",
      "At full input, it turns about twice this in radians a second.",
      1,
      speeds,
    ),
    scaleSpeed: field.number("Scale Speed", "At full input, it grows by half of this a second.", 1, speeds),
    invertTranslation: field.boolean("Invert Translation", "Moves the other way.", false),
    invertRotation: field.boolean("Invert Rotation", "Turns the other way.", false),
    invertScale: field.boolean("Invert Scale", "Shrinks where it would grow.", false),
  },
  ports: amountPorts("A rate: 0 is backward, 0.5 at rest, and 1 forward.", { default: 0.5 }),
  build(node) {
    const { attributes: set } = node;
    const input = node.poseInput("pose") ?? node.bindPose();
    const joint = requiredJoint(node, "node");
    if (joint === undefined) return passThrough(node, input);
    node.world.movesJointsFreely = true;
    const frame = localFrame(node, joint);
    const { localPosition, localRotation, localScale } = frame;
    const wired = wiredChannels(node);
    const totalOf = (channel: keyof typeof wired, axis: keyof typeof directions, speed: number, inverts: boolean) =>
      wired[channel] === undefined ? undefined : new Total(node, channel, wired[channel], { axis, speed, inverts });
    const shift = totalOf("translation", set.translationAxis, set.translateSpeed, set.invertTranslation);
    const angle = totalOf("rotation", set.rotationAxis, set.rotateSpeed, set.invertRotation);
    const growth = totalOf("scale", set.scalingAxis, set.scaleSpeed, set.invertScale);
    return controller(node, input, {
      advance(state) {
        shift?.addLength(state);
        angle?.addAngle(state);
        growth?.addLength(state);
      },
      solve(state, pose) {
        frame.read(pose);
        if (shift) {
          localPosition.addScaled(localPosition, shift.axis, shift.read(state));
          frame.writePosition(pose, WHOLE);
        }
        if (angle) {
          localRotation.multiply(localRotation, turn.axisAngle(angle.axis, angle.read(state)));
          frame.writeRotation(pose, WHOLE);
        }
        if (growth) {
          localScale.addScaled(localScale, growth.axis, growth.read(state));
          frame.writeScale(pose, WHOLE);
        }
      },
    });
  },
});
