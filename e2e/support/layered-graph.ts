import type { Gestures } from "./gestures.ts";

interface Clips {
  /** For the blend space, from slow to fast. They land on positions 0 and 1, and the last is moved to 4. */
  gaits: readonly [string, string, string];
  /** The animation to add on top, as a difference from the slowest gait. */
  layer: string;
}

/**
 * From an empty graph, builds a blend tree in which Sample Blendspace 1D follows the parameter `speed`, under a
 * Blend Two Additive that a Float Constant weights by 0.6.
 */
export async function buildLayeredGraph(user: Gestures, { gaits, layer }: Clips) {
  const { inspector } = user;
  await user.addClip(layer);
  await user.choose(inspector.getByRole("combobox", { name: "Additive" }), "Clip pose");
  await user.choose(inspector.getByRole("combobox", { name: "Clip", exact: true }), gaits[0]);
  await user.addParameter("Float", "speed");
  await user.setNumber(user.parameters, "Maximum", 4);

  await user.addNode("Sources", "Blend Tree", [0.4, 0.45]);
  await user.wire(["Blend Tree", "Output Pose"], ["Final Output", "Input Pose"]);
  await user.title("Blend Tree").dblclick();

  await user.addNode("Blending", "Blend Two Additive", [0.66, 0.08]);
  await user.addNode("Blending", "Sample Blendspace 1D", [0.38, 0.05]);
  for (const gait of gaits) await user.addClip(gait);
  await user.setNumber(inspector, "Position 3", 4);
  await user.addNode("Sources", "Parameters", [0.125, 0.08]);
  await user.addNode("Sources", "Motion", [0.125, 0.5]);
  await user.addClip(layer);
  await user.addNode("Sources", "Float Constant", [0.45, 0.8]);
  await user.type(user.node("Float Constant").getByRole("spinbutton"), 0.6);

  await user.wire(["Parameters", "speed"], ["Sample Blendspace 1D", "Lerp"]);
  await user.wire(["Sample Blendspace 1D", "Pose"], ["Blend Two Additive", "Pose 1"]);
  await user.wire(["Motion", "Output Pose"], ["Blend Two Additive", "Pose 2"]);
  await user.wire(["Float Constant", "Output"], ["Blend Two Additive", "Weight"]);
  await user.wire(["Blend Two Additive", "Output Pose"], ["Final Output", "Input Pose"]);
}

/** The `root` that `buildLayeredGraph` must export. */
export function layeredRoot({ gaits: [slow, middle, fast], layer }: Clips) {
  const nodes = {
    Parameters: { type: "parameters" },
    "Sample Blendspace 1D": {
      type: "sample-blendspace-1d",
      attributes: { clips: [{ clip: slow }, { clip: middle, position: 1 }, { clip: fast, position: 4 }] },
      inputs: { lerp: "Parameters.speed" },
    },
    Motion: { type: "motion", attributes: { clips: [{ clip: layer }] } },
    "Float Constant": { type: "float-constant", attributes: { constantValue: 0.6 } },
    "Blend Two Additive": {
      type: "blend-two-additive",
      inputs: { pose1: "Sample Blendspace 1D.pose", pose2: "Motion.pose", weight: "Float Constant.output" },
    },
    "Final Output": { type: "final-output", inputs: { pose: "Blend Two Additive.pose" } },
  };
  return {
    type: "blend-tree",
    nodes: {
      "Blend Tree": { type: "blend-tree", nodes },
      "Final Output": { type: "final-output", inputs: { pose: "Blend Tree.pose" } },
    },
  };
}
