import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readGltf } from "../../gltf/index.ts";
import { loadGraph } from "../../load/index.ts";
import { ragdollIn } from "../../nodes/physics/ragdoll/ragdoll-rig.ts";
import { packClips } from "../../packed/write/pack-clips.ts";
import { documentOf, expectNear, motion, positionOf } from "../../testing/graphs.ts";
import { groundOf } from "../../testing/walking.ts";
import { fitGraph, guessMirrorPairs } from "../index.ts";
import { gapsBetween } from "../testing/gaps.ts";

const bytes = readFileSync("public/samples/mannequin.glb");
const mannequin = await readGltf(bytes);
const sample = (name) => loadGraph(`public/samples/${name}.animgraph.json`);

/** The mannequin with no clips and no morphs, other names, and every length multiplied. */
function avatar(size = 1) {
  const grown = ({ t, r, s }) => ({ t: t.map((part) => part * size), r, s });
  const joints = mannequin.joints.map((joint) => ({ ...joint, name: `rig:${joint.name}`, bind: grown(joint.bind) }));
  const skins = mannequin.skins.map((skin) => ({
    ...skin,
    inverseBindMatrices: skin.inverseBindMatrices.map((part, at) =>
      at % 16 >= 12 && at % 16 < 15 ? part * size : part,
    ),
  }));
  return { ...mannequin, joints, skins, morphs: [], animations: [] };
}

/** Two seconds of play: where each joint ends, how far the character went, and what it was told. */
function play(graph, parameters = {}) {
  const hero = graph.createInstance();
  const result = { events: [], distance: 0 };
  for (const [name, value] of Object.entries(parameters)) hero.set(name, value);
  for (let frame = 0; frame < 120; frame++) {
    hero.update(1 / 60);
    hero.localPose();
    result.events.push(...hero.events.map(({ name }) => name));
    result.distance += Math.hypot(...hero.rootMotion.t);
  }
  const matrices = hero.modelMatrices();
  const joints = graph.rig.joints.map((_, joint) => [...matrices.subarray(16 * joint + 12, 16 * joint + 15)]);
  return { ...result, states: [...hero.states], joints };
}

function expectScaledCopy(fitted, original, size) {
  expect([fitted.states, fitted.events]).toEqual([original.states, original.events]);
  expect(fitted.distance).toBeCloseTo(original.distance * size, 2);
  const gaps = fitted.joints.map((at, joint) =>
    Math.hypot(...at.map((part, axis) => part - size * original.joints[joint][axis])),
  );
  expect(Math.max(...gaps)).toBeLessThan(0.01 * size);
}

const tree = (nodes, last, settings) => ({
  format: "animgraph",
  version: 1,
  character: "mannequin.glb",
  ...settings,
  root: { type: "blend-tree", nodes: { ...nodes, out: { type: "final-output", inputs: { pose: `${last}.pose` } } } },
});
const motion = (clip) => ({ type: "motion", attributes: { clips: [{ clip }] } });

describe("the Third Person sample", async () => {
  const hero = await sample("third-person");
  const aiming = { moveY: 2.5, aim: true, aimRight: 40 };

  test.each([
    ["of another size", 1.5, 1.5],
    ["in centimetres", 100, 1],
  ])("plays on a body %s as a scaled copy, with its masks", async (_, size, metres) => {
    const { graph, warnings } = await fitGraph(hero, avatar(size));
    expect(warnings).toEqual([]);
    expect(play(hero.graph, aiming).events.length).toBeGreaterThan(3);
    // The blend space goes by metres a second, so a larger body takes the same stride at a higher speed.
    expectScaledCopy(play(graph, { ...aiming, moveY: aiming.moveY * metres }), play(hero.graph, aiming), metres);
  });

  test("scales the velocities of clips that are in place", async () => {
    const settings = { rootMotion: { joint: "root" }, clips: { Idle: { velocity: [0, 0, 1.5] } } };
    const glider = await loadGraph(tree({ idle: motion("Idle") }, "idle", settings), { character: bytes });
    expect(play((await fitGraph(glider, avatar(2))).graph).distance).toBeCloseTo(2 * 1.5 * 2, 2);
  });

  test("keeps its own clips, whatever the body's are called", async () => {
    const [idle, run] = ["Idle", "Run"].map((name) => mannequin.animations.find((each) => each.name === name));
    const { graph } = await fitGraph(hero, { ...mannequin, animations: [{ ...run, name: idle.name }] });
    expectScaledCopy(play(graph), play(hero.graph), 1);
  });

  test("takes a file's bytes, and leaves what was loaded to serve again", async () => {
    const before = play(hero.graph, aiming);
    (await fitGraph(hero, avatar(3))).graph.dispose();
    expectScaledCopy(play((await fitGraph(hero, bytes)).graph, aiming), before, 1);
    expect(play(hero.graph, aiming)).toEqual(before);
  });

  test("says what to pass", async () => {
    await expect(fitGraph(hero.graph, bytes)).rejects.toThrow("whole result");
    await expect(fitGraph(hero, "avatar.glb")).rejects.toThrow("its file's bytes");
    await expect(fitGraph(hero, { ...avatar(), joints: [], skins: [] })).rejects.toThrow("has no skeleton");
  });
});

