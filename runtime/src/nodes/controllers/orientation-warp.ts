import { field } from "../../format/fields/fields.ts";
import { defineNode, type NodeBuilder } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import type { Step } from "../../graph/state/state.ts";
import { lineage } from "../../rig/model-space.ts";
import { controller, fullPoseInput, requiredJoint } from "./kit/controller.ts";
import type { JointFrame } from "./kit/frame.ts";
import { distance, dot, length, Quat, Real, UP, Vec, WHOLE } from "./kit/geometry.ts";
import { footFields, legFields } from "./kit/leg-joints.ts";
import { chosenLegs, type Legs } from "./legs/legs.ts";
import { lockFeet, Pace, pacePorts } from "./warp/pace.ts";

const attributes = {
  ...footFields,
  chest: field.reference("Chest", "The spine twists back up to this joint, which keeps its facing.", "joint"),
  maxAngle: field.number("Max Angle", "The furthest that the legs turn.", 90, { min: 0, max: 135, unit: "°" }),
  lockFeet,
  ...legFields,
};

/** Within this angle of straight back the warp fades out, or the legs would swing from side to side. */
const BEHIND = Math.PI / 4;
/** In radians. Easing never quite ends, and a smaller turn is none. */
const LEAST_ANGLE = 1e-6;
/** In metres a second. Below this the velocity's direction counts for less and less. */
const CREEP = 0.05;

const point = /* @__PURE__ */ new Vec();
const turn = /* @__PURE__ */ new Quat();
const rotation = /* @__PURE__ */ new Quat();
const angle = /* @__PURE__ */ new Real();

/** The joints from above the hip to the chest, parents first. Those that also carry a leg are left out. */
function chosenSpine(node: NodeBuilder, legs: Legs | undefined): JointFrame[] | undefined {
  const chest = requiredJoint(node, "chest");
  if (chest === undefined || !legs) return undefined;
  const line = lineage(node.rig, chest);
  const lowerBody = legs.each.flatMap(({ foot }) => lineage(node.rig, foot.joint));
  const spine = line.filter((joint) => !lowerBody.includes(joint)).reverse();
  if (line.includes(legs.hip.joint) && spine.length > 0) return spine.map((joint) => legs.space.frame(joint));
  node.warn(
    "bad-chain",
    ["chest"],
    "This joint is not in a spine that the hip carries. Choose the chest, or another hip.",
  );
  return undefined;
}

/** How much of the turn the hip takes. The thighs take the rest, which costs reach if they are short and far apart. */
function hipShareOf({ each: [left, right] }: Legs): number {
  const width = distance(left!.thigh.position, right!.thigh.position).value;
  return 1 - Math.min(0.3, (0.06 * left!.length) / width || 0);
}

/** Turns a joint about the vertical by `angle`. */
function twist(frame: JointFrame): void {
  frame.setRotation(rotation.axisAngle(UP, angle).multiply(rotation, frame.rotation));
}

export const orientationWarp = defineNode({
  type: "orientation-warp",
  name: "Orientation Warp",
  tab: "Controllers",
  keywords: ["orientation warping", "direction", "strafe", "foot sliding"],
  help: "Turns the legs the way that the character moves, while its chest keeps its facing.",
  canDisable: true,
  bypass: "pose",
  attributes,
  ports: pacePorts,
  build(node) {
    const input = fullPoseInput(node);
    const legs = chosenLegs(node);
    const spine = chosenSpine(node, legs);
    if (!input || !legs || !spine) return passThrough(node, node.poseInput("pose"));

    const hipShare = hipShareOf(legs);
    const most = (node.attributes.maxAngle * Math.PI) / 180;
    const pace = new Pace(node, input, legs);
    const { travel, clip, wanted, weight, share } = pace;
    const { hip, space, each } = legs;
    const turned = node.save("", node.state("angle", 0), "number");
    const collect: Step = (state) => {
      pace.measure(state);
      const off = Math.atan2(point.cross(clip, wanted).y, dot(clip, wanted).value);
      const strength = Math.min(1, (Math.PI - Math.abs(off)) / BEHIND, length(wanted).value / CREEP) * weight.value;
      const eased = state[turned] + (Math.max(-most, Math.min(most, off)) * strength - state[turned]) * share.value;
      angle.value = state[turned] = Math.abs(eased) > LEAST_ANGLE ? eased : 0;
      point.rotate(turn.axisAngle(UP, angle), point.load(state, travel)).store(state, travel);
      pace.follow(state);
    };
    return controller(node, input, {
      rootMotion: { travel, collect },
      solve(state, pose) {
        legs.read(state, pose);
        if (state[turned] === 0) return pace.plant(state, pose);
        // The feet turn about the character's origin, as its root motion does, so planted ones stay planted.
        angle.value = state[turned];
        turn.axisAngle(UP, angle);
        hip.setPosition(point.rotate(turn, hip.position));
        angle.value = state[turned] * hipShare;
        twist(hip);
        hip.writePosition(pose, WHOLE);
        hip.writeRotation(pose, WHOLE);
        space.refresh(hip);
        angle.value = state[turned] * (1 - hipShare);
        for (let side = 0; side < each.length; side++) {
          each[side]!.swivel(turn);
          twist(each[side]!.thigh);
        }
        angle.value = (-state[turned] * hipShare) / spine.length;
        for (let index = 0; index < spine.length; index++) {
          spine[index]!.refresh();
          twist(spine[index]!);
          spine[index]!.writeRotation(pose, WHOLE);
        }
        space.refresh(hip);
        pace.plant(state, pose);
      },
      guides: (state) => pace.guides(state),
    });
  },
});
