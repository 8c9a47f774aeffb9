import { readFileSync } from "node:fs";
import { Quaternion, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { readGltfWithBounds } from "../../gltf/index.ts";
import { restPose, toModelSpace } from "../../rig/pose.ts";
import { TrackSet } from "../../rig/tracks.ts";
import { fitRagdoll } from "../index.ts";
import { sketch } from "../testing/sketch.ts";

const read = (name) => readGltfWithBounds(readFileSync(`public/samples/${name}.glb`));
const [mannequin, armed, tailed] = await Promise.all(["mannequin", "mannequin-armed", "mannequin-tailed"].map(read));
const fitted = fitRagdoll(mannequin);

const vector = (parts) => new Vector3(...parts);
const turn = (axis, degrees) => new Quaternion().setFromAxisAngle(axis, (degrees * Math.PI) / 180);
const indexOf = (rig, name) => rig.joints.findIndex((joint) => joint.name === name);
const totalMass = ({ bodies }) => Object.values(bodies).reduce((sum, { mass }) => sum + mass, 0);

const TRUNK = `
  - > Hips 0 95 0 > Spine 0 108 0 > Chest 0 125 0 > Neck 0 148 0 > Head 0 156 0 > HeadEnd 0 178 0`;
const STRAIGHT_LEGS = "Hips > *Thigh 10 90 0 > *Shin 10 50 0 > *Foot 10 8 0 > *Toes 10 2 14";
const T_ARMS = "Chest > *Arm 18 142 0 > *Forearm 46 142 0 > *Hand 72 142 0";
const person = (arms = T_ARMS, legs = STRAIGHT_LEGS) => sketch(`${TRUNK}\n${arms}\n${legs}`);

/** Where a sketch's bone points at some bend, with its parent at rest. A sketch's joints all have the model's axes. */
function pointing({ limits: { twistAxis, bendAxis, neutral = [0, 0, 0, 1] } }, bend) {
  return vector(twistAxis).applyQuaternion(new Quaternion(...neutral).multiply(turn(vector(bendAxis), bend)));
}

/** Rings of points around an upright line, in a joint's space. */
function tube(radius, top, bottom, forward = 0, count = 600) {
  return Float32Array.from(
    Array.from({ length: count }, (_, at) => [
      radius * Math.cos(2.4 * at),
      top + ((bottom - top) * at) / (count - 1),
      forward + radius * Math.sin(2.4 * at),
    ]).flat(),
  );
}

function withPatch(rig, name, patch, replaces = false) {
  const joint = indexOf(rig, name);
  const others = rig.surface.filter((each) => !replaces || each.joint !== joint);
  return { ...rig, surface: [...others, { joint, isRigid: !replaces, points: patch }] };
}

describe("bodies", () => {
  test("a person has a trunk, a head and three bodies to a limb, and only the hips have no limits", () => {
    const limbs = ["upperArm", "forearm", "hand", "thigh", "shin", "foot"].flatMap((name) => [
      `${name}.L`,
      `${name}.R`,
    ]);
    expect(new Set(Object.keys(fitted.bodies))).toEqual(new Set(["hips", "spine", "chest", "head", ...limbs]));
    expect(Object.keys(fitted.bodies).filter((name) => !fitted.bodies[name].limits)).toEqual(["hips"]);
    expect([fitted.front, fitted.riders]).toEqual([[0, 0, 1], undefined]);
  });

  test("a tail gets bodies, and antennae do not", () => {
    const added = Object.keys(fitRagdoll(tailed).bodies).filter((name) => !(name in fitted.bodies));
    expect(added.length).toBeGreaterThan(0);
    expect(added.filter((name) => !name.startsWith("tail"))).toEqual([]);
  });

  test("feet that hang from the root are joined to their shins", () => {
    const rig = sketch(`- > Root 0 0 0${TRUNK.replace("-", "Root")}
      ${T_ARMS}
      Hips > *Thigh 10 90 0 > *Shin 10 50 2
      Root > *Foot 10 8 0 > *Toes 10 2 14`);
    const { bodies } = fitRagdoll(rig);
    expect([bodies.LeftFoot.parent, bodies.RightFoot.parent]).toEqual(["LeftShin", "RightShin"]);
  });

  test("a snake is a chain", () => {
    const chain = Array.from({ length: 20 }, (_, at) => `J${at} 0 5 ${-10 * at}`);
    const { front, bodies } = fitRagdoll(sketch(`- > ${chain.join(" > ")}`), {});
    expect(front).toEqual([0, -1, 0]);
    expect(Object.keys(bodies).length).toBeGreaterThanOrEqual(4);
    expect(Object.values(bodies).filter(({ limits }) => !limits)).toHaveLength(1);
  });

  test("a single joint gives a single body", () => {
    const { Box, ...others } = fitRagdoll(sketch("- > Box 0 0 0")).bodies;
    expect([Box.radius > 0, Box.mass > 0, others]).toEqual([true, true, {}]);
  });

  test("bad input is refused", () => {
    expect(() => fitRagdoll({ ...sketch("- > Box 0 0 0"), joints: [] })).toThrow("skeleton");
    expect(() => fitRagdoll(mannequin, { scale: 0 })).toThrow("scale above 0");
    expect(() => fitRagdoll(new Uint8Array(4), {})).toThrow("readGltfWithBounds");
  });
});

describe("capsules", () => {
  test("a tube gives its own radius and length, whatever sticks out of it", () => {
    const spiked = Float32Array.of(...tube(0.06, 0, -0.4), ...tube(0.002, -0.2, -0.21, 0.5, 30));
    const { from, to, radius } = fitRagdoll(withPatch(mannequin, "shin.L", spiked, true)).bodies["shin.L"];
    expect(radius).toBeCloseTo(0.06, 2);
    expect([from, to]).toEqual([-0.06, -0.34].map((y) => [0, y, 0].map((part) => expect.closeTo(part, 2))));
  });

  test("a helmet counts, and a cape and a sword do not", () => {
    const dressed = withPatch(withPatch(armed, "head", tube(0.13, 0.22, -0.02)), "chest", tube(0.1, 0.25, -1, -0.25));
    const [{ head, chest, ...others }, { bodies }] = [fitRagdoll(dressed).bodies, fitted];
    expect(head.radius).toBeGreaterThan(0.11);
    for (const [body, bare] of [
      [chest, bodies.chest],
      [others["hand.R"], bodies["hand.R"]],
    ]) {
      expect(Math.abs(body.radius - bare.radius)).toBeLessThan(0.01);
      expect(vector(body.from).distanceTo(vector(body.to))).toBeLessThan(
        vector(bare.from).distanceTo(vector(bare.to)) + 0.05,
      );
    }
  });

  test("without a skin, a limb's capsule lies along its bone", () => {
    const { from, to, radius } = fitRagdoll(person()).bodies.LeftShin;
    expect([from[0], from[2], to[0], to[2]]).toEqual([0, 0, 0, 0]);
    expect((from[1] + to[1]) / 2).toBeCloseTo(-0.21, 2);
    expect(from[1] - to[1] + 2 * radius).toBeGreaterThanOrEqual(0.42);
  });

  test("a file in centimetres with Z up gives the same ragdoll", () => {
    const [top, ...others] = person().joints;
    const r = [Math.SQRT1_2, 0, 0, Math.SQRT1_2];
    const lying = { ...person(), joints: [{ ...top, bind: { t: [0, 0, 95], r, s: [100, 100, 100] } }, ...others] };
    const [{ bodies }, plain] = [fitRagdoll(lying, { scale: 0.01, up: "+z" }), fitRagdoll(person()).bodies];
    const numbers = (data) =>
      JSON.stringify(data)
        .match(/-?[\d.]+/g)
        .map(Number);
    expect(numbers(bodies)).toEqual(numbers(plain).map((number) => expect.closeTo(number, 2)));
  });
});

test("arms pass through a belly that they could not hang beside, and through nothing on a slim body", () => {
  const stout = fitRagdoll(withPatch({ ...mannequin, animations: [] }, "spine", tube(0.24, 0.15, 0), true)).bodies;
  for (const side of ["L", "R"]) {
    expect(stout[`forearm.${side}`].passesThrough).toContain("spine");
    expect(fitted.bodies[`forearm.${side}`].passesThrough).toBeUndefined();
  }
});

test("the mannequin weighs what a slim person does, and no body is twice as heavy as the next in its chain", () => {
  expect(totalMass(fitted)).toBeGreaterThan(45);
  expect(totalMass(fitted)).toBeLessThan(85);
  expect(fitted.bodies.chest.mass / fitted.bodies["upperArm.L"].mass).toBeLessThan(4);
  for (const chain of ["hips spine chest head", "upperArm.L forearm.L hand.L", "hips thigh.R shin.R foot.R"]) {
    const masses = chain.split(" ").map((name) => fitted.bodies[name].mass);
    const ratios = masses.slice(1).map((mass, at) => Math.max(mass / masses[at], masses[at] / mass));
    expect(Math.max(...ratios)).toBeLessThan(2);
  }
});

describe("limits", () => {
  test.each([
    ["a T", T_ARMS, STRAIGHT_LEGS],
    ["an A", "Chest > *Arm 18 142 0 > *Forearm 38 122 0 > *Hand 56 104 0", STRAIGHT_LEGS],
    [
      "a crouch",
      "Chest > *Arm 18 142 0 > *Forearm 38 122 0 > *Hand 48 112 22",
      "Hips > *Thigh 10 90 0 > *Shin 10 52 16 > *Foot 10 8 0 > *Toes 10 2 14",
    ],
    [
      "a stance with its hinges a little overstretched",
      "Chest > *Arm 18 142 0 > *Forearm 46 142 0 > *Hand 72 142 -2",
      "Hips > *Thigh 10 90 0 > *Shin 10 50 -2 > *Foot 10 8 0 > *Toes 10 2 14",
    ],
  ])("resting in %s, knees fold from straight to the back and elbows to the front", (_, arms, legs) => {
    const rig = person(arms, legs);
    const { bodies } = fitRagdoll(rig);
    for (const [name, way] of Object.entries({ LeftShin: -1, RightShin: -1, LeftForearm: 1, RightForearm: 1 })) {
      const [body, upper] = [bodies[name], vector(rig.joints[indexOf(rig, name)].bind.t)];
      expect(pointing(body, body.limits.bend[0]).angleTo(upper), name).toBeLessThan(0.01);
      expect(way * pointing(body, 90).z, name).toBeGreaterThan(0.9);
      expect(body.limits.bend[1]).toBeGreaterThan(120);
      expect(Math.max(...body.limits.side.map(Math.abs))).toBeLessThanOrEqual(10);
    }
  });

  test("a thigh lifts far to the front, and spreads outward more than inward", () => {
    const { LeftThigh, RightThigh } = fitRagdoll(person()).bodies;
    for (const [thigh, outward] of [
      [LeftThigh, 1],
      [RightThigh, -1],
    ]) {
      expect(pointing(thigh, thigh.limits.bend[1]).z).toBeGreaterThan(0.9);
      const { twistAxis, bendAxis, side } = thigh.limits;
      const sideAxis = vector(twistAxis).cross(vector(bendAxis));
      const reaches = side.map((degrees) => outward * vector(twistAxis).applyQuaternion(turn(sideAxis, degrees)).x);
      expect(reaches[0] + reaches[1]).toBeGreaterThan(0.3);
    }
  });

  test("a dog's elbows fold to the front and its knees to the back", () => {
    const { front, bodies } = fitRagdoll(
      sketch(`- > Hips 0 52 -30 > Spine 0 54 -8 > Chest 0 54 14 > Neck 0 58 34 > Head 0 70 48 > Nose 0 68 66
        Chest > *Arm 9 48 28 > *Forearm 9 28 27 > *Paw 9 4 28 > *Claw 9 1 34
        Hips > *Thigh 9 48 -32 > *Shin 9 30 -24 > *Hock 9 16 -36 > *Foot 9 2 -34`),
    );
    expect(front).toEqual([0, -1, 0]);
    const folds = (name) => Math.round(pointing(bodies[name], 90).z);
    expect(["LeftForearm", "RightForearm", "LeftShin", "RightShin"].map(folds)).toEqual([1, 1, -1, -1]);
  });

  // The fit does not see these clips, as it does not see those of other files.
  test.each(["Idle", "Walk", "Run"])("with no clips to go by, they hold the mannequin's %s", (name) => {
    const { bodies } = fitRagdoll({ ...mannequin, animations: [] });
    const { tracks, duration } = mannequin.animations.find((each) => each.name === name);
    const [clip, rest] = [new TrackSet(mannequin, tracks), toModelSpace(mannequin, restPose(mannequin))];
    const outside = new Set();
    for (let time = 0; time < duration; time += duration / 30) {
      const locals = mannequin.joints.map((_, joint) => clip.transformAt(joint, time));
      const pose = toModelSpace(mannequin, locals);
      for (const [body, { limits }] of Object.entries(bodies).filter(([, { limits }]) => limits)) {
        const joint = indexOf(mannequin, body);
        let { parent } = mannequin.joints[joint];
        while (!bodies[mannequin.joints[parent].name]) parent = mannequin.joints[parent].parent;
        const inParent = (each) =>
          new Quaternion(...each[parent].r).invert().multiply(new Quaternion(...each[joint].r));
        const [bend, twist] = [vector(limits.bendAxis), vector(limits.twistAxis)];
        const axes = Object.entries({ bend, side: twist.clone().cross(bend), twist });
        const middle = inParent(rest).multiply(new Quaternion(...(limits.neutral ?? [0, 0, 0, 1])));
        for (const [key, axis] of axes) middle.multiply(turn(axis, (limits[key][0] + limits[key][1]) / 2));
        const { x, y, z } = middle.invert().multiply(inParent(pose));
        for (const [key, axis] of axes) {
          const degrees = (360 / Math.PI) * Math.asin(Math.abs(axis.dot(new Vector3(x, y, z))));
          const excess = degrees - (limits[key][1] - limits[key][0]) / 2;
          if (excess > 0.5) outside.add(`${body} ${key}`);
        }
      }
    }
    expect([...outside]).toEqual([]);
  });
});