test("a referenced graph's joints and clips follow too", async () => {
  const nodes = {
    walk: motion("Walk"),
    sprint: motion("Sprint"),
    mix: {
      type: "blend-two",
      attributes: { mask: { head: 1 } },
      inputs: { pose1: "walk.pose", pose2: "sprint.pose", weight: 1 },
    },
  };
  const inner = tree(nodes, "mix", { clips: { Sprint: { animation: "Run" } } });
  const outer = tree({ part: { type: "reference", attributes: { animGraph: "parts/inner.json" } } }, "part");
  const hero = await loadGraph(outer, { files: { "mannequin.glb": bytes, "parts/inner.json": inner } });
  const { graph, warnings } = await fitGraph(hero, avatar(2));
  expect(warnings.filter(({ code }) => code !== "no-root-motion")).toEqual([]);
  expectScaledCopy(play(graph), play(hero.graph), 2);
});

test("Ground Legs' body and legs follow", async () => {
  const legs = ["L", "R"].map((side) => ({ top: `thigh.${side}`, foot: `foot.${side}`, toe: `toe.${side}` }));
  const paws = { type: "ground-legs", attributes: { body: "hips", legs }, inputs: { pose: "idle.pose" } };
  const hero = await loadGraph(tree({ idle: motion("Idle"), paws }, "paws"), { character: bytes });
  const { graph, warnings } = await fitGraph(hero, avatar(2));
  expect(warnings).toEqual([]);
  const heightsOn = (height) => {
    const fitted = graph.createInstance();
    fitted.ground = groundOf({ height });
    return ["rig:foot.L", "rig:foot.R"].map((foot) => positionOf(fitted, foot)[1]);
  };
  const [left, right] = heightsOn(() => 0);
  expectNear(
    heightsOn((x) => (x > 0 ? 0.2 : -0.2)),
    [left + 0.2, right - 0.2],
    1e-3,
  );
});

test("springs on a tail that the body lacks do nothing, and are named", async () => {
  const character = "public/samples/mannequin-tailed.glb";
  const { joints } = await readGltf(readFileSync(character));
  const tail = joints.find(({ name }) => /tail/i.test(name)).name;
  const springs = { type: "simulated-object", attributes: { chains: [{ root: tail }] }, inputs: { pose: "idle.pose" } };
  const hero = await loadGraph(tree({ idle: motion("Idle"), springs }, "springs"), { character });
  const { graph, warnings } = await fitGraph(hero, avatar());
  expect(warnings).toMatchObject([{ severity: "warning", message: expect.stringContaining(tail) }]);
  const plain = await loadGraph(tree({ idle: motion("Idle") }, "idle"), { character: bytes });
  expectScaledCopy(play(graph), play(plain.graph), 1);
});

test("a body with no toes and a shorter spine still plants its feet and turns its chest", async () => {
  const body = avatar();
  const isGone = (name) => /toe|chest/.test(name) && !/upper/i.test(name);
  // A joint that is gone hands its offset and its children to its parent.
  const kept = body.joints.filter(({ name }) => !isGone(name));
  const joints = kept.map((joint) => {
    const parent = body.joints[joint.parent];
    if (!parent || !isGone(parent.name)) return { ...joint, parent: kept.indexOf(parent) };
    const t = joint.bind.t.map((part, axis) => part + parent.bind.t[axis]);
    return { ...joint, parent: kept.indexOf(body.joints[parent.parent]), bind: { ...joint.bind, t } };
  });
  expect(joints.length).toBe(body.joints.length - 3);
  for (const name of ["stairs", "look-at"]) {
    expect((await fitGraph(await sample(name), { ...body, joints, skins: [] })).warnings).toEqual([]);
  }
});

