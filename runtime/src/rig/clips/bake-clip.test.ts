import fc from "fast-check";
import { expect, test } from "vitest";
import { rareFeatures } from "../../graph/rare-features.ts";
import { compileLinked } from "../../load/index.ts";
import { between, jointPose, SEEDED } from "../../testing/arbitraries.ts";
import {
  documentOf,
  expectJoint,
  expectNear,
  jointOf,
  motion,
  play,
  playTolerantly,
  run,
} from "../../testing/graphs.ts";
import { about, IDENTITY, subtract } from "../../testing/pose-model.ts";
import { dialClip, dialRig, held, makeRig } from "../../testing/rigs.ts";
import { Allocations } from "../../pose/allocations.ts";
import { bakeClip } from "./bake-clip.ts";
import { PoseSpace } from "../pose-space.ts";

const layered = (base, delta) => ({
  base,
  delta,
  out: { type: "blend-two-additive", inputs: { pose1: "base.pose", pose2: "delta.pose", weight: 1 } },
});

test("an additive clip is its difference from the bind pose, or from another clip's pose", () => {
  const property = fc.property(jointPose(), jointPose(), jointPose(), (bind, pose, reference) => {
    const rig = makeRig({ arm: bind }, { pose: held("arm", pose), reference: held("arm", reference) }, bind.morph);
    const delta = (additive) => jointOf(play(rig, { out: motion("pose") }, { clips: { pose: { additive } } }), "arm");
    expectJoint(delta("bind"), subtract(pose, bind));
    expectJoint(delta({ clip: "reference" }), subtract(pose, reference));
  });
  fc.assert(property, SEEDED);
});

test("what an additive clip does not key is at its bind value, which may differ from the reference", () => {
  const bind = { t: [0, 1, 0], r: about("x", 40) };
  const rig = makeRig(
    { arm: bind, leg: bind },
    { pose: { "face.morph": [[0, 1]] }, reference: held("arm", { t: [0, 3, 0] }) },
  );
  const hero = play(rig, { out: motion("pose") }, { clips: { pose: { additive: { clip: "reference" } } } });
  expectNear(jointOf(hero, "arm").t, [0, -2, 0]);
  expectJoint(jointOf(hero, "leg"), { ...IDENTITY, morph: 1 });
});

test("a cubic clip made additive against its first frame, and added to that frame, is the clip again", () => {
  const cubic = (...keys) => ({ interpolation: "cubic", keys });
  const wave = {
    "arm.t": cubic([0, [0, 0, 0], [1, 2, 3], [4, 0, -2]], [1, [1, 1, 5], [0, 1, 0], [0, 0, 0]]),
    "arm.r": cubic(
      [0, [0, 0, 0, 0], about("z", 50), [0.5, 0.2, 0, 0]],
      [1, [0, -0.4, 0.3, 0], about("x", 70), [0, 0, 0, 0]],
    ),
    "arm.s": cubic([0, [0, 0, 0], [2, 2, 0.5], [1, 0, 1]], [1, [0, 3, 0], [1, 3, 1], [0, 0, 0]]),
  };
  const rig = makeRig({ arm: {} }, { wave });
  const clips = { delta: { animation: "wave", additive: { clip: "wave", time: 0 } } };
  const property = fc.property(between(0, 0.999), (time) => {
    const [plain, rebuilt] = [{ out: motion("wave") }, layered(motion("wave", { playSpeed: 0 }), motion("delta"))].map(
      (nodes) => {
        const hero = play(rig, nodes, { clips });
        hero.update(time);
        return jointOf(hero, "arm");
      },
    );
    expectJoint(rebuilt, plain);
  });
  fc.assert(property, SEEDED);
});

test("an additive clip's travel becomes root motion, and is not in the pose as well", () => {
  const rig = dialRig({ lunge: dialClip(1, { travel: 2 }) });
  const settings = { rootMotion: { joint: "root" }, clips: { lunge: { additive: "bind" } } };
  const hero = play(rig, layered({ type: "bind-pose" }, motion("lunge")), settings);
  expectNear(run(hero, 0.5).t, [0, 0, 1]);
  expectNear(jointOf(hero, "root").t, [0, 0, 0]);
});

test("a clip from another file moves the joints of the same names", () => {
  const body = makeRig({ hips: {}, arm: { parent: "hips" } });
  const moves = makeRig(
    { tail: {}, arm: {} },
    { reach: { ...held("arm", { t: [1, 2, 3] }), ...held("tail", { t: [9, 9, 9] }) } },
  );
  const settings = { clips: { reach: { file: "moves.glb", animation: 0 } } };
  const hero = compileLinked(documentOf({ out: motion("reach") }, settings), body, {
    files: { "moves.glb": moves },
  }).createInstance();
  expectNear([...jointOf(hero, "hips").t, ...jointOf(hero, "arm").t], [0, 0, 0, 1, 2, 3]);
  expect(playTolerantly(body, { out: motion("reach") }, settings).problems).toEqual(["error missing-file"]);
});

test("a clip is baked again only when its recipe differs", () => {
  const rig = dialRig({ walk: dialClip(1), run: dialClip(1) });
  const user = new Allocations();
  const bake = (animation, reference) =>
    bakeClip(
      PoseSpace.of(rig, user),
      { source: { rig, animation }, extraction: undefined, reference },
      user,
      rareFeatures,
    );
  const [walk, other] = rig.animations;
  expect(bake(walk)).toBe(bake(walk));
  expect(
    new Set([
      bake(walk),
      bake(other),
      bake(walk, { time: 0 }),
      bake(walk, { source: { rig, animation: other }, time: 0 }),
    ]).size,
  ).toBe(4);
});
