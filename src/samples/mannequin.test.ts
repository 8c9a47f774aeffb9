import { readFileSync } from "node:fs";
import * as validator from "gltf-validator";
import { Box3, MathUtils, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { AIMS } from "./facts.ts";
import { buildTailedMannequin } from "./tailed-mannequin.ts";
import { elements } from "./testing/model.ts";
import { bytes, channels, file, player, primitives, restPose, worldMatrices } from "./testing/player.ts";

const STRAFES = ["", "Forward", "Backward"].flatMap((way) => [`Strafe${way}Left`, `Strafe${way}Right`]);
const ACTIONS = ["Crouch", "CrouchWalk", "Jump", "Fall", "Land", "Hit"];
const GET_UPS = ["GetUpFaceUp", "GetUpFaceDown"];
const BASICS = ["Idle", "Walk", "Run", "WalkBackward", "Wave", "Lean"];
const CLIPS = [...BASICS, ...STRAFES, ...Object.keys(AIMS), ...ACTIONS, ...GET_UPS];
const MORPHS = ["smile", "blink", "jawOpen", "browUp"];

const position = (pose, joint) => new Vector3().setFromMatrixPosition(worldMatrices(pose).get(joint));
const morphCurve = (clip, morph) =>
  channels(clip)
    .find(({ target }) => target === "Face/weights")
    .values.map((weights) => weights[MORPHS.indexOf(morph)]);

describe("the file", () => {
  test("is the one committed", () => {
    const committed = readFileSync(new URL("../../public/samples/mannequin.glb", import.meta.url));
    expect(committed.equals(bytes), "Run `npm run samples` and commit the result.").toBe(true);
  });

  test("draws no message from the Khronos validator", async () => {
    expect((await validator.validateBytes(bytes)).issues.messages).toEqual([]);
  });

  test("has a variant with a tail, which is committed and valid too", async () => {
    const tailed = await buildTailedMannequin();
    const committed = readFileSync(new URL("../../public/samples/mannequin-tailed.glb", import.meta.url));
    expect(committed.equals(tailed), "Run `npm run samples` and commit the result.").toBe(true);
    expect((await validator.validateBytes(tailed)).issues.messages).toEqual([]);
  });

  test("keeps to its budget", () => {
    const triangles = primitives.reduce((sum, primitive) => sum + primitive.getIndices().getCount() / 3, 0);
    expect(triangles).toBeLessThanOrEqual(14_000);
    expect(bytes.length).toBeLessThan(900_000);
  });

  test("has the joints and clips that graphs name", () => {
    const limbs = ["clavicle", "upperArm", "forearm", "hand", "thigh", "shin", "foot", "toe"];
    const names = ["root", "hips", "spine", "chest", "upperChest", "neck", "head"].concat(
      limbs.flatMap((limb) => [`${limb}.L`, `${limb}.R`]),
    );
    expect([...worldMatrices(restPose).keys()]).toEqual(expect.arrayContaining(names));
    expect(file.listAnimations().map((animation) => animation.getName())).toEqual(CLIPS);
  });

  test("stands 1.78 m tall on the floor, facing +Z with its left at +X", () => {
    const points = primitives.flatMap((primitive) => elements(primitive.getAttribute("POSITION")));
    const box = new Box3().setFromArray(points.flat());
    expect(box.min.y).toBe(0);
    expect(box.max.y).toBeCloseTo(1.78, 2);
    expect(position(restPose, "hand.L").x).toBeGreaterThan(0.4);
    expect(position(restPose, "toe.L").z).toBeGreaterThan(position(restPose, "foot.L").z);
  });

  test.each(MORPHS)("has a morph named %s that moves the face by 5 mm or more", (name) => {
    const moves = primitives
      .flatMap((primitive) => primitive.listTargets())
      .filter((target) => target.getName() === name)
      .flatMap((target) => elements(target.getAttribute("POSITION")));
    expect(Math.max(...moves.map((move) => Math.hypot(...move)))).toBeGreaterThan(0.005);
  });
});

describe.each(CLIPS)("%s", (clip) => {
  test("has 30 linear keys a second from 0, or two where a value is held", () => {
    const end = Math.max(...channels(clip).map(({ times }) => times.at(-1)));
    const everyKey = Array.from({ length: Math.round(end * 30) + 1 }, (_, key) => Math.fround(key / 30));
    for (const { target, interpolation, times, values } of channels(clip)) {
      const held = new Set(values.map(String)).size === 1;
      expect(interpolation).toBe("LINEAR");
      expect(times, target).toEqual(held ? [0, end] : everyKey);
      expect(held && values[0], target).not.toEqual(restPose[target]?.map(Math.fround));
    }
  });

  test("never flips a quaternion's sign between keys", () => {
    for (const { target, values } of channels(clip).filter((channel) => channel.target.endsWith("rotation"))) {
      const dots = values.slice(1).map((next, key) => next.reduce((sum, part, i) => sum + part * values[key][i], 0));
      expect(Math.min(...dots), target).toBeGreaterThan(0.9);
    }
  });
});

test.each(CLIPS.filter((clip) => !["Jump", "Land", ...GET_UPS].includes(clip)))(
  "%s ends exactly as it starts, root travel aside",
  (clip) => {
    for (const { target, values } of channels(clip).filter((channel) => channel.target !== "root/translation")) {
      expect(values.at(-1), target).toEqual(values[0]);
    }
  },
);

test("Land starts where Jump ends, and ends where Jump starts", () => {
  const poseAt = (clip, key) => ({
    ...restPose,
    ...Object.fromEntries(channels(clip).map(({ target, values }) => [target, values.at(key)])),
  });
  for (const [jumpKey, landKey] of [
    [-1, 0],
    [0, -1],
  ]) {
    const land = poseAt("Land", landKey);
    for (const [target, values] of Object.entries(poseAt("Jump", jumpKey))) {
      expect(land[target], target).toEqual(values.map((value) => expect.closeTo(value, 5)));
    }
  }
});

/** Degrees between a direction and one of a joint's own axes. */
const degreesOff = (pose, joint, axis, direction) =>
  MathUtils.radToDeg(new Vector3(...axis).transformDirection(worldMatrices(pose).get(joint)).angleTo(direction));

test.each(STRAFES)("%s keeps the head and the chest facing forward", (clip) => {
  const forward = new Vector3(0, 0, 1);
  for (let key = 0; key < 30; key++) {
    const pose = player(clip)(key / 30);
    expect(degreesOff(pose, "head", [0, 0, 1], forward)).toBeLessThan(5);
    expect(degreesOff(pose, "upperChest", [0, 0, 1], forward)).toBeLessThan(15);
  }
});

test.each(Object.entries(AIMS))("%s points both arms as stated, hands together, and looks that way", (clip, aim) => {
  const pose = player(clip)(0);
  const [fromUp, yaw] = [90 - aim.elevation, aim.yaw].map(MathUtils.degToRad);
  const direction = new Vector3().setFromSphericalCoords(1, fromUp, yaw);
  expect(degreesOff(pose, "hand.R", [0, -1, 0], direction)).toBeLessThan(0.1);
  expect(degreesOff(pose, "head", [0, 0, 1], direction)).toBeLessThan(12);
  expect(position(pose, "hand.L").distanceTo(position(pose, "hand.R"))).toBeLessThan(0.1);
  for (const side of ["L", "R"]) {
    expect(
      position(pose, `hand.${side}`)
        .sub(position(pose, `upperArm.${side}`))
        .dot(direction),
    ).toBeGreaterThan(0.4);
  }
});

describe("the standing clips", () => {
  const idle = player("Idle")(0);

  test("Idle starts with open eyes and blinks fully", () => {
    expect(morphCurve("Idle", "blink")[0]).toBe(0);
    expect(Math.max(...morphCurve("Idle", "blink"))).toBe(1);
  });

  test("Wave smiles and swings the right hand above the shoulder", () => {
    const wave = player("Wave");
    const path = new Box3().setFromPoints(Array.from({ length: 60 }, (_, key) => position(wave(key / 60), "hand.R")));
    expect(path.min.y).toBeGreaterThan(position(idle, "upperArm.R").y);
    expect(path.max.x - path.min.x).toBeGreaterThan(0.1);
    expect(Math.min(...morphCurve("Wave", "smile"))).toBeGreaterThan(0.5);
  });

  test("Lean carries the head to the left", () => {
    expect(position(player("Lean")(0), "head").x - position(idle, "head").x).toBeGreaterThan(0.1);
  });

  test.each(["Wave", "Lean", ...Object.keys(AIMS)])(
    "%s adds nothing to the hips and legs of Idle's first frame",
    (clip) => {
      const pose = player(clip)(0.3);
      for (const target of Object.keys(restPose).filter((name) => /^(root|hips|thigh|shin|foot|toe)/.test(name))) {
        expect(pose[target], target).toEqual(idle[target].map((value) => expect.closeTo(value, 5)));
      }
    },
  );
});
