import { defineNode } from "../../graph/node/definition.ts";
import { deltaOfMix } from "../../graph/playback/pose-link.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { buildLayers, LAYER_PORTS, layerAttributes, readLayers } from "../shared/pose-layers.ts";

export const poseMask = defineNode({
  type: "pose-mask",
  name: "Pose Mask",
  tab: "Blending",
  keywords: ["layer", "layered blend per bone", "avatar mask", "upper body"],
  help: "Replaces chosen joints of a base pose with those of other poses. The later port wins.",
  attributes: layerAttributes(0, { emptyMeansNone: true }),
  ports: {
    inputs: {
      basePose: poseInput("Base Pose", "Gives the timing, and the joints and morphs that no layer takes."),
      ...Object.fromEntries(
        LAYER_PORTS.map((id, index) => [
          id,
          { ...poseInput(`Pose ${index}`, `Gives the joints of Mask ${index}.`), series: true },
        ]),
      ),
    },
    outputs: poseOutput("The combined pose."),
  },
  build(node) {
    const wired = node.poseInput("basePose");
    const masked = readLayers(node, 0).filter(({ mask }) => mask);
    // With no base, additive layers add nothing outside their masks.
    const delta = !wired || wired.isStandIn ? deltaOfMix(masked.map(({ input }) => input)) : undefined;
    const base = delta ? node.bindPose(delta) : wired;
    return buildLayers(node, base ? [{ input: base, mask: undefined, emits: true }, ...masked] : masked, base);
  },
});
