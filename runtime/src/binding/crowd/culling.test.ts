import { readFileSync } from "node:fs";
import { compile } from "@animgraph/runtime";
import { controllers } from "@animgraph/runtime/controllers";
import { readGltf } from "@animgraph/runtime/gltf";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { PointLight } from "@babylonjs/core/Lights/pointLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { MirrorTexture } from "@babylonjs/core/Materials/Textures/mirrorTexture.js";
import { Plane } from "@babylonjs/core/Maths/math.plane.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test, vi } from "vitest";
import { node, vectorParameter } from "../../testing/controllers.ts";
import { documentOf, motion } from "../../testing/graphs.ts";
import { crowdEngines } from "../testing/crowds.ts";
import { buildPorter } from "../testing/porter.ts";
import { millimetresApart } from "../testing/vertices.ts";

const porter = await buildPorter();
const mannequin = readFileSync("public/samples/mannequin.glb");
const graphOf = async (bytes, nodes, settings = {}) =>
  compile(documentOf(nodes, settings), await readGltf(bytes), { nodes: controllers });
const moving = await graphOf(porter, { out: motion("Move") }, { rootMotion: { joint: "root" } });

/** The camera is at the origin and looks along +Z, with its sides at 45°. */
async function setUp(engine, places, { bytes = porter, graph = moving, detail = {} } = {}) {
  const model = await engine.load(bytes);
  const crowd = model.create(graph, { capacity: places.length, detail });
  for (const [index, place] of places.entries()) {
    const member = Object.assign(crowd.add(), { travels: false });
    member.position.set(...place);
    member.instance.update(0.1 * index);
  }
  return {
    crowd,
    camera: model.makeCamera(),
    makeCamera: model.makeCamera,
    drawnCount: () => engine.countOf(crowd.meshes[0]),
    drawn: (slot) => crowd.meshes.map((mesh) => engine.drawn(mesh, slot)),
  };
}

describe.each(crowdEngines)("$name", (engine) => {
  const places = [
    [0, 0, -400],
    [0, 0, 400],
  ];

  test("a member off screen is neither posed nor drawn, and comes into view in its current pose", async () => {
    const [culled, whole] = [await setUp(engine, places), await setUp(engine, places)];
    const update = (dt) => [culled.crowd.update(dt, culled.camera), whole.crowd.update(dt)];
    update(0.1);
    expect([culled.crowd.posedCount, culled.drawnCount()]).toEqual([1, 1]);
    expect(millimetresApart(culled.drawn(0), whole.drawn(1))).toBe(0);
    // At this distance it is due in one update of eight, and must not wait for its turn.
    for (const updatesAway of [1, 1, 2, 3]) {
      culled.camera.position.z = 0;
      for (let frame = 0; frame < updatesAway; frame++) update(0.04);
      expect(culled.drawnCount()).toBe(1);
      culled.camera.position.z = -800;
      update(0.04);
      expect([culled.drawnCount(), millimetresApart(culled.drawn(0), whole.drawn(0))]).toEqual([2, 0]);
    }
  });

  test("a second camera sees the members that the first does not, and none that has left", async () => {
    const three = [...places, [1, 0, -400]];
    const [culled, whole] = [await setUp(engine, three), await setUp(engine, three)];
    culled.crowd.update(0.3, culled.camera);
    whole.crowd.update(0.3);
    engine.drawWith(culled.crowd, culled.camera);
    expect(culled.drawnCount()).toBe(1);
    culled.crowd.remove(culled.crowd.members[0]);
    const second = culled.makeCamera();
    second.position.z = -800;
    engine.drawWith(culled.crowd, second);
    expect(culled.drawnCount()).toBe(2);
    expect(millimetresApart(culled.drawn(1), whole.drawn(2))).toBe(0);
  });

  test.each([
    ["a giant", mannequin, "Run", 40],
    ["a mouse", mannequin, "Run", 0.02],
    ["a model with props, which leaves its place", porter, "Move", 1],
  ])("%s is drawn while one vertex is in view, and culled a few lengths out", async (_, bytes, clip, scale) => {
    const graph = await graphOf(bytes, { out: motion(clip) }, { scale });
    const { crowd, camera, drawn, drawnCount } = await setUp(engine, [[0, 0, 0]], { bytes, graph });
    const [member] = crowd.members;
    const isDrawnAt = (x, y, z) => (member.position.set(x, y, z), crowd.update(0, camera), drawnCount() === 1);
    // It is off screen while it moves, so it is not its poses that the bounds have learnt from.
    isDrawnAt(0, 0, -1e6);
    crowd.update(0.6, camera);
    const twin = await setUp(engine, [[0, 0, 0]], { bytes, graph });
    twin.crowd.update(0.6);
    const vertices = twin.drawn(0).flat();
    for (const side of [1, -1]) {
      const inward = ([x, , z]) => z + side * x;
      const [x, y, z] = vertices.reduce((best, each) => (inward(each) > inward(best) ? each : best));
      expect(isDrawnAt(engine.xSign * (-x - side * 9.99 * scale), -y, 10 * scale - z)).toBe(true);
    }
    expect(drawn(0)).toHaveLength(crowd.meshes.length);
    expect(isDrawnAt(20 * scale, 0, 10 * scale)).toBe(false);
  });

  test("the bounds grow to hold a body that a controller has carried away", async () => {
    const nodes = {
      move: motion("Move"),
      out: node("set-transform", { node: "hips" }, { pose: "move.pose", translation: "p.goal" }),
    };
    const graph = await graphOf(porter, nodes, { parameters: { goal: vectorParameter([0, 0, 50]) } });
    const { crowd, camera, drawnCount } = await setUp(engine, [[0, 0, 5]], { graph });
    crowd.update(0, camera);
    crowd.members[0].position.z = -40;
    crowd.update(0, camera);
    expect(drawnCount()).toBe(1);
  });
});

