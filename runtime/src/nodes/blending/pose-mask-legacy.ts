import { defineNode } from "../../graph/node/definition.ts";
import { deltaOfMix } from "../../graph/playback/pose-link.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { buildLayers, LAYER_PORTS, layerAttributes, readLayers } from "../shared/pose-layers.ts";

export const poseMaskLegacy = defineNode({
  type: "pose-mask-legacy",
  name: "Pose Mask (Legacy)",
  tab: "Blending",
  keywords: ["layered blend", "avatar mask"],
  help: "Builds a pose from chosen joints of up to four others, over the bind pose. The later port wins.",
  attributes: layerAttributes(1, { emptyMeansNone: false }),
  ports: {
    inputs: Object.fromEntries(
      LAYER_PORTS.map((id, index) => [
        id,
        { ...poseInput(`Pose ${index}`, `Gives the joints of Mask ${index + 1}.`), series: true },
      ]),
    ),
    outputs: poseOutput("The combined pose, with Pose 0's timing."),
  },
  build(node) {
    const layers = readLayers(node, 1);
    const delta = deltaOfMix(layers.map(({ input }) => input));
    // Additive layers add nothing outside their masks.
    const under = delta ? [{ input: node.bindPose(delta), mask: undefined, emits: false }] : [];
    const first = layers[0];
    const hasBase = first && !first.mask && !first.input.isStandIn;
    return buildLayers(node, hasBase ? layers : [...under, ...layers], node.poseInput("pose0"));
  },
});
