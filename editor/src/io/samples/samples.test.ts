import { readFileSync } from "node:fs";
import { compileTolerant, parseDocument, writeDocument } from "@animgraph/runtime/authoring";
import { readGltf } from "@animgraph/runtime/gltf";
import { MathUtils, Matrix4, Vector3 } from "three";
import { describe, expect, test } from "vitest";

const rigOf = (file) => readGltf(readFileSync(`public/samples/${file}`));
const rig = await rigOf("mannequin.glb");
const textOf = (id) => readFileSync(`public/samples/${id}.animgraph.json`, "utf8");

function start(id, parameters, document = parseDocument(textOf(id))) {
  const instance = compileTolerant(document, rig).graph.createInstance();
  for (const [name, value] of Object.entries(parameters)) instance.set(name, value);
  return instance;
}

/** Plays for ten seconds, and returns the mean velocity and the names of the events. */
function travel(instance) {
  const distance = new Vector3();
  const steps = [];
  for (let frame = 0; frame < 600; frame++) {
    instance.update(1 / 60);
    distance.add(new Vector3(...instance.rootMotion.t));
    steps.push(...instance.events.map(({ name }) => name));
  }
  return { velocity: distance.divideScalar(10), steps };
}

const repeats = (names) => names.filter((name, index) => name === names[index - 1]);

/** One of a joint's own axes, in model space. */
function axisOf(instance, joint, axis) {
  const index = rig.joints.findIndex(({ name }) => name === joint);
  return new Vector3(...axis).transformDirection(new Matrix4().fromArray(instance.modelMatrices(), 16 * index));
}

const degreesBetween = (a, b) => MathUtils.radToDeg(a.angleTo(b));

describe.each([
  "locomotion",
  "strafe-aim",
  "additive",
  "third-person",
  "combat",
  "look-at",
  "reach",
  "stairs",
  "tail",
  "ragdoll",
])("%s", (id) => {
  const document = parseDocument(textOf(id));

  test("is canonical and has not even a warning", async () => {
    expect(writeDocument(document)).toBe(textOf(id));
    expect(compileTolerant(document, await rigOf(document.character)).diagnostics).toEqual([]);
  });

  test("has every wire running from left to right", () => {
    const { positions } = document.layout;
    for (const [name, { inputs = {} }] of Object.entries(document.root.nodes)) {
      for (const wire of Object.values(inputs).filter((input) => typeof input === "string")) {
        expect(positions[wire.split(".")[0]][0], name).toBeLessThan(positions[name][0]);
      }
    }
  });
});

test.each([-1, 0, 1.4, 4])("locomotion at a speed of %f travels that fast, on alternating feet", (speed) => {
  const { velocity, steps } = travel(start("locomotion", { speed }));
  expect(velocity.z).toBeCloseTo(speed, 2);
  expect(steps.length > 10).toBe(speed !== 0);
  expect(repeats(steps)).toEqual([]);
});

describe("strafe-aim", () => {
  const HEADINGS = Array.from({ length: 16 }, (_, step) => step * 22.5);

  test.each(HEADINGS)("travels %f degrees to the right when told to, on alternating feet", (heading) => {
    const [moveX, moveY] = [Math.sin, Math.cos].map((part) => 0.72 * part(MathUtils.degToRad(heading)));
    const { velocity, steps } = travel(start("strafe-aim", { moveX, moveY }));
    // The character's right is -X.
    expect(degreesBetween(velocity, new Vector3(-moveX, 0, moveY))).toBeLessThan(3);
    expect(velocity.length()).toBeCloseTo(0.72, 1);
    expect(steps.length).toBeGreaterThan(10);
    expect(repeats(steps)).toEqual([]);
  });

  test("stands still and silent with no input", () => {
    const { velocity, steps } = travel(start("strafe-aim", { moveX: 0, moveY: 0 }));
    expect(velocity.length()).toBe(0);
    expect(steps).toEqual([]);
  });

  test.each([
    [0, 0],
    [60, 0],
    [-30, 0],
    [0, 45],
    [0, -20],
  ])("holds an aim %d degrees right and %d up while the hips turn", (aimRight, aimUp) => {
    const instance = start("strafe-aim", { aimRight, aimUp, moveY: 0.7 });
    const aim = new Vector3().setFromSphericalCoords(1, MathUtils.degToRad(90 - aimUp), MathUtils.degToRad(-aimRight));
    const hips = [];
    for (let frame = 0; frame < 180; frame++) {
      instance.set("moveX", frame < 90 ? 0.7 : -0.7);
      instance.update(1 / 60);
      hips.push(axisOf(instance, "hips", [0, 0, 1]));
      expect(degreesBetween(axisOf(instance, "hand.R", [0, -1, 0]), aim)).toBeLessThan(1);
    }
    expect(degreesBetween(hips[89], hips[179])).toBeGreaterThan(30);
  });

  test("has mirror pairs that turn a left strafe into a right one", () => {
    const leftStrafe = { type: "motion", attributes: { clips: [{ clip: "StrafeLeft" }], mirrorMotion: true } };
    const nodes = { leftStrafe, output: { type: "final-output", inputs: { pose: "leftStrafe.pose" } } };
    const document = { ...parseDocument(textOf("strafe-aim")), root: { type: "blend-tree", nodes } };
    const { velocity, steps } = travel(start("strafe-aim", {}, document));
    expect(velocity.x).toBeCloseTo(-0.75, 3);
    expect(steps[0]).toBe("rightStep");
  });
});

describe("additive", () => {
  test.each([0, 0.4, 1])("at a weight of %f shows the same pose however the switch is thrown", (lean) => {
    const [steady, switched] = [start("additive", { lean }), start("additive", { lean })];
    for (let frame = 0; frame < 120; frame++) {
      switched.set("useLegacy", frame % 34 >= 17);
      for (const instance of [steady, switched]) instance.update(1 / 60);
      const expected = steady.modelMatrices();
      const errors = switched.modelMatrices().map((value, index) => Math.abs(value - expected[index]));
      expect(Math.max(...errors)).toBeLessThan(1e-5);
      expect(switched.rootMotion.t[2]).toBeCloseTo(1.4 / 60, 5);
    }
  });

  // Lean rolls the spine's three joints by 8, 8 and 4 degrees.
  test.each([false, true])("with useLegacy %s tips the chest by its weight's share of 20 degrees", (useLegacy) => {
    const [upright, half, full] = [0, 0.5, 1].map((lean) => {
      const instance = start("additive", { lean, useLegacy });
      instance.update(0.25);
      return axisOf(instance, "upperChest", [0, 1, 0]);
    });
    expect(degreesBetween(upright, half)).toBeCloseTo(10, 0);
    expect(degreesBetween(upright, full)).toBeCloseTo(20, 0);
  });
});
