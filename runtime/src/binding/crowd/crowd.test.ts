import { readFileSync } from "node:fs";
import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { describe, expect, test } from "vitest";
import { PLACEMENT } from "../../graph/state/state.ts";
import { PLACEMENT_SIZE } from "../../graph/state/world.ts";
import { documentOf, motion } from "../../testing/graphs.ts";
import { crowdEngines, drawnMember, meshesOf } from "../testing/crowds.ts";
import { buildPorter } from "../testing/porter.ts";
import { compareCrowds, millimetresApart, step } from "../testing/vertices.ts";

const porter = await buildPorter();
const mannequin = readFileSync("public/samples/mannequin.glb");
const graphOf = async (bytes, clip = "Move", settings = {}) =>
  compile(documentOf({ out: motion(clip) }, { rootMotion: { joint: "root" }, ...settings }), await readGltf(bytes));
const graph = await graphOf(porter);
const thirdPerson = compile(
  JSON.parse(readFileSync("public/samples/third-person.animgraph.json", "utf8")),
  await readGltf(mannequin),
);

test.each([
  ["the mannequin", mannequin, "Run", {}],
  ["a model with two skins and rigid parts", porter, "Move", {}],
  ["that model, corrected", porter, "Move", { scale: 0.5, facing: "-x" }],
])("every vertex of %s is where the engine's own skinning puts it", async (_, bytes, clip, settings) => {
  expect(await compareCrowds(bytes, await graphOf(bytes, clip, settings))).toBeLessThan(0.1);
});

