import { readFileSync } from "node:fs";
import { Vector3 as BabylonVector } from "@babylonjs/core/Maths/math.vector.js";
import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { fitRagdoll } from "../fit/index.ts";
import { readGltfWithBounds } from "../gltf/index.ts";
import { motion, tree } from "../testing/graphs.ts";
import { checkMachine, go, machine, trigger } from "../testing/machines.ts";
import { belowTop, drop, follow, jointsOf, lowestOf, ragdollGraph } from "./testing/trials.ts";
import { worlds } from "./testing/worlds.ts";

const rig = await readGltfWithBounds(readFileSync("public/samples/mannequin.glb"));
const ragdoll = fitRagdoll(rig);
const settings = { ragdoll, rootMotion: { joint: "root" } };
const limp = ragdollGraph(rig, settings);
const walking = ragdollGraph(rig, settings, { clip: "Walk" });
const powered = ragdollGraph(rig, settings, { clip: "Walk", simulatedJoints: belowTop(ragdoll) });
const activate = (attributes) => ({ type: "activate-ragdoll-joints", attributes });
const { graph: brawler } = checkMachine(
  rig,
  machine(
    {
      stagger: activate({ simulatedJoints: belowTop(ragdoll) }),
      down: activate({ faceUpClip: "GetUpFaceUp", faceDownClip: "GetUpFaceDown" }),
      back: motion("GetUpFaceUp"),
      front: motion("GetUpFaceDown"),
    },
    [
      go("stagger", "down", "fall"),
      go("down", "back", [{ type: "ragdoll", test: "rests-face-up" }], { duration: 0.5 }),
      go("down", "front", [{ type: "ragdoll", test: "rests-face-down" }], { duration: 0.5 }),
    ],
  ),
  { ...settings, parameters: { fall: trigger } },
).hero;
const DT = 1 / 60;

/** A character that is moved by its root motion, as a game would. */
function play(world, graph, options) {
  const hero = graph.createInstance();
  const attached = world.attach(hero, options);
  const [position, rotation] = [new Vector3(), new Quaternion()];
  function step(frames = 1) {
    for (let frame = 0; frame < frames; frame++) {
      hero.update(DT);
      position.add(new Vector3(...hero.rootMotion.t).applyQuaternion(rotation));
      rotation.multiply(new Quaternion(...hero.rootMotion.r));
      hero.place(position.toArray(), rotation.toArray());
      world.step(DT);
    }
    return jointsOf(hero, new Matrix4().compose(position, rotation, new Vector3(1, 1, 1)));
  }
  return { hero, attached, position, rotation, step };
}

function centreOf(joints) {
  const [sum, bodies] = [new Vector3(), Object.entries(ragdoll.bodies)];
  for (const [name, { from, to, mass }] of bodies) {
    const centre = new Vector3(...from).lerp(new Vector3(...to), 0.5).applyQuaternion(joints[name].rotation);
    sum.addScaledVector(centre.add(joints[name].position), mass);
  }
  return sum.divideScalar(MASS);
}
const MASS = Object.values(ragdoll.bodies).reduce((sum, { mass }) => sum + mass, 0);

