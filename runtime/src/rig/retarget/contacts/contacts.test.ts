import { expect, test } from "vitest";
import { borrow, degrees, distance, keyed, person } from "../../../testing/borrowing.ts";
import { expectNear } from "../../../testing/graphs.ts";
import { about } from "../../../testing/pose-model.ts";
import { held, ramp } from "../../../testing/rigs.ts";

const NONE = [0, 0, 0, 1];
const DEGREES = 180 / Math.PI;
const largestStep = (poses, name) =>
  Math.max(...poses.slice(1).map(({ at }, frame) => distance(at(name), poses[frame].at(name))));

/** Tracks for a leg of two 0.45 m bones that keep a flat foot `[down, ahead]` of its hip, by the law of cosines. */
function leg(name, placeAt) {
  const angles = (time) => {
    const [down, ahead] = placeAt(time);
    const [lean, fold] = [Math.atan2(ahead, down), Math.acos(Math.hypot(down, ahead) / 0.9)];
    return [-lean - fold, 2 * fold, lean - fold];
  };
  const track = (part, at) => [`${part}${name}.r`, keyed((time) => about("x", angles(time)[at]! * DEGREES))];
  return Object.fromEntries(["thigh", "knee", "foot"].map(track));
}

const BUILDS = [
  { thigh: 0.55, shin: 0.35 },
  { thigh: 0.2, shin: 0.28, ankle: 0.15 },
  { thigh: 0.7, shin: 0.6 },
];

test.each(BUILDS)("both feet stay planted through a lunge, on %j", (build) => {
  const hips = (time) => [0, 0.8 - 0.25 * time, 0.2 * time] as const;
  const planted = (z) => (time) => [hips(time)[1] - 0.08, z - hips(time)[2]];
  const poses = borrow(person(build), person(), {
    "hips.t": keyed(hips),
    ...leg("L", planted(0.35)),
    ...leg("R", planted(-0.25)),
  });
  for (const { at, bone } of poses) {
    for (const side of "LR") {
      expectNear(at(`foot${side}`)[1], build.ankle ?? 0.08, 0.003);
      expectNear(at(`foot${side}`), poses[0]!.at(`foot${side}`), 0.004);
      const [thigh, shin] = [bone(`thigh${side}`, `knee${side}`), bone(`knee${side}`, `foot${side}`)];
      expectNear([thigh[0], shin[0]], [0, 0], 1e-4);
      expect(thigh[1] * shin[2] - thigh[2] * shin[1], "the knee bends backward").toBeGreaterThan(0);
    }
  }
});

test.each(BUILDS)(
  "a walk in place loops, and its planted foot keeps the source's speed in proportion, on %j",
  (build) => {
    // A foot goes back 0.48 m on the floor in 0.6 s, and then swings forward.
    const stride = (phase) => (time) => {
      const cycle = (time + phase) % 1;
      const swing = Math.max(0, (cycle - 0.6) / 0.4);
      return [0.82 - 0.15 * Math.sin(Math.PI * swing), swing > 0 ? -0.24 + 0.48 * swing : 0.24 - 0.8 * cycle];
    };
    const poses = borrow(person(build), person(), {
      ...held("hips", { t: [0, 0.9, 0] }),
      ...leg("L", stride(0)),
      ...leg("R", stride(0.5)),
    });
    const speed = (0.8 * (build.thigh + build.shin)) / 0.9;
    for (const [frame, { at }] of poses.slice(0, 37).entries()) {
      expectNear(at("footL"), [0.1, build.ankle ?? 0.08, poses[0]!.at("footL")[2]! - (speed * frame) / 60], 0.004);
    }
    for (const name of ["hips", "kneeL", "kneeR"]) expectNear(poses[60]!.at(name), poses[0]!.at(name), 1e-4);
  },
);

