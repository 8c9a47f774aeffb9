import { expect, test } from "vitest";
import { modelOf } from "../../testing/models.ts";
import { scaleVelocities } from "./scale-velocities.ts";

test("velocities follow the character's size, and come back whole from a tiny one", () => {
  const clips = { Walk: { velocity: [0, 0, 0.725] }, Idle: { animation: "Stand" } };
  const tiny = scaleVelocities(0.001)(modelOf({}, { clips }));
  expect(tiny.settings.clips).toEqual({ ...clips, Walk: { velocity: [0, 0, 0.000725] } });
  expect(scaleVelocities(1000)(tiny).settings.clips).toEqual(clips);
});
