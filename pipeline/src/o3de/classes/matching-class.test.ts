import { checkStructure } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { importedTree } from "../testing/imported.ts";
import { node } from "../testing/xml.ts";

const feature = (kind, jointName) => ({ $: `Feature${kind}`, BaseClass1: { $: "Feature", jointName, costFactor: 1 } });

test("Motion Matching keeps its takes, joints, search rate and facing, and says what became of its goal", () => {
  const features = [
    feature("Trajectory", "root"),
    feature("Position", "R_foot_JNT"),
    feature("Position", "L_foot_JNT"),
    feature("Velocity", "L_foot_JNT"),
    feature("Velocity", "C_pelvis_JNT"),
  ];
  const { nodes, told, document } = importedTree([
    node("BlendTreeVector3ComposeNode", "vector"),
    node("BlendTreeMotionMatchNode", "match", {
      motionIds: ["walk", "run"],
      lowestCostSearchFrequency: 5,
      mirror: false,
      maxKdTreeDepth: 15,
      featureSchema: { $: "FeatureSchema", features },
      wires: [
        ["vector", 0, 0],
        ["vector", 0, 1],
      ],
    }),
  ]);
  expect(nodes.match).toEqual({
    type: "motion-matching",
    attributes: {
      clips: [{ clip: "walk" }, { clip: "run" }],
      hip: "C_pelvis_JNT",
      leftFoot: "L_foot_JNT",
      rightFoot: "R_foot_JNT",
      searchInterval: 0.2,
    },
    inputs: { facing: "vector.vector" },
  });
  const remarks = told.filter((line) => line.includes("match"));
  expect(remarks).toEqual([expect.stringContaining("port 0 was left out"), expect.stringContaining("a velocity")]);
  expect(checkStructure(document).filter(({ severity }) => severity === "error")).toEqual([]);
});
