import { expect, test } from "vitest";
import { JUMP } from "../../src/samples/facts.ts";
import { createCapsule } from "./physics.ts";

const FLIGHT = JUMP.duration - JUMP.takeOff;

test("a jump lifts the capsule along the Jump clip's parabola, and is no fall", async () => {
  const capsule = await createCapsule([]);
  capsule.jump();
  for (let frame = 1; frame <= 60; frame++) {
    const time = frame / 60;
    const height = Math.max(0, (9.81 / 2) * time * (FLIGHT - time));
    expect(capsule.move({ x: 0, y: 0, z: 0 }, 1 / 60).y).toBeCloseTo(height, 2);
    expect(capsule.jumpHeight).toBeCloseTo(height, 3);
    expect(capsule.isFalling).toBe(false);
  }
});

test("a ledge that is too high for a step takes a jump", async () => {
  const capsule = await createCapsule([{ shape: "box", size: [4, 0.45, 8], at: [0, 0.225, 5] }]);
  const walk = () => Array.from({ length: 90 }, () => capsule.move({ x: 0, y: 0, z: 1.4 / 60 }, 1 / 60)).at(-1);
  expect(walk().y).toBeCloseTo(0, 2);
  capsule.jump();
  expect(walk().y).toBeCloseTo(0.45, 2);
});