test("a document's Foot Lock follows its joints to another character", async () => {
  const footLock = { leftFoot: "foot.L", leftToe: "toe.L", rightFoot: "foot.R", rightToe: "toe.R", hip: "hips" };
  const url = "public/samples/third-person.animgraph.json";
  const loaded = await loadGraph({ ...JSON.parse(readFileSync(url, "utf8")), footLock }, { url });
  const { graph } = await fitGraph(loaded, avatar(2));
  const { attributes } = graph.program.registry.documents[0].footLock;
  for (const [key, joint] of Object.entries(footLock)) expect(attributes[key]).toBe(`rig:${joint}`);
});

describe("what is baked into a clip is baked again for the body", () => {
  const walk = { animation: "Walk" };
  const cases = {
    "a trim and a closed loop": { clip: { ...walk, trim: { start: 0.2, end: 0.7 }, closeLoop: true } },
    "a velocity and a turn rate": { clip: { ...walk, velocity: [0.5, 0, 1], turnRate: 90 } },
    "a velocity in place": { clip: { animation: "Idle", velocity: [0.5, 0, 1], turnRate: -40 } },
    "a captured height": { clip: { animation: "Jump", captureHeight: true }, joint: "hips" },
    "a mirror": { clip: walk, attributes: { mirror: true } },
    "root motion that stays in the pose": { clip: walk, attributes: { motionExtraction: false } },
    "a difference from a clip that is played": { layer: { animation: "Wave", additive: { clip: "base", time: 0.4 } } },
    "a difference from one that is not": { layer: { animation: "Wave", additive: { clip: "Run", time: 0.3 } } },
    "a difference from the bind pose": { layer: { animation: "Wave", additive: "bind" } },
  };

  function documentFor({ clip = walk, layer, attributes, joint = "root" }) {
    const nodes = layer
      ? {
          base: motion("base"),
          layer: motion("layer"),
          out: { type: "blend-two-additive", inputs: { pose1: "base.pose", pose2: "layer.pose", weight: 1 } },
        }
      : { out: motion("base", attributes) };
    const mirror = { joints: Object.fromEntries(guessMirrorPairs(mannequin)) };
    const rootMotion = { joint, yaw: joint === "root" };
    return documentOf(nodes, {
      character: "m.glb",
      clips: { base: clip, ...(layer && { layer }) },
      rootMotion,
      mirror,
    });
  }

  test.each(Object.entries(cases))("%s, packed or not", async (_name, settings) => {
    const document = documentFor(settings);
    const packed = packClips(document, mannequin, { clipsFile: "m.clips", error: 0.1 });
    const files = { "m.glb": bytes, "m.clips": packed.bytes };
    const loaded = [await loadGraph(document, { files }), await loadGraph(packed.document, { files })];
    for (const each of loaded) {
      // The same body at twice the size does what the original does, at twice the size.
      const { graph } = await fitGraph(each, avatar(2));
      expect(Math.max(...gapsBetween([loaded[0].graph, graph], { frames: 90, size: 2 }))).toBeLessThan(1);
    }
  });
});

test("a graph's ragdoll is fitted again, to the new body's joints and size", async () => {
  const ragdoll = { bodies: { hips: { radius: 0.1 } } };
  const nodes = { out: { type: "activate-ragdoll-joints" } };
  const loaded = await loadGraph(documentOf(nodes, { ragdoll }), { character: bytes });
  const bodiesOf = async (size) => {
    const { graph, warnings } = await fitGraph(loaded, avatar(size));
    expect(warnings).toEqual([]);
    return ragdollIn(graph.program.registry.world).bodies;
  };
  const [small, large] = [await bodiesOf(1), await bodiesOf(2)];
  expect(large.map(({ name }) => name)).toContain("rig:shin.L");
  expect(large.map(({ radius }) => radius)).toEqual(small.map(({ radius }) => expect.closeTo(2 * radius, 2)));
});
