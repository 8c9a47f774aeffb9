import { readFileSync } from "node:fs";
import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { describe, expect, test } from "vitest";
import { ModelFile, turn } from "../gltf/testing/model-file.ts";
import { documentOf, motion } from "../testing/graphs.ts";
import { engines, skinEngines } from "./testing/engines.ts";
import { buildPuppet } from "./testing/puppet.ts";

const puppet = await buildPuppet();
const rig = await readGltf(puppet);
const ROOT_MOTIONS = { rootMotion: { joint: "root" } };
const graphOf = (settings = {}, from = rig) =>
  compile(documentOf({ out: motion("Move", { loop: false }) }, settings), from);
const near = (values) => values.map((value) => expect.closeTo(value, 4));

// Half-way through "Move", the root is at z = 1 and turned 45°, and the arm is at (0.5, 1.5, 0) from it.
const ARM = "part#0";
const [X, Y, Z] = [0.5 * Math.SQRT1_2, 1.5, 1 - 0.5 * Math.SQRT1_2];

/** A file whose nodes rest at the origin, and whose clip "Move" lifts each node of `lifted` by its index in a second. */
function liftingFile(nodes, lifted, rest = { scenes: [{ nodes: [0] }] }) {
  const lift = (node) => ({ node, path: "translation", times: [0, 1], values: [0, 0, 0, 0, node, 0] });
  return new ModelFile(nodes, { scene: 0, ...rest }).clip("Move", lifted.map(lift));
}

