import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compileTolerant, inspectBlendSpace, packClips } from "../authoring.ts";
import { controllers } from "../controllers.ts";
import { readGltfWithBounds } from "../gltf/index.ts";
import { lastPreparedClip } from "../graph/compile/prepare-clip.ts";
import { hashOf } from "../graph/instance/hash.ts";
import { compile } from "../index.ts";
import { compileLinked, loadGraph, readPackedClips } from "../load/index.ts";
import { documentOf, expectNear, motion, run, tree } from "../testing/graphs.ts";
import { dialClip, dialRig, makeRig } from "../testing/rigs.ts";
import { odd, worstOver } from "./testing/packing.ts";

const node = (type, attributes, inputs) => ({ type, attributes, inputs });

/** A character of the graph as it is, and one of the graph packed. */
function both(document, rig, options = {}) {
  const packed = packClips(document, rig, { clipsFile: "hero.clips", ...options });
  const [stored, graphs] = JSON.parse(JSON.stringify([packed.document, packed.graphs]));
  const shipped = compileLinked(stored, readPackedClips(packed.bytes, rig), { graphs, nodes: controllers });
  const heroes = [compileLinked(document, rig, { ...options, nodes: controllers }), shipped].map((graph) =>
    graph.createInstance(),
  );
  return { packed, heroes };
}

const mannequin = await readGltfWithBounds(readFileSync("public/samples/mannequin.glb"));
const rootMotion = { joint: "root" };

describe("the mannequin", () => {
  test.each([5, 1, 0.1])("stays within %f mm, on and between keys, and within what packing reports", (error) => {
    for (const clip of ["Run", "Wave"]) {
      const { packed, heroes } = both(documentOf({ out: motion(clip) }, { rootMotion }), mannequin, { error });
      const worst = worstOver(heroes, 2);
      expect(worst).toBeLessThanOrEqual(error);
      expect(worst).toBeGreaterThan(error / 20);
      expect(packed.clips).toMatchObject([{ name: clip }]);
      expect(worst).toBeLessThan(1.03 * packed.clips[0].error);
    }
  });

  test("is held to the error in metres, whatever its scale", () => {
    const { heroes } = both(documentOf({ out: motion("Run") }, { scale: 4 }), mannequin);
    expect(worstOver(heroes, 1)).toBeLessThanOrEqual(1);
  });

  test.each(["root", "hips"])("does not drift in a thousand laps, with root motion from its %s", (joint) => {
    const clips = { Run: { turnRate: 7, velocity: [0.3, 0, 0] } };
    const { heroes } = both(documentOf({ out: motion("Run") }, { rootMotion: { joint }, clips }), mannequin);
    const lap = mannequin.animations.find(({ name }) => name === "Run").duration;
    const [own, packed] = heroes.map((hero) => run(hero, 1000 * lap, lap / 3.7));
    expectNear([...packed.t, ...packed.r], [...own.t, ...own.r], 1e-4);
    expect(Math.hypot(...own.t)).toBeGreaterThan(1);
  });

  test("has trims, closed loops, additives and retargeting baked, and needs no other file", () => {
    const clips = {
      Part: {
        animation: "Walk",
        file: "other.glb",
        skeleton: "other",
        trim: { start: 0.2, end: 0.9 },
        closeLoop: true,
      },
      Lean: { animation: "Wave", additive: { clip: "CrouchWalk", time: 0.3 } },
    };
    const out = node("blend-two-additive", { rotationSpace: "model" }, { pose1: "a.pose", pose2: "b.pose", weight: 1 });
    const skeletons = { other: { hips: "hips", feet: ["foot.L", "foot.R"] } };
    const document = documentOf({ a: motion("Part"), b: motion("Lean"), out }, { rootMotion, clips, skeletons });
    const { packed, heroes } = both(document, mannequin, { files: { "other.glb": { ...mannequin } } });
    // Two clips' errors add up.
    expect(worstOver(heroes, 2)).toBeLessThan(2);
    expect(packed.clips.map(({ name }) => name)).toEqual(["Lean", "Part"]);
    expect(JSON.stringify(packed.document)).not.toMatch(/other|CrouchWalk|trim/);
  });

  test("loads by loadGraph, whose snapshots fit no other packing", async () => {
    const load = async (error) => {
      const { packed } = both(documentOf({ out: motion("Run") }), mannequin, { error });
      const options = { character: "public/samples/mannequin.glb", files: { "hero.clips": packed.bytes } };
      return (await loadGraph(packed.document, options)).graph.createInstance();
    };
    const [hero, twin, finer] = await Promise.all([1, 1, 0.5].map(load));
    hero.update(0.3);
    twin.restore(hero.snapshot());
    expect(twin.localPose()).toEqual(hero.localPose());
    expect(() => finer.restore(hero.snapshot())).toThrow("another graph");
  });
});

