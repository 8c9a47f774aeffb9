import { quote } from "../../format/diagnostics.ts";
import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { forwardRequest, timingOf } from "../../graph/playback/pose-link.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { RootWarper } from "./warp/root-warper.ts";
import { findWindows } from "./warp/windows.ts";

const attributes = {
  event: { ...field.text("Event", "The name of the clips' range event in which it warps."), default: "warp" },
  maxStretch: field.number("Max Stretch", "How much further than its clip the character may go.", 3, {
    min: 0,
    step: 0.1,
    unit: "m",
  }),
  ignoreHeight: field.boolean(
    "Ignore Height",
    "Keeps the clip's own rise and fall, whatever the target's height.",
    false,
  ),
};

export const motionWarp = defineNode({
  type: "motion-warp",
  name: "Motion Warp",
  tab: "Controllers",
  keywords: ["motion warping", "match target", "target warp", "lunge", "vault"],
  help: "Bends a clip's root motion, so that a range of it ends on a target.",
  subtitle: "{event}",
  canDisable: true,
  bypass: "pose",
  attributes,
  ports: {
    inputs: {
      pose: poseInput("Pose", "A pose whose clips have the range event."),
      targetPos: {
        type: "vector3",
        label: "Target Pos",
        help: "Where the character ends, in world space. With no value, only its facing is warped.",
        worldPosition: true,
      },
      targetFacing: {
        type: "vector3",
        label: "Target Facing",
        help: "The direction that it ends facing, in world space. At zero, it turns as its clip does.",
      },
      maxStretch: { type: "float", label: "Max Stretch", help: "Replaces the attribute.", attribute: "maxStretch" },
      enabled: { type: "bool", label: "Enabled", help: "Turn it off while there is no target.", default: true },
    },
    outputs: poseOutput("The same pose, with warped root motion."),
  },
  build(node) {
    const input = node.poseInput("pose");
    if (!input || input.isStandIn) return {};
    const { event } = node.attributes;
    const windows = findWindows(node, input, event);
    if (windows.length === 0) {
      const message = `No clip that plays into this node has a range event ${quote(event)}, so nothing is warped. Add one to the clip.`;
      node.warn("unknown-event", ["event"], message);
      return passThrough(node, input);
    }
    const warper = new RootWarper(node, input.travel, windows);
    const { buffer, delta } = input;
    const out = node.poseOutput({ timing: timingOf(input), travel: warper.travel, buffer, delta });
    node.world.rootMotionFilters.push((state, rootMotion) => warper.finish(state, rootMotion, out.weight));
    return {
      advance(state) {
        forwardRequest(state, input, out);
        warper.listen();
      },
      collect: (state) => warper.collect(state, out.weight),
      guides: (state) => warper.guides(state),
    };
  },
});
