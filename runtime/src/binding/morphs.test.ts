import { readFileSync } from "node:fs";
import { compile } from "@animgraph/runtime";
import { bindModel } from "@animgraph/runtime/babylon";
import { readGltf } from "@animgraph/runtime/gltf";
import { compileLinked } from "@animgraph/runtime/load";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, test } from "vitest";
import { documentOf, expectNear, motion, tree } from "../testing/graphs.ts";
import { engines, loadInBabylon, skinEngines } from "./testing/engines.ts";

// One mesh has smile, blink, jawOpen and browUp. Fall keys all four, and holds the first two at 0. Walk keys none.
const bytes = readFileSync("public/samples/mannequin.glb");
const rig = await readGltf(bytes);
const FALL = [0.4, 1];
const graphOf = (nodes) => compile(documentOf(nodes), rig);

/** Reads and writes the face as a game would. */
function faceOf(root) {
  let influences;
  root.traverse?.((node) => (influences ??= node.morphTargetInfluences));
  if (influences) return { read: () => [...influences], set: (morph, weight) => (influences[morph] = weight) };
  const manager = root.getChildMeshes().find((mesh) => mesh.morphTargetManager).morphTargetManager;
  return {
    read: () => [0, 1, 2, 3].map((morph) => manager.getTarget(morph).influence),
    set: (morph, weight) => (manager.getTarget(morph).influence = weight),
  };
}

describe.each([engines[0], engines[6], skinEngines[1], skinEngines[2]])("$name", (engine) => {
  async function setUp(graph) {
    const model = await engine.load(bytes);
    const [face, hero] = [faceOf(model.root), graph.createInstance()];
    for (const morph of [0, 1, 2, 3]) face.set(morph, 0.75);
    const binding = model.bind(hero);
    return { face, hero, posed: () => (binding.applyPose(), face.read()) };
  }

  test("what the game set survives, beside the morphs that a clip animates", async () => {
    const { posed } = await setUp(graphOf({ out: motion("Fall") }));
    expectNear(posed(), [0.75, 0.75, ...FALL]);
  });

  test("nodes that cannot run take no morph, and referenced graphs and Morph Target nodes do", async () => {
    const set = (morphTarget, inputs) => ({ type: "morph-target", attributes: { morphTarget }, inputs });
    const nodes = {
      spare: motion("Wave"),
      spareTree: tree({ out: motion("Idle") }),
      other: { type: "reference", attributes: { animGraph: "other.json" } },
      idle: set("blink", { pose: "other.pose" }),
      out: set("smile", { pose: "idle.pose", morphWeight: 0 }),
    };
    const graphs = { "other.json": documentOf({ out: motion("Fall") }) };
    const { posed } = await setUp(compileLinked(documentOf(nodes), rig, { graphs }));
    expectNear(posed(), [0, 0.75, ...FALL]);
  });

  test("a swap gives back the morphs that the new graph does not drive, once", async () => {
    const { face, hero, posed } = await setUp(graphOf({ out: motion("Fall") }));
    posed();
    hero.swap(graphOf({ out: motion("Walk") }));
    face.set(3, 0.5);
    expectNear(posed(), [0.75, 0.75, 0, 0.5]);
    face.set(2, 0.25);
    expectNear(posed(), [0.75, 0.75, 0.25, 0.5]);
    hero.swap(graphOf({ out: motion("Fall") }));
    expectNear(posed(), [0.75, 0.75, ...FALL]);
  });
});

test("a morph is not left where one of Babylon.js's own animations had it", async () => {
  const model = await loadInBabylon(bytes);
  model.addAllToScene();
  model.scene.activeCamera = new FreeCamera("camera", Vector3.Zero(), model.scene);
  for (const clip of model.animationGroups) clip.stop();
  model.animationGroups.find(({ name }) => name === "Fall").start(true);
  model.scene.render();
  const face = faceOf(model.meshes[0]);
  expectNear(face.read(), [0, 0, ...FALL]);
  bindModel(graphOf({ out: motion("Walk") }).createInstance(), model).applyPose();
  expectNear(face.read(), [0, 0, 0, 0]);
});
