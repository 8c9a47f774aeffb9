import { expect, test } from "vitest";
import { borrow, degrees, person } from "../../testing/borrowing.ts";
import { expectNear } from "../../testing/graphs.ts";
import { about } from "../../testing/pose-model.ts";
import { held, ramp } from "../../testing/rigs.ts";

const plain = person();

/** A person with one more joint, a quarter of the way along a bone. */
function withTwist(start, end, hang) {
  const at = plain[start][1].map((part, axis) => 0.75 * part + 0.25 * plain[end][1][axis]);
  const twist = [hang === "from the root" ? "root" : start, at];
  return { ...plain, twist, ...(hang === "in line" && { [end]: ["twist", plain[end][1]] }) };
}

const roll = ({ axis }, name) => degrees(axis(name, 2), [0, 0, 1]);
const BONES = [
  ["elbowL", "handL", "handL", "x"],
  ["armL", "elbowL", "armL", "x"],
  ["kneeL", "footL", "footL", "y"],
  ["thighL", "kneeL", "thighL", "y"],
];

test.each(
  ["in line", "beside the next joint", "from the root"].flatMap((hang) => BONES.map((bone) => [hang, ...bone])),
)(
  "a twist joint that hangs %s, a quarter of the way from %s to %s, takes a quarter of the roll",
  (hang, start, end, rolled, axis) => {
    const pose = borrow(withTwist(start, end, hang), plain, held(rolled, { r: about(axis, 80) }))[30]!;
    expectNear([roll(pose, "twist"), roll(pose, end)], [20, 80], 0.05);
    expectNear(pose.at(end), plain[end][1], 1e-4);
  },
);

test("a wrist that only bends rolls nothing", () => {
  const pose = borrow(withTwist("elbowL", "handL", "in line"), plain, held("handL", { r: about("z", 70) }))[30]!;
  expectNear(pose.axis("twist", 1), [0, 1, 0], 1e-4);
});

test("a roll past half a turn does not flip the twist joint", () => {
  const tracks = { "handL.r": ramp(1, about("x", 140), about("x", 220)) };
  for (const [frame, pose] of borrow(withTwist("elbowL", "handL", "in line"), plain, tracks).entries()) {
    expectNear(roll(pose, "twist"), (140 + (80 * frame) / 60) / 4, 0.05);
  }
});

test("a twist joint that the source has too follows its keys, and shares the roll if they leave it at rest", () => {
  const body = withTwist("elbowL", "handL", "beside the next joint");
  const hand = held("handL", { r: about("x", 80) });
  expect(roll(borrow(body, body, { ...hand, ...held("twist", { r: about("x", 55) }) })[30], "twist")).toBeCloseTo(
    55,
    1,
  );
  const resting = held("twist", { r: [0, 0, 0, 1] });
  expect(roll(borrow(body, body, { ...hand, ...resting })[30], "twist")).toBeCloseTo(20, 1);
  expect(roll(borrow(body, body, hand)[30], "twist")).toBeCloseTo(20, 1);
});
