import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import type { Step } from "../../graph/state/state.ts";
import { controller, fullPoseInput } from "./kit/controller.ts";
import { dot, length, Real, Vec } from "./kit/geometry.ts";
import { footFields, legFields } from "./kit/leg-joints.ts";
import { chosenLegs } from "./legs/legs.ts";
import { Pace, pacePorts } from "./warp/pace.ts";

const attributes = {
  ...footFields,
  minScale: field.number("Min Scale", "The shortest stride, as a share of the clip's.", 0.4, {
    min: 0,
    max: 1,
    step: 0.05,
  }),
  maxScale: field.number("Max Scale", "The longest stride.", 1.6, { min: 1, max: 4, step: 0.05 }),
  ...legFields,
};

const offset = /* @__PURE__ */ new Vec();
const amount = /* @__PURE__ */ new Real();

export const strideWarp = defineNode({
  type: "stride-warp",
  name: "Stride Warp",
  tab: "Controllers",
  keywords: ["stride warping", "speed warping", "step length", "foot sliding"],
  help: "Lengthens or shortens the steps, so that they match the character's speed.",
  canDisable: true,
  bypass: "pose",
  attributes,
  ports: pacePorts,
  build(node) {
    const input = fullPoseInput(node);
    const legs = chosenLegs(node);
    if (!input || !legs) return passThrough(node, node.poseInput("pose"));

    const { minScale, maxScale } = node.attributes;
    const pace = new Pace(node, input, legs);
    const { travel, clip, wanted, weight } = pace;
    // Steps grow from a point that is fixed between the ankles. One that swayed with the hip would drag planted feet.
    const centre = new Vec().lerp(legs.each[0]!.restingFoot, legs.each[1]!.restingFoot, new Real(0.5));
    const scale = node.slot(1);
    const collect: Step = (state) => {
      pace.measure(state);
      const ratio = weight.value > 0 ? length(wanted).value / length(clip).value : 1;
      state[scale] = 1 + weight.value * (Math.max(minScale, Math.min(maxScale, ratio)) - 1);
      state[travel] *= state[scale];
      state[travel + 2]! *= state[scale];
    };
    return controller(node, input, {
      rootMotion: { travel, collect },
      solve(state, pose) {
        legs.read(state, pose);
        pace.recall(state);
        clip.normalize();
        for (let side = 0; side < legs.each.length; side++) {
          const { goal, toe } = legs.each[side]!;
          // The toe is what stays planted while the heel lifts.
          amount.value = (state[scale] - 1) * dot(offset.subtract(toe.position, centre), clip).value;
          goal.addScaled(goal, clip, amount);
        }
        legs.reach(state, pose);
      },
      guides: (state) => pace.guides(state),
    });
  },
});