const rig = dialRig({
  walk: dialClip(1, { travel: 1.5 }),
  run: dialClip(0.5, { mark: 1, travel: 2 }),
  heavy: dialClip(2, { mark: 2, travel: 1 }),
  spare: dialClip(3, { mark: 3 }),
});

describe("a clip in memory", () => {
  const FRAMES = 241;
  const rigWith = (at, span = 2) => {
    const keys = Array.from({ length: FRAMES }, (_, key) => [key / 120, at(key / 120)]);
    return makeRig({ root: {}, top: { parent: "root", t: [0, span, 0] } }, { move: { "root.t": keys } });
  };
  const document = documentOf({ out: motion("move") });
  function packedBytes(character) {
    const { heroes } = both(document, character);
    expect(worstOver(heroes, 1.9, 1 / 331)).toBeLessThanOrEqual(1);
    return lastPreparedClip.get(heroes[1].graph.program.registry.world).player.baked.block.bytes;
  }
  const shake = (time) => 0.1 * Math.sin(150 * time);

  test("has no room for the parts of a vector that stand still", () => {
    const one = packedBytes(rigWith((time) => [shake(time), 0.5, -0.25]));
    const three = packedBytes(rigWith((time) => [shake(time), shake(time), shake(time)]));
    // A part takes 16 bytes in each frame, and a block is rounded to 64.
    expect(Math.abs(three - one - 2 * 16 * FRAMES)).toBeLessThan(64 + 16);
  });

  test("has only the frames that the error needs", () => {
    // A chord of h seconds misses this curve by 0.1 h² / 8 m, so an eighth of a second is close enough.
    expect(packedBytes(rigWith((time) => [0.1 * Math.sin(time), 0, 0]))).toBeLessThan(16 * (FRAMES / 4));
    // One key that stands out by 2 mm needs them all.
    expect(packedBytes(rigWith((time) => [time + (time === 7 / 120 ? 0.002 : 0), 0, 0]))).toBeGreaterThan(16 * FRAMES);
  });

  test.each([
    [3, 1],
    [1.75 * 0.75, 0.75],
    [0.1, 0.5],
  ])("of a character of %f m is held to %f of the error", (span, share) => {
    const character = rigWith((time) => [shake(time), 0, 0], span);
    const worst = worstOver(both(document, character).heroes, 1.9, 1 / 120);
    expect(worst).toBeLessThanOrEqual(share);
    expect(worst).toBeGreaterThan(0.7 * share);
  });
});

test("steps, cubics, whole turns, scales and morphs come through", () => {
  const { heroes } = both(documentOf({ out: motion("all") }), odd);
  expect(worstOver(heroes, 0.9, 0.01)).toBeLessThanOrEqual(1);
  expectNear(heroes[1].morphWeights(), [0.1 + 0.8 * 0.9], 0.001);
  expect(heroes[1].graph.program.drivenMorphs).toEqual(new Set([0]));
});

test("events, markers, curves and measured positions are as they were, to the bit", () => {
  const timeline = {
    events: [{ name: "step", time: 0.3, end: 0.45, payload: 7 }],
    markers: [{ name: "left", time: 0.1 }],
  };
  const clips = {
    walk: { ...timeline, curves: { grip: [{ time: 0, value: 2 }] } },
    run: timeline,
    spare: { curves: { unplayed: [{ time: 0, value: 1 }] } },
  };
  const line = [{ clip: "walk" }, { clip: "run" }];
  const out = node("blend-space-1d", { clips: line, evaluator: "move-speed", syncMode: "event-track" }, { x: 2 });
  const { heroes } = both(documentOf({ out }, { clips, rootMotion }), rig);
  const [own, packed] = heroes.map((hero) => [
    run(hero, 3).events,
    hero.curve("grip"),
    hero.curve("unplayed"),
    inspectBlendSpace(hero.graph, "out"),
  ]);
  expect(packed).toEqual(own);
  expect(own[0].length).toBeGreaterThan(4);
});

