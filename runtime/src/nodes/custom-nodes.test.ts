import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import * as runtime from "../index.ts";
import { folderOf } from "../load/testing/projects.ts";
import { garbagePerCall } from "../testing/allocation.ts";
import { between } from "../testing/arbitraries.ts";
import { anyChain, minus, node, plus } from "../testing/controllers.ts";
import { documentOf, expectJoint, expectNear, jointOf, motion, positionOf, run, STEPS } from "../testing/graphs.ts";
import { about, product, turn } from "../testing/pose-model.ts";
import { dialClip, dialRig, makeRig } from "../testing/rigs.ts";

const UP = [0, 1, 0];
const walker = dialRig({ walk: dialClip(0.8, { travel: 2 }), run: dialClip(0.4) });
const walking = { rootMotion: { joint: "root" }, clips: { walk: { events: [{ name: "step", time: 0.2 }] } } };

// The guide's nodes get a copy of the runtime that shares no module with the one that compiles them.
vi.resetModules();
const otherCopy = await import("../index.ts");
async function guideNodes() {
  const blocks = readFileSync("docs/custom-nodes.md", "utf8").matchAll(/^```ts\r?\n\/\/ (\S+)([^]*?)^```/gm);
  const guideModules = Object.fromEntries(Array.from(blocks, (block) => block.slice(1)));
  return (await import(join(folderOf(guideModules), "src/nodes.ts"))).default;
}
const play = (nodes, rig, tree, settings?) =>
  runtime.compile(documentOf({ bind: { type: "bind-pose" }, ...tree }, settings), rig, { nodes }).createInstance();

describe("the guide's nodes, from another copy of the runtime", () => {
  test("Turn Joint swings a joint's children about the character's up axis, whatever the rig's axes", async () => {
    const nodes = await guideNodes();
    expect(otherCopy.JointAccess).not.toBe(runtime.JointAccess);
    const swings = fc.property(anyChain(3, 5), between(-170, 170), ({ rig, settings }, angle) => {
      const [still, turned] = [0, angle].map((degrees) =>
        play(nodes, rig, { out: node("turn-joint", { joint: "j1" }, { pose: "bind.pose", angle: degrees }) }, settings),
      );
      const pivot = positionOf(still, "j1");
      expectNear(positionOf(turned, "j1"), pivot, 1e-4);
      const arm = turn(about(UP, angle), minus(positionOf(still, "j2"), pivot));
      expectNear(positionOf(turned, "j2"), plus(pivot, arm), 1e-4);
    });
    fc.assert(swings);
  });

  test.each(STEPS)("Loop Clip gives the pose, events and root motion of its clip, in steps of %f", async (dt) => {
    const hero = play(
      await guideNodes(),
      walker,
      { out: node("loop-clip", { clip: "walk" }, { speed: 1.5 }) },
      walking,
    );
    const { names, t } = run(hero, 1.5, dt);
    // 2.25 s of a clip that covers 2 m in 0.8 s.
    expect(names).toEqual(["step", "step", "step"]);
    expectNear(t, [0, 0, 5.625]);
    expectNear(jointOf(hero, "dial").t[0], 2.25 - 1.6);
  });

  test("a blend syncs Loop Clip as it does a Motion", async () => {
    const nodes = await guideNodes();
    const [custom, builtIn] = [node("loop-clip", { clip: "walk" }), motion("walk")].map((walk) => {
      const out = node("blend-two", { syncMode: "full-clip" }, { pose1: "run.pose", pose2: "walk.pose", weight: 0.5 });
      const hero = play(nodes, walker, { walk, run: motion("run"), out }, walking);
      return [run(hero, 1), [...hero.localPose()]];
    });
    expect(custom).toEqual(builtIn);
  });

  test("they make no garbage", async () => {
    const walk = node("loop-clip", { clip: "walk" });
    const out = node("turn-joint", { joint: "dial" }, { pose: "walk.pose", angle: 33.3 });
    const hero = play(await guideNodes(), walker, { walk, out }, walking);
    const frame = () => {
      hero.update(0.02);
      hero.localPose();
    };
    expect(garbagePerCall(frame)).toBeLessThan(1);
  });
});

describe("JointAccess", () => {
  const [upper, lower, twist] = [about(UP, 90), about([1, 0, 0], 30), about([0, 0, 1], 45)];
  const rig = makeRig({ a: { t: [0, 1, 0], r: upper, s: [2, 2, 2] }, b: { parent: "a", t: [0, 0, 1], r: lower } });

  /** Reads the joint "b", and then twists it. */
  function probe(space, joint = 1) {
    let seen;
    const definition = otherCopy.defineNode({
      type: "probe",
      name: "Probe",
      tab: "Misc",
      help: "",
      attributes: {},
      ports: { inputs: {}, outputs: { pose: { type: "pose", label: "Pose", help: "" } } },
      build(builder) {
        const access = new otherCopy.JointAccess(builder, joint, space);
        const [{ buffer }, { poses }] = [builder.poseOutput(), builder];
        const [at, by] = [builder.slot(...new Float64Array(10)), builder.slot(...twist)];
        return {
          pose(state) {
            poses.copy(buffer, poses.bind);
            access.read(state, buffer);
            access.getPosition(state, at);
            access.getRotation(state, at + 3);
            access.getScale(state, at + 7);
            const values = [...state.subarray(at, at + 10)];
            seen = { t: values.slice(0, 3), r: values.slice(3, 7), s: values.slice(7) };
            access.rotate(state, buffer, by);
          },
        };
      },
    });
    const hero = play([definition], rig, { out: { type: "probe" } });
    hero.place([5, 0, 0]);
    return { after: jointOf(hero, "b"), seen };
  }

  test.each([
    ["local", { t: [0, 0, 1], r: lower, s: [1, 1, 1] }],
    ["model", { t: [2, 1, 0], r: product(upper, lower), s: [2, 2, 2] }],
    ["world", { t: [7, 1, 0], r: product(upper, lower), s: [2, 2, 2] }],
  ])("reads and turns a joint in %s space", (space, expected) => {
    const { seen, after } = probe(space);
    expectJoint(seen, expected);
    const turned = product(twist, expected.r);
    expectJoint(after, { t: [0, 0, 1], r: space === "local" ? turned : product(about(UP, -90), turned) });
  });

  test("refuses a joint or a space that does not exist", () => {
    expect(() => probe("local", 2)).toThrow("There is no joint 2. Pass what node.joint() gives.");
    expect(() => probe("object")).toThrow('There is no space "object"');
  });
});