describe.each(crowdEngines.slice(0, 2))("$name", (engine) => {
  test.each([
    ["the sun", (scene) => new DirectionalLight("sun", new Vector3(1, -0.1, 0), scene)],
    ["a lamp", (scene) => new PointLight("lamp", new Vector3(-60, 6, 10), scene)],
  ])("of those off screen, only the member between %s and the view is drawn", async (_, makeLight) => {
    const places = [
      [-30, 3, 10],
      [30, -3, 10],
      [-30, 3, -10],
      [-30, -40, 10],
    ];
    const { crowd, camera, drawn, drawnCount } = await setUp(engine, places, { detail: { radius: 1 } });
    const light = makeLight(camera.getScene());
    crowd.update(0, camera);
    expect(drawnCount()).toBe(0);
    new ShadowGenerator(16, light).addShadowCaster(crowd.meshes[0]);
    crowd.update(0, camera);
    expect(drawnCount()).toBe(1);
    expect(drawn(0)[0][0].map((part) => Math.round(part / 10))).toEqual([-3 * engine.xSign, 0, 1]);
  });

  test("a mirror draws the member behind the camera", async () => {
    const { crowd, camera, drawnCount } = await setUp(engine, [[0, 0, -20]]);
    const scene = camera.getScene();
    const mirror = new MirrorTexture("mirror", 16, scene);
    Object.assign(mirror, { mirrorPlane: new Plane(0, 0, 1, -5), renderList: [...crowd.meshes] });
    crowd.update(0, camera);
    scene.render();
    expect(drawnCount()).toBe(0);
    scene.customRenderTargets.push(mirror);
    await scene.whenReadyAsync(true);
    scene.render();
    expect(drawnCount()).toBe(1);
  });
});

test.each(crowdEngines.slice(1))("$name uploads the rows that were posed, and no others", async (engine) => {
  const depths = [5, 5, -50, 500, 5, -50];
  const places = depths.map((z) => [0, 0, z]);
  const { crowd, camera } = await setUp(engine, places, { detail: { longestInterval: 4 } });
  const onRows = vi.fn<(first: number, count: number) => void>();
  const draw = engine.watchUploads(crowd, camera, onRows);
  const frames = Array.from({ length: 5 }, () => {
    onRows.mockClear();
    crowd.update(0.1, camera);
    draw();
    return onRows.mock.calls.map(([first, count]) => `${first}+${count}`).join(" ");
  });
  expect(frames[0]).toBe("0+2 3+2");
  expect(frames.slice(1).sort()).toEqual(["0+2 3+2", "0+2 4+1", "0+2 4+1", "0+2 4+1"]);
});
