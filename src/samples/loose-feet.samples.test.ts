import { readFileSync } from "node:fs";
import { fitGraph } from "@animgraph/runtime/fit";
import { loadGraph } from "@animgraph/runtime/load";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { slidesOf, steer } from "./testing/stick-trial.ts";

const sample = await loadGraph("public/samples/motion-matching.animgraph.json");

test.each([
  ["strangers/gdbot.glb", "foot.L", "lowerleg.L", 0.5],
  ["characters/robot-expressive/RobotExpressive.glb", "FootL", "LowerLegL", 1.5],
])("Motion Matching plants the feet of %s", { timeout: 120_000 }, async (file, foot, knee, leg) => {
  const { graph, warnings } = await fitGraph(sample, readFileSync(`../shared/samples/${file}`));
  expect(warnings).toEqual([]);
  const [ankle, shin] = [foot, knee].map((name) => graph.rig.joints.findIndex((joint) => joint.name === name));
  const [standing, ...going] = steer(graph, [
    { seconds: 1, speed: 0, heading: 0 },
    { seconds: 4, speed: 1.4 * leg, heading: 90 },
    { seconds: 4, speed: 1.4 * leg, heading: -60, turnRate: 40 },
    { seconds: 2, speed: 0, heading: 0 },
  ]);
  const standingFoot = standing.at(-1).joints[ankle];
  const under = new Vector3().setFromMatrixPosition(standingFoot).setY(0);
  const toFoot = standingFoot.clone().invert();
  const sole = [0, 0.15 * leg].map((ahead) => new Vector3(0, 0, ahead).add(under).applyMatrix4(toFoot));
  const samples = going.flat();
  const slides = slidesOf(samples, ankle, sole);
  expect(slides.length).toBeGreaterThan(7);
  expect(Math.max(...slides)).toBeLessThan(0.03 * leg);
  const heights = samples.flatMap(({ joints }) => sole.map((point) => point.clone().applyMatrix4(joints[ankle]).y));
  expect(Math.min(...heights)).toBeGreaterThan(-0.03 * leg);
  const [first, ...others] = samples.map(({ joints }) =>
    new Vector3().setFromMatrixPosition(joints[ankle]).applyMatrix4(joints[shin].clone().invert()),
  );
  expect(Math.max(...others.map((onShin) => onShin.distanceTo(first)))).toBeLessThan(0.1 * first.length());
});

test("the lumberjack, whose legs hang beside its hips, stands on the floor", { timeout: 120_000 }, async () => {
  const { graph, warnings } = await fitGraph(sample, readFileSync("../shared/samples/strangers/lumberjack.glb"));
  expect(warnings).toEqual([]);
  const [samples] = steer(graph, [{ seconds: 1, speed: 0, heading: 0 }]);
  const heights = graph.rig.joints.flatMap(({ name }, joint) =>
    name.startsWith("DEF-toe") ? samples.at(-1).joints[joint].elements[13] : [],
  );
  // The file's inverse bind matrices have the toes 3.38 cm above the floor.
  expect(Math.abs(Math.min(...heights) - 0.0338)).toBeLessThan(0.01);
});
