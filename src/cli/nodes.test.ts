import { expect, test } from "vitest";
import { animgraph } from "./testing/run.ts";

/** O3DE's whole palette. */
const o3dePalette = {
  Sources:
    "Bind Pose, Blend Tree, Entry, Exit Node, Float Constant, Hub, Motion, Motion Frame, Parameters, Reference, State Machine",
  Blending:
    "Blend N, Blend Space 1D, Blend Space 2D, Blend Two, Blend Two (Legacy), Blend Two Additive, Morph Target, Pose Mask, Pose Mask (Legacy), Pose Subtract",
  Controllers: "AccumTransform, FABRIK, Footplant IK, Get Transform, LookAt, Set Transform, Transform, TwoLink IK",
  Physics: "Activate Ragdoll Joints, Ragdoll Strength Modifier, Simulated Object",
  Logic: "Bool Logic, Float Condition, Float Switch, Pose Switch",
  Math: "Direction To Weight, Float Math1, Float Math2, Range Remapper, Rotation Compose, Rotation Decompose, Rotation Limit, Rotation Math2, Smoothing, Vector2 Compose, Vector2 Decompose, Vector3 Compose, Vector3 Decompose, Vector3 Math1, Vector3 Math2, Vector4 Compose, Vector4 Decompose",
  Misc: "Final Output, Mirror Pose, Raycast",
};

test("nodes --json lists O3DE's palette under its tabs and names", () => {
  const listed = JSON.parse(animgraph("nodes --json").stdout).map(({ tab, name }) => `${tab}: ${name}`);
  const wanted = Object.entries(o3dePalette).flatMap(([tab, names]) =>
    names.split(", ").map((name) => `${tab}: ${name}`),
  );
  expect(wanted.filter((entry) => !listed.includes(entry))).toEqual([]);
  expect(new Set(wanted).size).toBe(56);
});