describe.each(crowdEngines)("$name", (engine) => {
  async function setUp(count, options = {}, bytes = porter, played = graph) {
    const model = await engine.load(bytes);
    const crowd = model.create(played, { capacity: count, ...options });
    for (let seed = 0; seed < count; seed++) crowd.add({ seed });
    return { model, crowd, camera: model.makeCamera() };
  }

  /** How far a member is drawn from a bound model that has played so many seconds from the origin. */
  async function millimetresOff(crowd, member, steps, played = graph) {
    const instance = played.createInstance();
    const binding = (await engine.single.load(porter)).bind(instance);
    for (const dt of steps) step(instance, binding, dt);
    return millimetresApart(drawnMember(engine, crowd, member), engine.single.drawnVertices(binding.root));
  }

  test("10,000 members share one texture of at most 4,096 rows, each with its own pose and tint", async () => {
    const { crowd } = await setUp(10_000);
    const watched = [0, 4096, 9998, 9999].map((index) => crowd.members[index]);
    for (const [index, member] of watched.entries()) {
      member.instance.update(0.2 * index);
      member.travels = false;
      member.tint.r = index / 4;
    }
    crowd.update(0);
    expect(new Set(crowd.meshes.map((mesh) => engine.textureOf(mesh).data)).size).toBe(1);
    expect(engine.textureOf(crowd.meshes[0]).height).toBeLessThanOrEqual(4096);
    expect(crowd.meshes.reduce((sum, mesh) => sum + engine.countOf(mesh), 0)).toBe(7 * 10_000);
    for (const [order, member] of watched.entries()) {
      const instance = graph.createInstance();
      const binding = (await engine.single.load(porter)).bind(instance);
      instance.update(0.2 * order);
      binding.applyPose();
      const expected = engine.single.drawnVertices(binding.root);
      expect(millimetresApart(drawnMember(engine, crowd, member), expected)).toBeLessThan(0.1);
      const { meshes, index } = meshesOf(crowd, member);
      expect(engine.tintOf(meshes[0], index)).toEqual([order / 4, 1, 1]);
    }
  });

  test("a new member, and one that takes another's place, is posed at once however far away", async () => {
    const { crowd, camera } = await setUp(1, { capacity: 3, detail: { distance: 1e-6, longestInterval: 60 } });
    camera.position.z = -10;
    crowd.update(0.3, camera);
    const [first, second] = [crowd.members[0], crowd.add()];
    crowd.update(0.2, camera);
    expect(await millimetresOff(crowd, second, [0.2])).toBeLessThan(0.1);
    expect(await millimetresOff(crowd, first, [0.3, 0.2])).toBeGreaterThan(10);

    crowd.remove(first);
    crowd.update(0.4, camera);
    expect(crowd.members).toEqual([second]);
    expect(await millimetresOff(crowd, second, [0.2, 0.4])).toBeLessThan(0.1);
    expect(() => first.instance.update(0)).toThrow("disposed");
    crowd.remove(second);
    crowd.update(0, camera);
    expect(crowd.meshes.map(engine.countOf)).toEqual(Array(7).fill(0));
  });

  test("the rate of poses falls with distance, and is 0 off screen", async () => {
    const { crowd, camera } = await setUp(1, { detail: { distance: 10, longestInterval: 6, radius: 1 } });
    const [member] = crowd.members;
    const posesIn60 = ([x, y, z], scale = 1, from = camera) => {
      Object.assign(member, { scale }).position.set(x, y, z);
      for (let frame = 0; frame < 12; frame++) crowd.update(0, from);
      return Array.from({ length: 60 }, () => (crowd.update(0, from), crowd.posedCount)).filter(Boolean).length;
    };
    expect([9, 11, 25, 45, 500].map((z) => posesIn60([0, 0, z]))).toEqual([60, 30, 20, 12, 10]);
    // The sides of the view are at 45°, so a sphere of radius 1 at z = 5 leaves it at x = 5 + √2.
    expect([6.3, -6.3, 6.5, -6.5].map((x) => posesIn60([x, 0, 5]))).toEqual([60, 60, 0, 0]);
    expect(
      [
        [0, 0, -5],
        [0, 8, 5],
        [0, -8, 5],
      ].map((place) => posesIn60(place)),
    ).toEqual([0, 0, 0]);
    expect(posesIn60([0, 0, 25], 3)).toBe(60);
    expect(posesIn60([0, 0, -500], 1, null)).toBe(60);
    camera.position.z = 495;
    expect(posesIn60([0, 0, 500])).toBe(60);
  });

  test("events, states and travel are bit for bit those of a crowd without level of detail", async () => {
    const [sparse, full] = [await setUp(6, {}, mannequin, thirdPerson), await setUp(6, {}, mannequin, thirdPerson)];
    const play = ({ crowd }, camera) => {
      const log = { posed: 0, events: [], places: [] };
      for (const [index, { position }] of crowd.members.entries()) position.z = 40 * (index - 1);
      for (let frame = 0; frame < 300; frame++) {
        for (const [index, { instance }] of crowd.members.entries()) {
          instance.set("moveY", 2 + 2 * Math.sin(frame / 40 + index));
          instance.set("crouch", frame > 220);
          if ((frame + 7 * index) % 90 === 0) instance.set(index % 2 ? "jump" : "hit", true);
        }
        crowd.update(1 / 60, camera);
        log.posed += crowd.posedCount;
        for (const { instance, position, heading } of crowd.members) {
          log.events.push(...instance.events.map((event) => ({ frame, ...event })));
          log.places.push(position.x, position.y, position.z, heading, ...instance.states);
        }
      }
      return log;
    };
    const [{ posed, ...actual }, { posed: all, ...expected }] = [play(sparse, sparse.camera), play(full)];
    expect(posed).toBeLessThan(all / 2);
    expect(expected.events.length).toBeGreaterThan(30);
    expect(actual).toEqual(expected);
  });

  test("the meshes' bounds follow the members out and back", async () => {
    const { crowd } = await setUp(2, { detail: { radius: 2.5 } });
    const [mesh] = crowd.meshes;
    const boundsWithOneAt = (x) => {
      crowd.members[1].position.x = x;
      crowd.update(0);
      const box = mesh.boundingBox ?? mesh.getBoundingInfo().boundingBox;
      return [(box.min ?? box.minimumWorld).x, (box.max ?? box.maximumWorld).x];
    };
    for (const x of [100, 20]) {
      const [low, high] = boundsWithOneAt(x);
      expect([low <= -2.5, high >= x + 2.5, high - low < 2 * x]).toEqual([true, true, true]);
    }
  });

  test("controllers are told where a member is, as by a binding", async () => {
    const worldly = await graphOf(porter);
    worldly.program.registry.world.isUsed = true;
    const { crowd } = await setUp(1, {}, porter, worldly);
    const instance = worldly.createInstance();
    step(instance, (await engine.single.load(porter)).bind(instance), 0.6);
    crowd.update(0.6);
    // A placement's quaternion may have any length.
    const placementOf = (each) => {
      const [x, y, z, ...rest] = each.live().subarray(PLACEMENT, PLACEMENT + PLACEMENT_SIZE);
      const rotation = rest.slice(0, 4);
      return [x, y, z, ...rotation.map((part) => part / Math.hypot(...rotation)), rest[4]];
    };
    expect(placementOf(instance)[0]).toBeCloseTo(0.6 * 0.5, 4);
    expect(placementOf(crowd.members[0].instance)).toEqual(
      placementOf(instance).map((part) => expect.closeTo(part, 4)),
    );
  });

  test("members play on with a reloaded graph, and another file's rig is refused", async () => {
    const { crowd } = await setUp(1);
    const [member] = crowd.members;
    const reloaded = await graphOf(porter, "Move", { scale: 2 });
    crowd.update(0);
    member.instance.swap(reloaded);
    crowd.update(0.4);
    expect(await millimetresOff(crowd, member, [0.4], reloaded)).toBeLessThan(0.1);
    member.instance.swap(thirdPerson);
    expect(() => crowd.update(0)).toThrow("does not fit the graph's rig");
  });

  test("bad input is refused by name, and disposing leaves the scene as it was", async () => {
    const model = await engine.load(porter);
    const before = model.census();
    const create =
      (options, played = graph) =>
      () =>
        model.create(played, options);
    expect(create(undefined)).toThrow("capacity cannot be undefined");
    expect(create({ capacity: 1.5 })).toThrow("capacity cannot be 1.5");
    // Two skins of four joints and three rigid meshes take 44 texels, which fit 93 times in a row.
    expect(create({ capacity: 1e6 })).toThrow(`at most ${93 * 4096} of this character`);
    expect(create({ capacity: 1, detail: { distance: 0 } })).toThrow("detail.distance cannot be 0");
    expect(create({ capacity: 1, detail: { longestInterval: 61 } })).toThrow("from 1 to 60");
    expect(create({ capacity: 1 }, graph.createInstance())).toThrow("takes a graph first");
    expect(create({ capacity: 1 }, thirdPerson)).toThrow("does not fit");
    expect(model.census()).toEqual(before);

    const crowd = model.create(graph, { capacity: 2 });
    const [first, second] = [crowd.add(), crowd.add()];
    expect(() => crowd.add()).toThrow("full at 2");
    expect(() => crowd.update(-1)).toThrow("cannot step by -1");
    second.instance.dispose();
    expect(() => crowd.update(0.5)).toThrow("members[1] was disposed");
    expect(first.position.z).toBe(0);
    crowd.remove(second);
    expect(() => crowd.remove(second)).toThrow("not in the crowd");
    crowd.dispose();
    crowd.dispose();
    expect(model.census()).toEqual(before);
    expect(() => first.instance.update(0)).toThrow("disposed");
    expect(() => crowd.update(0)).toThrow("crowd was disposed");
  });
});
