import { readFileSync } from "node:fs";
import * as validator from "gltf-validator";
import { Box3, Line3, MathUtils, Quaternion, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { buildArmedMannequin } from "./armed-mannequin.ts";
import { VAULT_BOX } from "./facts.ts";
import { height, slide } from "./testing/contact.ts";
import { readModel } from "./testing/model.ts";

const bytes = await buildArmedMannequin();
const { file, channels, restPose, player, worldMatrices, footPoints, bodyPoints } = await readModel(bytes);
const CLIPS = file.listAnimations().map((animation) => animation.getName());
const SIDES = ["L", "R"];
const TURNS = { TurnLeft: 90, TurnRight: -90, TurnAround: 180 };
const UP = new Vector3(0, 1, 0);

const durationOf = (clip) => Math.max(...channels(clip).map(({ times }) => times.at(-1)));
const degrees = MathUtils.radToDeg;
const place = (world, joint) => new Vector3().setFromMatrixPosition(world.get(joint));
const axis = (world, joint, ...local) => new Vector3(...local).transformDirection(world.get(joint));

/** Poses from a clip's start to its end. A turn's root is turned as its `turnRate` would turn it. */
function frames(clip, perSecond) {
  const [poseAt, count] = [player(clip), Math.round(durationOf(clip) * perSecond)];
  const turn = MathUtils.degToRad(TURNS[clip.replace("TwoHand", "")] ?? 0);
  return Array.from({ length: count + 1 }, (_, frame) => ({
    ...poseAt(Math.min(frame / count, 1 - 1e-9)),
    "root/rotation": new Quaternion().setFromAxisAngle(UP, (turn * frame) / count).toArray(),
  }));
}

/** The number of the frame with the largest value, and that value. */
function peak(values) {
  const value = Math.max(...values);
  return { value, frame: values.indexOf(value) };
}

function expectAtMost(values, limit, what) {
  const { value, frame } = peak(values);
  expect.soft(value, `${what}, at frame ${frame} of ${values.length}`).toBeLessThan(limit);
}

test("the file is the one committed, and draws no message from the Khronos validator", async () => {
  const committed = readFileSync(new URL("../../public/samples/mannequin-armed.glb", import.meta.url));
  expect(committed.equals(bytes), "Run `npm run samples` and commit the result.").toBe(true);
  expect((await validator.validateBytes(bytes)).issues.messages).toEqual([]);
});

describe.each(CLIPS)("%s", (clip) => {
  const poses = frames(clip, 60);
  const worlds = poses.map(worldMatrices);

  test("slides neither foot by 1 cm while it is down", () => {
    const often = frames(clip, 120);
    for (const side of SIDES) {
      const trail = often.map((pose) => footPoints(pose, side));
      expect.soft(slide(trail, 0.003), side).toBeLessThan(0.01);
    }
  });

  test("keeps body and sword above the floor", () => {
    expectAtMost(
      frames(clip, 30).map((pose) => -height(bodyPoints(pose))),
      0.006,
      "depth",
    );
  });

  test("bends knees forward, over the toes, and never locks one", () => {
    for (const side of SIDES) {
      const bends = poses
        .map((pose) => pose[`shin.${side}/rotation`])
        .map(([x, , , w]) => degrees(2 * Math.atan(x / w)));
      expect.soft(Math.min(...bends), side).toBeGreaterThan(4);
      expectAtMost(bends, 155, `knee ${side}`);
      const twists = worlds.map((world) =>
        degrees(axis(world, `shin.${side}`, 1, 0, 0).angleTo(axis(world, `foot.${side}`, 1, 0, 0))),
      );
      expectAtMost(twists, 45, `ankle ${side}`);
    }
  });

  test("bends no wrist past a right angle", () => {
    for (const side of SIDES) {
      const bends = worlds.map((world) =>
        degrees(axis(world, `forearm.${side}`, 0, 1, 0).angleTo(axis(world, `hand.${side}`, 0, 1, 0))),
      );
      expectAtMost(bends, 90, `wrist ${side}`);
    }
  });

  test("keeps the blade out of its own head, trunk and legs", () => {
    const RADII = { head: 0.14, upperChest: 0.17, hips: 0.15, "shin.L": 0.08, "shin.R": 0.08 };
    for (const [joint, radius] of Object.entries(RADII)) {
      const depths = worlds.map((world) => {
        const centre = place(world, joint).addScaledVector(axis(world, joint, 0, 1, 0), joint === "head" ? 0.08 : 0);
        const blade = new Line3(place(world, "bladeBase"), place(world, "bladeTip"));
        return radius - blade.closestPointToPoint(centre, true, new Vector3()).distanceTo(centre);
      });
      expectAtMost(depths, 0, joint);
    }
  });

  // A pop is a joint whose turn in one frame differs much from its turn in the frame before.
  test("pops no joint", () => {
    for (const target of Object.keys(restPose).filter((name) => name.endsWith("rotation"))) {
      const rotations = poses.map((pose) => new Quaternion(...pose[target]).normalize());
      const turns = rotations.slice(1).map((next, frame) => rotations[frame].clone().invert().multiply(next));
      const jerks = turns.slice(1).map((next, frame) => degrees(next.angleTo(turns[frame])));
      expectAtMost(jerks, 20, target);
    }
  });
});

const feetFromRoot = (pose) => {
  const world = worldMatrices(pose);
  const toRoot = world.get("root").clone().invert();
  return ["foot.L", "toe.L", "foot.R", "toe.R"].map((joint) => place(world, joint).applyMatrix4(toRoot));
};

test.each(CLIPS.filter((clip) => !/Advance|Retreat|^Run$/.test(clip)))("%s meets Guard on its footprints", (clip) => {
  const guard = feetFromRoot(player("Guard")(0));
  const poses = frames(clip, 30);
  const ends = [...(/^(RunStop|GetUp)/.test(clip) ? [] : [poses[0]]), ...(clip === "RunStart" ? [] : [poses.at(-1)])];
  for (const pose of ends) {
    expect(Math.max(...feetFromRoot(pose).map((point, index) => point.distanceTo(guard[index])))).toBeLessThan(0.002);
  }
});

test.each([
  ["RunStart", 1 - 1e-9, 0],
  ["RunStopRight", 0, 7 / 22],
  ["RunStopLeft", 0, 18 / 22],
])("%s meets Run in the same pose", (clip, phase, runPhase) => {
  const [pose, run] = [player(clip)(phase), player("Run")(runPhase)];
  for (const target of Object.keys(restPose).filter((name) => name.endsWith("rotation"))) {
    const [own, wanted] = [pose, run].map((each) => new Quaternion(...each[target]).normalize());
    expect(degrees(own.angleTo(wanted)), target).toBeLessThan(0.5);
  }
});

test.each(CLIPS.filter((clip) => /Slash|Lunge|Charge/.test(clip)))(
  "%s draws back, strikes fast with its weight behind the blade, and recovers more slowly",
  (clip) => {
    const worlds = frames(clip, 60).map(worldMatrices);
    const tips = worlds.map((world) => place(world, "bladeTip"));
    const hips = worlds.map((world) => place(world, "hips"));
    const speeds = tips.slice(1).map((tip, frame) => 60 * tip.distanceTo(tips[frame]));
    const strike = peak(speeds);
    const reaches = tips.map((tip, frame) => tip.z - hips[frame].z);
    expect(Math.min(...reaches.slice(0, strike.frame))).toBeLessThan(peak(reaches).value - 0.7);
    expect(strike.value).toBeGreaterThan(12);
    expect(Math.max(...speeds.slice(strike.frame + 15))).toBeLessThan(strike.value / 3);
    expect(hips[strike.frame + 6].z - hips[strike.frame - 6].z).toBeGreaterThan(0.2);
    expect(hips[strike.frame + 6].y).toBeLessThan(hips[strike.frame - 6].y - 0.03);
  },
);

test.each(CLIPS.filter((clip) => clip.startsWith("TwoHand")))("%s keeps the left fist on the hilt", (clip) => {
  const gaps = frames(clip, 120).map((pose) => {
    const world = worldMatrices(pose);
    const fist = new Vector3(-0.027, -0.082, 0).applyMatrix4(world.get("hand.L"));
    const blade = new Line3(place(world, "bladeBase"), place(world, "bladeTip"));
    return blade.closestPointToPoint(fist, false, new Vector3()).distanceTo(fist);
  });
  expectAtMost(gaps, 0.015, "gap");
});

test("Lunge travels only while both feet are in the air", () => {
  const poses = frames("Lunge", 60);
  const travelling = poses.slice(1, -1).filter((pose, frame) => {
    const [before, now, after] = [poses[frame], pose, poses[frame + 2]].map((each) => each["root/translation"][2]);
    return before < now - 1e-5 && now < after - 1e-5;
  });
  expect(travelling.length).toBeGreaterThan(10);
  for (const pose of travelling) for (const side of SIDES) expect(height(footPoints(pose, side))).toBeGreaterThan(0.01);
});

test("Roll goes head over heels with its back on the floor", () => {
  const poses = frames("Roll", 30);
  const upsideDown = poses.filter((pose) => axis(worldMatrices(pose), "chest", 0, 1, 0).y < -0.5);
  expect(upsideDown.length).toBeGreaterThan(2);
  expect(height(bodyPoints(upsideDown.at(-1)))).toBeLessThan(0.01);
});

test("Vault clears its box, with the left hand still on top", () => {
  const { near, depth, height: top } = VAULT_BOX;
  const box = new Box3(new Vector3(-2, 0, near), new Vector3(2, top, near + depth)).expandByScalar(-0.01);
  const poses = frames("Vault", 60);
  expectAtMost(
    poses.map((pose) => bodyPoints(pose).filter((point) => box.containsPoint(point)).length),
    1,
    "points in the box",
  );
  const wrists = poses.map((pose) => place(worldMatrices(pose), "hand.L"));
  const resting = wrists.filter(({ y, z }) => y < top + 0.06 && z > near && z < near + depth);
  expect(resting.length).toBeGreaterThan(7);
  expect(new Box3().setFromPoints(resting).getSize(new Vector3()).length()).toBeLessThan(0.02);
});