test.each([
  ["a", "z"],
  ["z", "a"],
])("a clip that plays in the node %s keeps its keys, though the unwired %s has it too", (wired, unwired) => {
  const out = node("blend-two", {}, { pose1: `${wired}.pose` });
  const { packed, heroes } = both(documentOf({ [wired]: motion("walk"), [unwired]: motion("walk"), out }), rig);
  expect(packed.clips).toMatchObject([{ name: "walk" }]);
  expect(worstOver(heroes, 0.4)).toBeLessThan(1);
});

test("it keeps what sets and references play, in each way that they play it, and nothing else", () => {
  const graphs = {
    "parts/inner.json": documentOf(
      { out: motion("stroll", { motionExtraction: false }) },
      { clips: { stroll: { animation: "run" } } },
    ),
  };
  const nodes = {
    a: motion("walk"),
    b: node("reference", { animGraph: "parts/inner.json" }),
    unwired: tree({ out: motion("spare") }),
    out: node("blend-two", {}, { pose1: "a.pose", pose2: "b.pose", weight: 0.5 }),
  };
  const clipSets = { armed: { walk: "heavy", stroll: "heavy", run: "spare" } };
  const { packed, heroes } = both(documentOf(nodes, { rootMotion, clipSets }), rig, { graphs });
  expect(packed.clips.map(({ name }) => name).sort()).toEqual(["heavy", "stroll", "walk"]);
  expect(worstOver(heroes, 0.4)).toBeLessThan(1);
  for (const hero of heroes) hero.useClipSet("armed");
  expect(worstOver(heroes, 1)).toBeLessThan(1);
});

describe("a refusal names its cause", () => {
  const document = documentOf({ out: motion("walk") }, { rootMotion });
  const { bytes, document: packed } = packClips(document, rig, { clipsFile: "hero.clips" });
  const changed = (change) => {
    const copy = bytes.slice();
    const view = new DataView(copy.buffer);
    change(view);
    return copy;
  };

  test.each([
    ["another file", () => new TextEncoder().encode("<!doctype html>"), "holds no packed clips"],
    ["an empty one", () => new Uint8Array(0), "holds no packed clips"],
    ["a truncated one", () => bytes.subarray(0, -1), "cut short"],
    ["half a header", () => bytes.subarray(0, 9), "cut short"],
    ["a damaged one", () => changed((view) => view.setUint8(bytes.length - 2, ~bytes.at(-2))), "are damaged"],
    ["a newer one", () => changed((view) => view.setUint32(4, 2, true)), "newer release, in version 2"],
  ])("for %s", (_, make, message) => {
    expect(() => readPackedClips(make(), rig)).toThrow(message);
  });

  test("for another character", () => {
    expect(() => readPackedClips(bytes, mannequin)).toThrow("a character with other joints");
  });

  test("for a small file that asks for more than the limit", () => {
    const index = new TextEncoder().encode(JSON.stringify([["walk", 1, [0, 0, 2 ** 30]]]));
    const file = Uint8Array.of(...bytes.subarray(0, 24), ...index);
    const view = new DataView(file.buffer);
    view.setUint32(8, file.length, true);
    view.setUint32(20, index.length, true);
    view.setInt32(12, hashOf(file.subarray(16)), true);
    expect(() => readPackedClips(file, rig)).toThrow("past the limit of 1,024 MB");
  });

  test("for a packed graph that was edited, compiled without its clips, or packed again", () => {
    const withClips = readPackedClips(bytes, rig);
    const edited = { ...packed, root: tree({ out: motion("walk", { motionExtraction: false }) }) };
    expect(() => compile(edited, withClips)).toThrow('"walk" was packed with other settings');
    expect(compileTolerant(packed, rig).diagnostics).toMatchObject([{ path: ["packedClips"] }]);
    expect(() => packClips(packed, withClips, { clipsFile: "again" })).toThrow("packed already");
  });

  test("for an error out of range, and a graph with errors", () => {
    for (const error of [0, Number.NaN, 101])
      expect(() => packClips(document, rig, { clipsFile: "x", error })).toThrow("from 0.01 to 100");
    expect(() => packClips(documentOf({ out: motion("wlak") }), rig, { clipsFile: "x" })).toThrow('"wlak"');
  });
});