describe.each([...engines, ...skinEngines])("$name", (engine) => {
  async function setUp(settings = {}) {
    const model = await engine.load(puppet);
    const instance = graphOf(settings).createInstance();
    return { model, instance, binding: model.bind(instance) };
  }

  function playHalf({ instance, binding }) {
    for (let step = 0; step < 10; step++) {
      instance.update(0.05);
      binding.applyRootMotion();
    }
    binding.applyPose();
    return { arm: engine.position(binding.joint(ARM)), root: engine.position(binding.root) };
  }

  async function heightsAfterLift(file) {
    const bytes = file.glb();
    const instance = graphOf({}, await readGltf(bytes)).createInstance();
    const binding = (await engine.load(bytes)).bind(instance);
    instance.update(1);
    binding.applyPose();
    const heightOf = (node) => node && Math.round(engine.position(node)[1]);
    return {
      binding,
      heights: Object.fromEntries(
        instance.graph.rig.joints.map(({ name }, at) => [name, heightOf(binding.joints[at])]),
      ),
    };
  }

  test("a joint goes where the animation takes it, with root motion or without", async () => {
    expect(playHalf(await setUp())).toEqual({ arm: near([X, Y, Z]), root: near([0, 0, 0]) });
    expect(playHalf(await setUp(ROOT_MOTIONS))).toEqual({ arm: near([X, Y, Z]), root: near([0, 0, 1]) });
  });

  test("I3: of two nodes named Hand only the animated one moves, and names with : and . are found", async () => {
    const nodes = [
      { name: "mixamorig:Hips", children: [1, 2, 3] },
      { name: "Hand" },
      { name: "Hand" },
      { name: "foot.L" },
    ];
    const file = liftingFile(nodes, [2, 3], { scenes: [{ nodes: [0] }], skins: [{ joints: [0, 1, 2, 3] }] });
    const { binding, heights } = await heightsAfterLift(file);
    expect(heights).toEqual({ "mixamorig:Hips": 0, "Hand#1": 0, "Hand#2": 2, "foot.L": 3 });
    expect(engine.position(binding.joint("foot.L"))).toEqual(near([0, 3, 0]));
    expect(() => binding.joint("Hand")).toThrow('no joint "Hand". Did you mean "Hand#1"?');
    expect(() => binding.joint("footL")).toThrow('Did you mean "foot.L"?');
  });

  test.each([
    ["a node in no scene", [{ nodes: [0] }]],
    ["a second scene", [{ nodes: [0] }, { nodes: [7, 0] }]],
  ])("nameless nodes are told apart among shared meshes, primitives and %s", async (_, scenes) => {
    const nodes = [
      { mesh: 1, children: [1, 2, 3, 4, 5] },
      { mesh: 0 },
      { mesh: 0, children: [6] },
      {},
      { mesh: 1 },
      { mesh: 1 },
      {},
      {},
    ];
    const file = liftingFile(nodes, [1, 2, 3, 5, 6, 7], { scenes });
    const primitive = { attributes: { POSITION: file.accessor([0, 0, 0, 1, 0, 0, 0, 1, 0], "VEC3") } };
    Object.assign(file.json.accessors.at(-1), { min: [0, 0, 0], max: [1, 1, 0] });
    file.json.meshes = [{ primitives: [primitive] }, { primitives: [primitive, primitive] }];
    const { binding, heights } = await heightsAfterLift(file);
    expect(heights).toEqual({ "#0": 0, "#1": 1, "#2": 2, "#3": 3, "#5": 5, "#6": 2 + 6, "#7": undefined });
    const childrenOf = (name) => (binding.joint(name).children ?? binding.joint(name).getChildren()).length;
    expect(["#1", "#2", "#3", "#5"].map(childrenOf)).toEqual([0, 1, 0, 2]);
    expect(() => binding.joint("#7")).toThrow("not in this model");
  });

  test.each([{}, ROOT_MOTIONS])("scale and facing correct the joints and the skin, with %j", async (extra) => {
    const played = await setUp({ scale: 2, facing: "+x", ...extra });
    // The turn that takes +X to +Z takes +Z to -X. Each skinned primitive's first vertex is at the root joint.
    expect(playHalf(played).arm).toEqual(near([-2 * Z, 2 * Y, 2 * X]));
    expect(engine.skinnedVertices(played.binding.root)).toEqual(Array(3).fill(near([-2, 0, 0])));
  });

  test("up stands the model upright", async () => {
    expect(playHalf(await setUp({ up: "+z" })).arm).toEqual(near([X, Z, -Y]));
  });

  test("a character that the game has moved and enlarged travels from there, and as much further", async () => {
    const played = await setUp(ROOT_MOTIONS);
    const { root } = played.binding;
    root.position.y = 5;
    for (const axis of ["x", "y", "z"]) (root.scaling ?? root.scale)[axis] *= 3;
    expect(playHalf(played).root).toEqual(near([0, 5, 3]));
  });

  test("readRootMotion moves nothing, and tells in world space what applyRootMotion then does", async () => {
    const { instance, binding } = await setUp(ROOT_MOTIONS);
    engine.mount(binding.root, { t: [1, 2, 3], r: turn(70, [1, 2, 3]), s: 2 });
    const point = engine.attach(binding.root, [1, 1, 1]);
    for (const seconds of [0.3, 0.4]) {
      instance.update(seconds);
      const before = engine.position(point);
      const step = binding.readRootMotion();
      expect(step.translation.length()).toBeCloseTo(2 * 2 * seconds, 4);
      expect(engine.position(point)).toEqual(before);
      const foretold = engine.moved(binding.root, point, step);
      binding.applyRootMotion();
      expect(engine.position(point)).toEqual(near(foretold));
    }
  });

  test("what hangs from a joint follows it, and what hung from the root is not corrected", async () => {
    const model = await engine.load(puppet);
    const camera = engine.attach(model.root, [0, 1, -3]);
    const instance = graphOf({ scale: 2 }).createInstance();
    const binding = model.bind(instance);
    const sword = engine.attach(binding.joint(ARM), [0, 1, 0]);
    playHalf({ instance, binding });
    expect(engine.position(sword)).toEqual(near([2 * X, 2 * (Y + 1), 2 * Z]));
    expect(engine.position(camera)).toEqual(near([0, 1, -3]));
  });

  test("morph weights reach every primitive of the right mesh, skinned or not", async () => {
    const { instance, binding } = await setUp();
    instance.update(0.8);
    binding.applyPose();
    expect(engine.morphs(binding.root).sort()).toEqual(["breathe 0.400", "droop 0.200", "smile 0.800", "smile 0.800"]);
  });

  test("it follows a swap to a graph with a new rig of the same file, and another correction", async () => {
    const played = await setUp();
    played.binding.applyPose();
    played.instance.swap(graphOf({ scale: 2 }, await readGltf(puppet)));
    expect(playHalf(played).arm).toEqual(near([2 * X, 2 * Y, 2 * Z]));
    expect(engine.morphs(played.binding.root)).toContain("smile 0.500");
  });

  test("another file's rig is refused, at binding and after a swap, and the model is not touched", async () => {
    const other = compile(
      documentOf({ out: motion("Walk") }),
      await readGltf(readFileSync("public/samples/mannequin.glb")),
    );
    const model = await engine.load(puppet);
    const before = engine.describe(model.root);
    expect(() => model.bind(other.createInstance())).toThrow(/does not fit the graph's rig: the joint ".+" is node \d/);
    expect(engine.describe(model.root)).toEqual(before);

    const instance = graphOf().createInstance();
    const binding = model.bind(instance);
    instance.swap(other);
    expect(() => binding.applyPose()).toThrow("does not fit");
    instance.swap(graphOf());
    expect(playHalf({ instance, binding }).arm).toEqual(near([X, Y, Z]));
  });

  test("skins are still culled while bound, and disposing leaves the model and the scene as they were", async () => {
    const model = await engine.load(puppet);
    const look = () => [engine.describe(model.root), engine.morphs(model.root), engine.culledSkins(model.root)];
    const before = look();
    expect(engine.culledSkins(model.root)).toBe(3);
    const instance = graphOf({ scale: 2 }).createInstance();
    const binding = model.bind(instance);
    expect(engine.culledSkins(model.root)).toBe(3);
    expect(() => model.bind(instance)).toThrow("bound already");
    playHalf({ instance, binding });
    instance.swap(graphOf({}, await readGltf(puppet)));
    binding.applyPose();
    instance.dispose();
    binding.dispose();
    binding.dispose();
    expect(look()).toEqual(before);
    for (const method of ["applyPose", "applyRootMotion", "readRootMotion"]) {
      expect(() => binding[method]()).toThrow("binding was disposed");
    }
    expect(model.bind(graphOf().createInstance()).joints).toHaveLength(rig.joints.length);
  });
});
