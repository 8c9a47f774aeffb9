import { defineNode } from "../../graph/definition.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { buildLayers, LAYER_PORTS, layerAttributes, readLayers } from "../shared/pose-layers.ts";

export const poseMaskLegacy = defineNode({
  type: "pose-mask-legacy",
  name: "Pose Mask (Legacy)",
  tab: "Blending",
  help: "Builds a pose from chosen joints of up to four others, over the bind pose. The later port wins.",
  attributes: layerAttributes(1, "While it is empty, that pose replaces everything."),
  ports: {
    inputs: Object.fromEntries(
      LAYER_PORTS.map((id, index) => [
        id,
        { ...poseInput(`Pose ${index}`, `Gives the joints of Mask ${index + 1}.`), series: true },
      ]),
    ),
    outputs: poseOutput("The combined pose, with Pose 0's timing."),
  },
  build: (node) => buildLayers(node, readLayers(node, 1), node.poseInput("pose0")),
});
