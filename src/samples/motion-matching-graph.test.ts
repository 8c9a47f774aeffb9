import { readFileSync } from "node:fs";
import { parseDocument, writeDocument } from "@animgraph/runtime/authoring";
import { inspectTakes } from "@animgraph/runtime/debug";
import { loadGraph } from "@animgraph/runtime/load";
import { expect, test } from "vitest";
import { Pose } from "./pose.ts";
import { DANCE_CARDS } from "./takes/dance-cards.ts";
import { secondsToStand, slidesOf, soleOf, steadyErrors, steer, stickScript } from "./testing/stick-trial.ts";

const FILE = "public/samples/motion-matching.animgraph.json";
const { graph } = await loadGraph(FILE);
const script = stickScript(1.4, 4);
const played = steer(graph, script);
const holds = script.map((hold, index) => ({ hold, samples: played[index] }));

test("the file is canonical, and may play every frame of every take", () => {
  const text = readFileSync(FILE, "utf8");
  expect(writeDocument(parseDocument(text))).toBe(text);
  const { takes } = inspectTakes(graph, "Match");
  expect(takes.map(({ clip }) => clip)).toEqual(Object.keys(DANCE_CARDS));
  expect(takes.flatMap(({ unplayable }) => unplayable)).toEqual([]);
});

test("a steady stick is matched within 15% and 10°", () => {
  for (const { hold, samples } of holds.filter(({ hold }) => hold.speed > 0 && !hold.turnRate)) {
    const { speed, course, facing } = steadyErrors(hold, samples);
    expect(speed, JSON.stringify(hold)).toBeLessThan(0.15);
    expect(Math.max(course, facing), JSON.stringify(hold)).toBeLessThan(10);
  }
});

test("it stands within a second and a half of the stick's release", () => {
  for (const { samples } of holds.filter(({ hold }) => hold.speed === 0)) {
    expect(secondsToStand(samples)).toBeLessThan(1.5);
  }
});

test.each(["L", "R"])("foot %s slides under 3 cm a step", (side) => {
  const ankle = graph.rig.joints.findIndex(({ name }) => name === `foot.${side}`);
  const rest = ["foot", "toe"].flatMap((part) => new Pose().matrix(`${part}.${side}`).toArray());
  const slides = slidesOf(played.flat(), ankle, soleOf(Float32Array.from(rest), 0, 1));
  expect(slides.length).toBeGreaterThan(60);
  expect(Math.max(...slides)).toBeLessThan(0.03);
});
