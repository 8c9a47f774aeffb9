import { expect, test } from "vitest";
import { modelOf } from "../../testing/models.ts";
import { setSetting } from "../settings.ts";
import { scaleVelocities, withVelocitiesFollowing } from "./velocities.ts";

test("velocities follow the character's size, and come back whole from a tiny one", () => {
  const clips = { Walk: { velocity: [0, 0, 0.725] }, Idle: { animation: "Stand" } };
  const tiny = scaleVelocities(0.001)(modelOf({}, { clips }));
  expect(tiny.settings.clips).toEqual({ ...clips, Walk: { velocity: [0, 0, 0.000725] } });
  expect(scaleVelocities(1000)(tiny).settings.clips).toEqual(clips);
});

const changed = (settings, key, value) =>
  withVelocitiesFollowing(setSetting(key, value))(modelOf({}, settings)).settings.clips;

// Once a file's +X is forward, its +Z is to the right, which is -X. Once its +Z is up, its +Y is backward.
test.each([
  [{}, "facing", "-z", [-1, 2, -3]],
  [{}, "facing", "+x", [-3, 2, 1]],
  [{ facing: "+x" }, "facing", undefined, [3, 2, -1]],
  [{ facing: "+x" }, "facing", "-x", [-1, 2, -3]],
  [{}, "up", "+z", [1, 3, -2]],
  [{ facing: "-z" }, "scale", 2, [2, 4, 6]],
])("with %j, setting %s to %s makes a velocity of 1, 2, 3 into %j", (settings, key, value, velocity) => {
  const clips = { Walk: { velocity: [1, 2, 3] }, Typo: { velocity: [1, "2", 3] } };
  expect(changed({ ...settings, clips }, key, value)).toEqual({ ...clips, Walk: { velocity } });
});

test("a retargeted clip's velocity follows its skeleton's facing, and a copied one's the character's", () => {
  const [velocity, backward] = [
    [0, 0, 1],
    [0, 0, -1],
  ];
  const settings = {
    skeletons: { other: {}, twin: { retarget: false } },
    clips: { a: { skeleton: "other", velocity }, b: { skeleton: "twin", velocity } },
  };
  expect(changed(settings, "facing", "-z")).toMatchObject({ a: { velocity }, b: { velocity: backward } });
  const skeletons = { other: { facing: "-z" }, twin: { retarget: false, facing: "-z" } };
  expect(changed(settings, "skeletons", skeletons)).toMatchObject({ a: { velocity: backward }, b: { velocity } });
});
