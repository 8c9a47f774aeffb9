import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { jointPose, rotation, SEEDED } from "../../testing/arbitraries.ts";
import {
  expectJoint,
  expectNear,
  jointOf,
  motion,
  phaseOf,
  play,
  playTolerantly,
  positionOf,
  run,
} from "../../testing/graphs.ts";
import { about, IDENTITY, inverse, product, turn } from "../../testing/pose-model.ts";
import { held, makeRig, ramp } from "../../testing/rigs.ts";

const body = {
  root: [undefined, [0, 0, 0]],
  chest: ["root", [0, 1, 0]],
  armL: ["chest", [0.2, 1.4, 0]],
  handL: ["armL", [0.7, 1.3, 0.1]],
  armR: ["chest", [-0.2, 1.4, 0]],
  handR: ["armR", [-0.7, 1.3, 0.1]],
};
const names = Object.keys(body);
const mirror = { joints: { armL: "armR", handR: "handL" }, events: { stepL: "stepR" } };
const partnerOf = (name) => name.replace(/[LR]$/, (side) => (side === "L" ? "R" : "L"));
const perJoint = (arbitrary) => fc.record(Object.fromEntries(names.map((name) => [name, arbitrary])));

/** A symmetrical body whose joints have any axes, given in model space. */
function skeleton(axes = {}) {
  const entries = Object.entries(body).map(([name, [parent, place]]) => {
    const undo = inverse(axes[parent] ?? IDENTITY.r);
    const offset = place.map((part, axis) => part - (body[parent]?.[1][axis] ?? 0));
    return [name, { parent, t: turn(undo, offset), r: product(undo, axes[name] ?? IDENTITY.r) }];
  });
  return Object.fromEntries(entries);
}

const posed = (pose, parts) => Object.assign({}, ...names.map((name) => held(name, parts(pose[name]))));
const rigid = ({ t, r }) => ({ t, r });
const mirrorOf = (pose, inputs = {}) => ({ type: "mirror-pose", inputs: { pose, ...inputs } });
const ways = {
  "Mirror Pose": (clip) => ({ source: motion(clip), out: mirrorOf("source.pose") }),
  "Mirror Motion": (clip) => ({ out: motion(clip, { mirrorMotion: true }) }),
};
const few = { ...SEEDED, numRuns: 40 };
const strafing = makeRig(skeleton(), {
  left: { "root.t": ramp(1, [0, 0, 0], [2, 0, 0]) },
  veer: { "root.r": ramp(1, IDENTITY.r, about("y", 40)) },
});

describe.each(Object.entries(ways))("%s", (_, mirrored) => {
  test("puts each joint at its partner's reflection, whatever the joint axes", () => {
    const property = fc.property(perJoint(rotation()), perJoint(jointPose()), (axes, pose) => {
      const rig = makeRig(skeleton(axes), { clip: posed(pose, rigid) });
      const [plain, image] = [play(rig, { out: motion("clip") }), play(rig, mirrored("clip"), { mirror })];
      for (const name of names) {
        const [x, y, z] = positionOf(plain, partnerOf(name));
        expectNear(positionOf(image, name), [-x, y, z], 1e-4);
      }
    });
    fc.assert(property, few);
  });

  test("keeps the morph weights", () => {
    const hero = play(makeRig(skeleton(), { clip: held("root", { morph: 0.75 }) }), mirrored("clip"), { mirror });
    expectNear(hero.morphWeights(), [0.75]);
  });

  test("twice gives the pose back", () => {
    const property = fc.property(perJoint(rotation()), perJoint(jointPose()), (axes, pose) => {
      const rig = makeRig(skeleton(axes), { clip: posed(pose, ({ t, r, s }) => ({ t, r, s })) });
      const { out: once, ...rest } = mirrored("clip");
      const hero = play(rig, { ...rest, once, out: mirrorOf("once.pose") }, { mirror });
      for (const name of names) expectJoint(jointOf(hero, name), { ...pose[name], morph: 0 });
    });
    fc.assert(property, few);
  });

  test.each(["local", "model"])(
    "of a delta, added in %s space to its mirrored reference, gives the mirrored pose",
    (rotationSpace) => {
      const property = fc.property(
        perJoint(rotation()),
        perJoint(jointPose()),
        perJoint(jointPose()),
        (axes, from, to) => {
          const rig = makeRig(skeleton(axes), { from: posed(from, rigid), to: posed(to, rigid) });
          const { out: delta, ...rest } = mirrored("delta");
          const inputs = { pose1: "base.pose", pose2: "delta.pose", weight: 1 };
          const out = { type: "blend-two-additive", attributes: { rotationSpace }, inputs };
          const clips = { delta: { animation: "to", additive: { clip: "from" } } };
          const hero = play(
            rig,
            { ...rest, delta, base: motion("from", { mirrorMotion: true }), out },
            { mirror, clips },
          );
          const image = play(rig, mirrored("to"), { mirror });
          for (const name of names) expectJoint(jointOf(hero, name), jointOf(image, name), 1e-4);
        },
      );
      fc.assert(property, few);
    },
  );

  test("sends a left strafe to the right, and a left turn too", () => {
    const settings = { mirror, rootMotion: { joint: "root" } };
    expectNear(run(play(strafing, mirrored("left"), settings), 1.5).t, [-3, 0, 0]);
    expectJoint(run(play(strafing, mirrored("veer"), settings), 1.5), { r: about("y", -60) });
  });

  test("of a gait stays in step by markers, half a cycle from the unmirrored one", () => {
    const markers = [
      { name: "stepL", time: 0 },
      { name: "stepR", time: 0.5 },
    ];
    const { out: image, ...rest } = mirrored("left");
    const inputs = { pose1: "plain.pose", pose2: "image.pose", weight: 0.3 };
    const out = { type: "blend-two", attributes: { syncMode: "event-track" }, inputs };
    const hero = play(
      strafing,
      { ...rest, image, plain: motion("left"), out },
      { mirror, clips: { left: { markers } } },
    );
    run(hero, 0.2);
    expectNear([phaseOf(hero, "plain"), phaseOf(hero, "source" in rest ? "source" : "image")], [0.2, 0.7]);
  });

  test("with no pairs warns, and changes nothing", () => {
    const { hero, problems } = playTolerantly(strafing, mirrored("left"), { rootMotion: { joint: "root" } });
    expect(problems).toEqual(["warning no-mirror-pairs"]);
    expectNear(run(hero, 1).t, [2, 0, 0]);
  });
});

test("Mirror Motion swaps the names of events, and Mirror Pose does not", () => {
  const settings = { mirror, clips: { left: { events: [{ name: "stepL", time: 0.1 }] } } };
  const heard = Object.values(ways).flatMap((mirrored) => run(play(strafing, mirrored("left"), settings), 0.5).names);
  expect(heard).toEqual(["stepL", "stepR"]);
});

test("with Enabled off, the pose and its travel pass unchanged", () => {
  const nodes = { source: motion("left"), out: mirrorOf("source.pose", { enabled: false }) };
  expectNear(run(play(strafing, nodes, { mirror, rootMotion: { joint: "root" } }), 1).t, [2, 0, 0]);
  const hero = play(strafing, nodes, { mirror });
  hero.update(0.5);
  expectNear(positionOf(hero, "root"), [1, 0, 0]);
});