test("all four feet of a quadruped stay planted as it crouches", () => {
  const NAMES = ["FL", "FR", "BL", "BR"];
  const animal = (front, back) => {
    const legs = NAMES.flatMap((name) => {
      const [x, z, knee] = [name[1] === "L" ? 0.2 : -0.2, name[0] === "F" ? 1 : 0, name[0] === "F" ? front : back];
      return [
        [`thigh${name}`, [z ? "chest" : "hips", [x, 0.98, z]]],
        [`knee${name}`, [`thigh${name}`, [x, knee, z]]],
        [`foot${name}`, [`knee${name}`, [x, 0.08, z]]],
      ];
    });
    return { hips: [undefined, [0, 0.98, 0]], chest: ["hips", [0, 0.98, 1]], ...Object.fromEntries(legs) };
  };
  const down = (time) => 0.88 - 0.35 * time;
  const tracks = Object.assign(
    { "hips.t": keyed((time) => [0, down(time) + 0.08, 0]) },
    ...NAMES.map((name) => leg(name, (time) => [down(time), 0])),
  );
  const skeleton = { limbs: NAMES.map((name) => `thigh${name}`), feet: NAMES.map((name) => `foot${name}`) };
  const poses = borrow(animal(0.46, 0.6), animal(0.53, 0.53), tracks, skeleton);
  for (const { at } of poses)
    for (const foot of skeleton.feet) expectNear(at(foot), poses[0]!.at(foot).with(1, 0.08), 0.004);
});

const BODIES = [{ ankle: 0.25 }, { thigh: 0.2, shin: 0.2 }, { thigh: 0.7, shin: 0.4, torso: 0.7 }];

test.each(BODIES)("a body that falls on its back ends on the floor, without a jump, on %j", (build) => {
  const tracks = {
    "hips.r": keyed((time) => about("x", -90 * time)),
    "hips.t": keyed((time) => [0, 0.1 + 0.88 * Math.cos((time * Math.PI) / 2), 0]),
  };
  const heights = borrow(person(build), person(), tracks).map(({ at }) => at("hips")[1]!);
  expectNear(heights[60], 0.1, 0.005);
  // At its fastest, a body that pivots on its heels falls by π/2 of its hips' height in a second.
  const fastest = (heights[0]! * Math.PI) / 2 / 60;
  for (const [frame, height] of heights.slice(1).entries())
    expect(Math.abs(height - heights[frame]!)).toBeLessThan(1.5 * fastest);
});

test.each(BODIES)("a kneeling body's knees and a sitting body's hips are on the floor, on %j", (build) => {
  const both = (part, r) => ({ ...held(`${part}L`, { r }), ...held(`${part}R`, { r }) });
  const kneeling = { ...held("hips", { t: [0, 0.5, 0] }), ...both("knee", about("x", 90)) };
  expectNear(borrow(person(build), person(), kneeling)[30]!.at("kneeL")[1], 0.05, 0.005);
  const sitting = { ...held("hips", { t: [0, 0.1, 0] }), ...both("thigh", about("x", -90)) };
  expectNear(borrow(person(build), person(), sitting)[30]!.at("hips")[1], 0.1, 0.005);
});

test("a handstand rests on the hands, however long the arms", () => {
  const tracks = {
    ...held("hips", { t: [0, 1.1, 0], r: about("x", 180) }),
    ...held("armL", { r: about("z", 90) }),
    ...held("armR", { r: about("z", -90) }),
  };
  expectNear(borrow(person({ arm: 0.45 }), person(), tracks)[30]!.at("handL")[1], 0.05, 0.005);
});

test.each([{ shoulder: 0.35 }, { shoulder: 0.1, arm: 0.4 }, { shoulder: 0.3, arm: 0.2 }])(
  "hands that clap meet smoothly, and are left alone while apart, on %j",
  (build) => {
    // Each forearm ends 0.2 m inward of its shoulder, on the midline.
    const inward = Math.asin(0.2 / 0.3) * DEGREES;
    const tracks = {
      "armL.r": ramp(1, NONE, about("y", -90)),
      "armR.r": ramp(1, NONE, about("y", 90)),
      "elbowL.r": ramp(1, NONE, about("y", -inward)),
      "elbowR.r": ramp(1, NONE, about("y", inward)),
    };
    const poses = borrow(person(build), person(), tracks);
    expect(distance(poses[60]!.at("handL"), poses[60]!.at("handR"))).toBeLessThan(0.01);
    expect(degrees(poses[30]!.bone("armL", "elbowL"), [1, 0, 1])).toBeLessThan(0.05);
    for (const name of ["handL", "elbowL"]) expect(largestStep(poses, name)).toBeLessThan(0.04);
  },
);

test("a skeleton whose joints all rest at one point gives finite poses", () => {
  const point = Object.fromEntries(Object.entries(person()).map(([name, [parent]]) => [name, [parent, [0, 0, 0]]]));
  const tracks = { "kneeL.r": ramp(1, NONE, about("x", 90)) };
  for (const poses of [borrow(point, person(), tracks), borrow(person(), point, tracks)]) {
    expect(poses.flatMap(({ at }) => Object.keys(point).flatMap(at)).every(Number.isFinite)).toBe(true);
  }
});
