import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import type { Step } from "../../graph/state/state.ts";
import { controller, fullPoseInput } from "./kit/controller.ts";
import { dot, length, Real, Vec } from "./kit/geometry.ts";
import { footFields, legFields } from "./kit/leg-joints.ts";
import { chosenLegs } from "./legs/legs.ts";
import { lockFeet, Pace, pacePorts } from "./warp/pace.ts";

const attributes = {
  ...footFields,
  minScale: field.number("Min Scale", "The lowest speed, as a share of the clip's.", 0.4, {
    min: 0,
    max: 1,
    step: 0.05,
  }),
  maxScale: field.number("Max Scale", "The highest speed.", 1.6, { min: 1, max: 4, step: 0.05 }),
  tempoShare: field.number("Tempo Share", "How much of the change is in the tempo. The rest is in the stride.", 0.6, {
    min: 0,
    max: 1,
    step: 0.05,
  }),
  lockFeet,
  ...legFields,
};

/** Any slower, and a walk looks like slow motion. */
const SLOWEST_TEMPO = 0.75;

const offset = /* @__PURE__ */ new Vec();
const amount = /* @__PURE__ */ new Real();

export const strideWarp = defineNode({
  type: "stride-warp",
  name: "Stride Warp",
  tab: "Controllers",
  keywords: ["stride warping", "speed warping", "step length", "foot sliding"],
  help: "Changes the length and the tempo of the steps, so that they match the character's speed.",
  canDisable: true,
  bypass: "pose",
  attributes,
  ports: pacePorts,
  build(node) {
    const input = fullPoseInput(node);
    const legs = chosenLegs(node);
    if (!input || !legs) return passThrough(node, node.poseInput("pose"));

    const { minScale, maxScale, tempoShare } = node.attributes;
    const tempo = node.save("", node.state("tempo", 1), "speed");
    const pace = new Pace(node, input, legs, tempo);
    const { travel, clip, wanted, weight } = pace;
    // Steps grow from a point that is fixed between the ankles. One that swayed with the hip would drag planted feet.
    const centre = new Vec().lerp(legs.each[0]!.restingFoot, legs.each[1]!.restingFoot, new Real(0.5));
    const scale = node.slot(1);
    const collect: Step = (state) => {
      pace.measure(state);
      const ratio = weight.value > 0 ? length(wanted).value / length(clip).value : 1;
      const whole = 1 + weight.value * (Math.max(minScale, Math.min(maxScale, ratio)) - 1);
      state[travel] *= whole / state[tempo];
      state[travel + 2]! *= whole / state[tempo];
      pace.follow(state);
      // A clip that plays once, such as a jump, keeps its timing.
      const takesTempo = state[input.follows] !== 0 && state[input.loops] !== 0;
      state[tempo] = takesTempo ? Math.max(SLOWEST_TEMPO, whole ** tempoShare) : 1;
      state[scale] = whole / state[tempo];
    };
    return controller(node, input, {
      rootMotion: { travel, collect },
      tempo,
      solve(state, pose) {
        legs.read(state, pose);
        pace.recall(state);
        clip.normalize();
        for (let side = 0; side < legs.each.length; side++) {
          const { goal, toBall } = legs.each[side]!;
          // The ball is what stays planted while the heel lifts.
          amount.value = (state[scale] - 1) * dot(offset.add(goal, toBall).subtract(offset, centre), clip).value;
          goal.addScaled(goal, clip, amount);
        }
        pace.plant(state, pose);
      },
      guides: (state) => pace.guides(state),
    });
  },
});