describe.each(Object.entries(worlds))("in %s", (_, newWorld) => {
  test("a dropped body lands on the floor within its limits, comes to rest, and leaves the world empty", () => {
    const world = newWorld();
    for (const seed of [0, 1, 2]) {
      const { seconds, atRest, worst } = drop(world, limp, ragdoll, seed);
      expect(seconds).toBeLessThan(5);
      expect(Math.abs(atRest.sink)).toBeLessThan(0.02);
      expect(worst.stretch).toBeLessThan(0.01);
      expect(worst.sink).toBeLessThan(0.02);
      expect(worst.pastLimits).toBeLessThan(5);
    }
    expect(world.count()).toBe(0);
  });

  test("it falls as gravity says, and the pose holds this step's bodies", () => {
    const { position, step } = play(newWorld(), limp);
    position.y = 10;
    const [start, fall] = [
      centreOf(jointsOf(limp.createInstance())).y + 10,
      (frames) => (9.81 * (frames * DT) ** 2) / 2,
    ];
    expect(start - centreOf(step(1)).y).toBeGreaterThan(0.9 * fall(1));
    const fallen = start - centreOf(step(29)).y;
    expect(fallen).toBeGreaterThan(fall(29.5));
    expect(fallen).toBeLessThan(fall(30.6));
  });

  test("it starts with the animation's velocity, whichever way it faces", () => {
    const { hero, position, rotation, step } = play(newWorld({ gravity: 0 }), walking);
    position.y = 1;
    rotation.setFromAxisAngle(new Vector3(0, 1, 0), 1);
    hero.set("on", false);
    const [before, last] = [centreOf(step(20)), centreOf(step())];
    hero.set("on", true);
    const expected = last.clone().addScaledVector(last.clone().sub(before), 15);
    expect(centreOf(step(15)).distanceTo(expected)).toBeLessThan(0.02);
    expect(expected.distanceTo(last)).toBeGreaterThan(0.3);
  });

  test("a push gives it the impulse's momentum, even if it comes before the bodies do", () => {
    const world = newWorld({ gravity: 0 });
    const { hero, attached, position, step } = play(world, limp);
    position.y = 2;
    hero.set("on", false);
    step();
    attached.push("upperChest", { x: MASS, y: 0, z: 0 });
    const start = centreOf(step());
    hero.set("on", true);
    expect(
      centreOf(step(30))
        .sub(start)
        .distanceTo(new Vector3(0.5 * world.side, 0, 0)),
    ).toBeLessThan(0.03);
  });

  test("a blow that turns a stagger into a fall gives it the impulse's momentum", () => {
    const { hero, attached, position, step } = play(newWorld({ gravity: 0 }), brawler);
    position.y = 2;
    step(2);
    hero.set("fall", true);
    attached.push("spine", { x: 0, y: 0, z: MASS });
    const start = centreOf(step(30));
    expect(centreOf(step(30)).z - start.z).toBeCloseTo(0.5, 1);
  });

  test.each([0, 2, 3, 5])("a fade from a fallen body to a get-up stays out of the floor: heading %f", (heading) => {
    const { hero, attached, step } = play(newWorld(), brawler);
    hero.set("fall", true);
    step(2);
    attached.push("chest", { x: 30 * Math.sin(heading), y: 0, z: 30 * Math.cos(heading) });
    for (let frame = 0; frame < 600 && !attached.isAtRest; frame++) step();
    const poses = Array.from({ length: 36 }, () => step());
    expect(hero.states).toEqual([expect.stringMatching(/back|front/)]);
    const heights = poses.map((joints) => lowestOf(ragdoll, joints));
    expect(Math.min(...heights.slice(0, 24))).toBeGreaterThan(-0.02);
    // It has let go by the end of the fade, so the clip goes on from there without a drop.
    for (let frame = 28; frame < 36; frame++)
      expect(Math.abs(poses[frame].hips.position.y - poses[frame - 1].hips.position.y)).toBeLessThan(0.03);
  });

  test.each([
    ["powered", "limp"],
    ["limp", "powered"],
  ])("a fade from %s to %s pulls no joint toward the limp state's pose", (from, to) => {
    const states = {
      still: motion("Crouch", { playSpeed: 0 }),
      limp: activate(),
      powered: tree({
        clip: motion("Crouch", { playSpeed: 0 }),
        doll: { ...activate(), inputs: { pose: "clip.pose" } },
        out: { type: "ragdoll-strength-modifier", attributes: { strength: 0.1 }, inputs: { pose: "doll.pose" } },
      }),
    };
    const root = machine(states, [go(from, to, "fall")]);
    const { graph } = checkMachine(rig, root, { ...settings, parameters: { fall: trigger } }).hero;
    const { hero, position, step } = play(newWorld({ gravity: 0 }), graph);
    const kneeOf = (joints) => joints["thigh.L"].rotation.invert().multiply(joints["shin.L"].rotation);
    position.y = 2;
    const crouched = kneeOf(step(2));
    hero.switchTo(from);
    hero.set("fall", true);
    // With no gravity, and at its target already, nothing moves it.
    const turns = Array.from({ length: 24 }, () => kneeOf(step()).angleTo(crouched));
    expect(hero.states).toEqual([to]);
    expect(MathUtils.radToDeg(Math.max(...turns))).toBeLessThan(3);
  });

  test("a push that has waited over a quarter of a second for the bodies is dropped", () => {
    const { hero, attached, position, step } = play(newWorld({ gravity: 0 }), limp);
    position.y = 2;
    hero.set("on", false);
    step();
    attached.push("upperChest", { x: MASS, y: 0, z: 0 });
    const start = centreOf(step(Math.ceil(0.3 / DT)));
    hero.set("on", true);
    // The push would have carried it a sixth of a metre.
    expect(centreOf(step(10)).distanceTo(start)).toBeLessThan(0.02);
  });

  test("its bodies are in the world only while a node activates them, or as hitboxes", () => {
    const world = newWorld();
    const { hero, attached, step } = play(world, limp);
    hero.set("on", false);
    const { head } = step(2);
    expect(world.count()).toBe(0);
    const ray = [0, head.position.y + 0.1, 5];
    attached.dispose();
    const boxes = world.attach(hero, { hitboxes: true });
    step(2);
    expect(boxes.jointOf(world.hitFrom(ray))).toBe("head");
    expect([boxes.jointOf(world.addBlock([9, 9, 9], 1)), boxes.jointOf(undefined)]).toEqual([undefined, undefined]);
    expect(boxes.isActive).toBe(false);
  });

  test("it passes through what it is told to ignore", () => {
    const world = newWorld();
    const { step } = play(world, limp, { ignore: [world.addBlock([0, 0.5, 0], 3)] });
    const joints = step(180);
    expect(joints.hips.position.y).toBeLessThan(0.4);
    expect(Math.hypot(joints.hips.position.x, joints.hips.position.z)).toBeLessThan(1);
  });

  test.each([
    ["back", -1, true],
    ["front", 1, false],
  ])("on its %s it says so, and the character's place lies under it", (_side, lean, isFaceUp) => {
    const { hero, attached, position, rotation, step } = play(newWorld(), limp);
    hero.set("strength", 1);
    rotation.setFromAxisAngle(new Vector3(0, 1, 0), 2);
    const ahead = new Vector3(0, 0, 1).applyQuaternion(rotation);
    step();
    const side = newWorld().side;
    attached.push("chest", { x: 80 * lean * ahead.x * side, y: 0, z: 80 * lean * ahead.z });
    const joints = step(240);
    expect([attached.isAtRest, attached.isFaceUp]).toEqual([true, isFaceUp]);
    expect(joints.hips.position.clone().setY(0).distanceTo(position)).toBeLessThan(0.01);
    const { head, hips } = jointsOf(hero);
    const toHead = head.position.sub(hips.position).setY(0);
    expect(MathUtils.radToDeg(toHead.angleTo(new Vector3(0, 0, lean)))).toBeLessThan(5);
  });

  test("a character that is placed at twice the size has bodies of that size", () => {
    const world = newWorld();
    const hero = limp.createInstance();
    world.attach(hero);
    hero.place([0, 0.1, 0], [0, 0, 0, 1], 2);
    for (let frame = 0; frame < 240; frame++) {
      hero.update(DT);
      world.step();
    }
    expect(lowestOf(ragdoll, jointsOf(hero)) + 0.05).toBeCloseTo(0, 1.5);
  });

  test("powered, it follows a walk, and comes back from a shove within a second", () => {
    const shove = (frame, attached) => frame === 90 && attached.push("chest", { x: 100, y: 0, z: -300 });
    const gaps = follow(newWorld(), powered, ragdoll, 210, shove);
    expect(Math.max(...gaps.slice(0, 90), ...gaps.slice(150))).toBeLessThan(5);
    expect(Math.max(...gaps.slice(90, 150))).toBeGreaterThan(10);
  });

  test.each([2, 8, 14])("full strength does not throw a fallen body into the air: heading %f", (heading) => {
    const { hero, attached, step } = play(newWorld(), limp);
    attached.push("chest", { x: 60 * Math.sin(heading), y: 0, z: 60 * Math.cos(heading) });
    const lying = step(150).hips.position.y;
    hero.set("strength", 1);
    const heights = Array.from({ length: 60 }, () => step().hips.position.y);
    expect(Math.max(...heights) - lying).toBeLessThan(0.2);
  });

  test("a powered body that has long held still follows the animation when it moves again", () => {
    const world = newWorld();
    const { hero, position, step } = play(world, powered);
    const plain = powered.createInstance();
    hero.set("strength", 1);
    position.y = 0.5;
    step();
    for (let frame = 0; frame < 240; frame++) {
      hero.update(0);
      world.step();
    }
    step(20);
    plain.update(21 * DT);
    const [a, b] = [jointsOf(hero), jointsOf(plain)];
    for (const name of ["hand.L", "foot.R"])
      expect(MathUtils.radToDeg(a[name].rotation.angleTo(b[name].rotation))).toBeLessThan(5);
  });

  test("simulated limbs go along with a teleport", () => {
    const { hero, position, step } = play(newWorld(), powered);
    const plain = powered.createInstance();
    hero.set("strength", 1);
    position.y = 0.5;
    step(30);
    position.x += 40;
    step(2);
    plain.update(32 * DT);
    const [a, b] = [jointsOf(hero), jointsOf(plain)];
    for (const name of ["head", "hand.L", "foot.R"])
      expect(a[name].position.distanceTo(b[name].position)).toBeLessThan(0.06);
  });

  test("a saved state keeps a fallen body as it lies, and holds nothing of bodies that are not simulated", () => {
    const [fallen, loaded] = [play(newWorld(), limp), play(newWorld(), limp)];
    const { head } = fallen.step(180);
    loaded.position.copy(fallen.position);
    loaded.rotation.copy(fallen.rotation);
    loaded.hero.loadState(JSON.parse(JSON.stringify(fallen.hero.saveState())));
    expect(loaded.step().head.position.distanceTo(head.position)).toBeLessThan(0.02);
    fallen.hero.set("on", false);
    fallen.step();
    expect(Object.keys(fallen.hero.saveState().nodes)).not.toContain(".ragdoll");
  });

  test("a step of no length leaves a powered body where it is", () => {
    const world = newWorld();
    const { hero, attached, step } = play(world, powered);
    hero.set("strength", 1);
    const { head } = step(10);
    hero.update(0);
    world.step(0);
    expect(attached.isActive).toBe(true);
    expect(step().head.position.distanceTo(head.position)).toBeLessThan(0.05);
  });

  test("disposing the instance takes its bodies out of the world", () => {
    const world = newWorld();
    const { hero, step } = play(world, limp);
    step();
    expect(world.count()).toBeGreaterThan(32);
    expect(() => world.attach(hero)).toThrow("has a ragdoll already");
    hero.dispose();
    world.step();
    expect(world.count()).toBe(0);
  });
});

