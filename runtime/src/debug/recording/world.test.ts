import { expect, test } from "vitest";
import { biped, legJoints, node, playControlled } from "../../testing/controllers.ts";
import { expectNear, motion } from "../../testing/graphs.ts";
import { groundOf } from "../../testing/walking.ts";
import { compareTest, createTest, playTest, Recorder, readTest, replayEdited, writeTest } from "../index.ts";

/** A character is carried over level steps, and placed between its update and its pose, as a binding does. */
function recordWalk(isPosed = (_frame) => true) {
  const out = node("footplant-ik", legJoints, { pose: "clip.pose" });
  const hero = playControlled(biped, { clip: motion("sway"), out });
  const ground = groundOf({ height: (x) => (Math.floor(x * 4) % 3) * 0.07 });
  const asked = { count: 0 };
  hero.ground = (ray) => (asked.count++, ground(ray));
  const recorder = new Recorder(hero);
  const poses = Array.from({ length: 130 }, (_, index) => {
    hero.update(1 / 60);
    hero.place([1.003 + index / 50, 0.05, 0]);
    return isPosed(index + 1) ? hero.localPose().slice() : undefined;
  });
  return { recorder, poses, asked, graph: hero.graph };
}

test("planted feet replay bit for bit, across skipped poses, without asking the game", () => {
  const { recorder, poses, asked } = recordWalk((frame) => frame % 11 !== 0);
  const { count } = asked;
  expect(count).toBeGreaterThan(200);
  for (const frame of [1, 10, 12, 13, 60, 120, 122, 130])
    expect(recorder.replay(frame).localPose()).toEqual(poses[frame - 1]);
  expect(asked.count).toBe(count);
});

test("an edited replay and a test stand on the recorded ground", () => {
  const { recorder, poses, graph } = recordWalk();
  const recorded = readTest(writeTest(createTest(recorder, graph, { graph: "g.json" })));
  for (const again of [replayEdited(recorder, graph).recorder, playTest(recorded, graph)])
    for (const frame of [20, 70, 130]) expectNear(again.replay(frame).localPose(), poses[frame - 1]);
  const level = { ...recorded, inputs: recorded.inputs.map((input) => ({ ...input, ground: undefined })) };
  expect([compareTest(recorded, graph), compareTest(level, graph)?.frame]).toEqual([undefined, 1]);
});
