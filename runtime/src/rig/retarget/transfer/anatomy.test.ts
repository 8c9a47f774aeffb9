import { expect, test } from "vitest";
import { borrow, degrees, distance, keyed, minus, person, rehung, without } from "../../../testing/borrowing.ts";
import { expectNear } from "../../../testing/graphs.ts";
import { about, turn } from "../../../testing/pose-model.ts";
import { ramp } from "../../../testing/rigs.ts";

const NONE = [0, 0, 0, 1];
const tall = person({ torso: 0.7, thigh: 0.3 });
const ALL = Object.keys(tall).filter((name) => name !== "root");
const around = (pivot, rotation, point) => turn(rotation, minus(point, pivot)).map((part, axis) => part + pivot[axis]);

/** Tracks that swing joints about a pivot, for a rig that hangs each of them from its root. */
function swung(body, names, pivot, rotationAt) {
  const tracks = names.flatMap((name) => [
    [`${name}.r`, keyed(rotationAt)],
    [`${name}.t`, keyed((time) => around(body[pivot][1], rotationAt(time), body[name][1]))],
  ]);
  return Object.fromEntries(tracks);
}

const bow = { "spine.r": ramp(1, NONE, about("x", 60)) };
const UPPER = ["spine", "chest", "head", "armL", "elbowL", "handL", "armR", "elbowR", "handR"];
const looseBow = swung(person(), UPPER, "spine", (time) => about("x", 60 * time));

test.each([
  ["arms that hang from the root", rehung(tall, ["armL", "armR"]), person(), bow],
  ["arms that hang from the hips", rehung(tall, ["armL", "armR"], "hips"), person(), bow],
  ["joints that all hang from the root", rehung(tall, ALL), person(), bow],
  ["joints whose sources all hang from the root", tall, rehung(person(), ALL), looseBow],
  ["joints that hang from the root in both rigs", rehung(tall, ALL), rehung(person(), ALL), looseBow],
])("%s go round with the trunk, also between the clip's keys", (_, body, source, tracks) => {
  for (const [frame, pose] of borrow(body, source, tracks).entries()) {
    for (const name of UPPER) expectNear(pose.at(name), around(tall.spine[1], about("x", frame), tall[name][1]), 1e-3);
  }
});

const kick = { "kneeL.r": ramp(1, NONE, about("x", 90)) };
const looseKick = { ...kick, ...swung(person(), ["footL"], "kneeL", (time) => about("x", 90 * time)) };
const FEET = ["footL", "footR"];
const stubby = person({ thigh: 0.4, shin: 0.2 });

test.each([
  ["the character's root", rehung(stubby, FEET), person(), kick],
  ["the character's hips", rehung(stubby, FEET, "hips"), person(), kick],
  ["the source's root", stubby, rehung(person(), FEET), looseKick],
  ["both roots", rehung(stubby, FEET), rehung(person(), FEET), looseKick],
])("a foot that hangs from %s stays on the end of its shin", (_, body, source, tracks) => {
  const poses = borrow(body, source, tracks);
  for (const { at } of poses) expectNear(distance(at("kneeL"), at("footL")), 0.2, 1e-3);
  expectNear(poses[60]!.at("footL"), [0.1, 0.28, -0.2], 1e-3);
});

test("unmatched joints under a control follow the part they lie on, and one at the origin stays there", () => {
  const extras = {
    control: ["root", [0, 1, 0]],
    pad: ["control", [0.35, 1.43, 0]],
    jaw: ["root", [0, 1.6, 0.08]],
    beard: ["jaw", [0, 1.3, 0.15]],
    neutral: [undefined, [0, 0, 0]],
  };
  const { at } = borrow({ ...person(), ...extras }, person(), bow)[60]!;
  for (const name of ["pad", "jaw", "beard"])
    expectNear(at(name), around([0, 1.08, 0], about("x", 60), extras[name][1]), 1e-4);
  expectNear(at("neutral"), [0, 0, 0]);
});

test.each([
  ["a marker at its end", { elbowL: ["armL", [0.5, 1.43, 0]], tip: ["elbowL", [0.7, 1.43, 0.2]] }, [1, 0, 1]],
  ["its own axes", { elbowL: ["armL", [0.5, 1.43, 0], about("y", -45)] }, [1, 0, 0]],
])("a forearm with no hand, bent at rest as %s shows, points as the source's does", (_, joints, along) => {
  const body = { ...without(person(), "handL"), ...joints };
  const { axis } = borrow(body, person(), { "elbowL.r": ramp(1, NONE, about("z", 90)) })[60]!;
  const direction = [0, 1, 2].map((part) => along[0] * axis("elbowL", 0)[part]! + along[2] * axis("elbowL", 2)[part]!);
  expect(degrees(direction, [0, 1, 0])).toBeLessThan(0.1);
});

test.each([[[]], [["kneeL", "kneeR"]]])("legs with no feet, whose entry lists %j, stand on their tips", (feet) => {
  const body = without(person({ thigh: 0.6, shin: 0.15 }), ...FEET);
  const squat = { "hips.t": keyed((time) => [0, 0.53 + 0.45 * Math.cos((time * Math.PI) / 2), 0]) };
  for (const side of "LR") {
    squat[`thigh${side}.r`] = ramp(1, NONE, about("x", -90));
    squat[`knee${side}.r`] = ramp(1, NONE, about("x", 90));
  }
  const { at, axis } = borrow(body, person(), squat, { feet })[60]!;
  expectNear(axis("kneeL", 1), [0, 1, 0], 1e-4);
  expectNear(at("kneeL")[1], 0.23, 1e-3);
});

test("with root motion from the hips, the source's moving root leaves the character's root at rest", () => {
  const body = rehung(person(), FEET);
  const stride = { "root.t": ramp(1, [0, 0, 0], [0, 0, 2]) };
  for (const { at } of borrow(body, person(), stride, {}, { rootMotion: { joint: "hips" } })) {
    for (const name of ["root", "hips", "footL"]) expectNear(at(name), body[name][1], 1e-3);
  }
});