describe("a character controller that Havok's ragdoll ignores", () => {
  const capsule = { capsuleHeight: 1.8, capsuleRadius: 0.4 };
  function withController(graph, options) {
    const world = worlds.Havok();
    const controller = new PhysicsCharacterController(new BabylonVector(0, 1, 0), capsule, world.scene);
    return { controller, ...play(world, graph, { ...options, ignore: [controller] }) };
  }

  test.each([{}, { filterMembershipMask: 4 }])("does not throw the body out, with the options %o", (options) => {
    const [alone, inside] = [play(worlds.Havok(), limp), withController(limp, options)];
    expect(inside.step(20).hips.position.distanceTo(alone.step(20).hips.position)).toBeLessThan(0.01);
  });

  test("walks through the bodies, also in a new shape", () => {
    const { controller, hero, step } = withController(limp, { hitboxes: true });
    hero.set("on", false);
    controller.setShapeOptions({ ...capsule, capsuleHeight: 1.6 });
    controller.setPosition(new BabylonVector(0, 1, -1));
    const down = BabylonVector.Down();
    for (let frame = 0; frame < 30; frame++) {
      step();
      controller.setVelocity(new BabylonVector(0, 0, 4));
      controller.integrate(DT, controller.checkSupport(DT, down), BabylonVector.Zero());
    }
    expect(controller.getPosition().z).toBeCloseTo(-1 + 4 * 30 * DT, 1);
  });
});

test("what Havok cannot ignore is refused at once", () => {
  const world = worlds.Havok();
  const aggregate = { body: world.addBlock([0, 0, 0], 1), shape: {} };
  expect(() => world.attach(limp.createInstance(), { ignore: [aggregate] })).toThrow("Of an aggregate, pass its body");
});

// Rapier brings such a joint back over many steps, where Havok takes one.
test("a joint that is handed over from past its limits is not shown snapping to them", () => {
  const shin = ragdoll.bodies["shin.L"];
  const bodies = { ...ragdoll.bodies, "shin.L": { ...shin, limits: { ...shin.limits, bend: [90, 140] } } };
  const graph = ragdollGraph(rig, { ...settings, ragdoll: { ...ragdoll, bodies } });
  const { position, step } = play(worlds.Rapier({ gravity: 0 }), graph);
  position.y = 2;
  const kneeOf = (joints) => joints["thigh.L"].rotation.invert().multiply(joints["shin.L"].rotation);
  const straight = kneeOf(step(0));
  expect(MathUtils.radToDeg(kneeOf(step()).angleTo(straight))).toBeLessThan(10);
  expect(MathUtils.radToDeg(kneeOf(step(120)).angleTo(straight))).toBeGreaterThan(80);
});
