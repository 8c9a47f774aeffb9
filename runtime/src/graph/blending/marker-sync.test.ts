import { describe, expect, test } from "vitest";
import { expectNear, motion, phaseOf, play, playTolerantly, run, STEPS, tree } from "../../testing/graphs.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({
  walk: dialClip(1),
  run: dialClip(0.8),
  limp: dialClip(2),
  twice: dialClip(2),
  stop: dialClip(1),
  still: { "dial.t": [[0, [0, 7, 0]]] },
});

/** Each footfall is a marker and an event. The left foot is first. */
function feet(...times) {
  const markers = times.map((time, index) => ({ name: index % 2 ? "R" : "L", time }));
  return { markers, events: markers };
}

const settings = {
  parameters: { w: 0.5 },
  mirror: { joints: { dial: "dial" }, events: { L: "R" } },
  clips: {
    walk: feet(0, 0.5),
    run: feet(0.4, 0),
    limp: feet(0.25, 1.75),
    twice: feet(0.1, 0.5, 1.2, 1.7),
    stop: feet(0.03, 0.53),
  },
};
const blend = (pose1, pose2, attributes = {}, weight = "p.w") => ({
  type: "blend-two",
  attributes: { syncMode: "event-track", eventFilterMode: "both-nodes", ...attributes },
  inputs: { pose1: `${pose1}.pose`, pose2: `${pose2}.pose`, weight },
});
const space = (names, attributes = {}) => ({
  type: "blend-space-1d",
  attributes: {
    clips: names.map((clip, position) => ({ clip, position })),
    syncMode: "event-track",
    eventFilterMode: "all-currently-active-motions",
    ...attributes,
  },
  inputs: { x: "p.w" },
});
const [walk, running, limp] = ["walk", "run", "limp"].map((clip) => motion(clip));
const over = (inner, more = {}) => ({ a: walk, b: running, inner, ...more, out: blend("a", "inner") });
const arrangements = {
  "a blend": [2, { walk, running, out: blend("walk", "running") }],
  "a blend space": [2, { out: space(["walk", "run"]) }],
  "a blend space that its second clip leads": [2, { out: space(["limp", "run"], { syncLeaderMotion: "run" }) }],
  "a clip of two cycles that follows": [2, over(motion("twice"))],
  "a clip of two cycles that leads": [2, { walk, twice: motion("twice"), out: blend("twice", "walk") }],
  "a mirrored clip": [2, over(motion("limp", { mirrorMotion: true }))],
  "a reversed clip": [2, over(motion("limp", { reverse: true }))],
  "a blend that follows": [3, over(blend("b", "limp"), { limp })],
  "a blend that leads": [3, { walk, running, limp, inner: blend("running", "limp"), out: blend("inner", "walk") }],
  "a blend space in a nested tree": [3, over(tree({ out: space(["run", "limp"]) }))],
  "two blend spaces": [4, { a: space(["limp", "walk"]), b: space(["run", "twice"]), out: blend("a", "b") }],
  "a Pose Mask": [2, over({ type: "pose-mask", inputs: { basePose: "b.pose" } })],
  "a Blend N": [
    3,
    over({ ...blend(), type: "blend-n", inputs: { pose0: "b.pose", pose1: "limp.pose", weight: "p.w" } }, { limp }),
  ],
};

describe.each(STEPS)("in steps of %f", (dt) => {
  test.each(Object.entries(arrangements))("feet land together through a fade, with %s", (_, [clipCount, nodes]) => {
    const hero = play(rig, nodes, settings);
    let landings = 0;
    for (let time = 0; time < 6; time += dt) {
      hero.set("w", 0.05 + 0.15 * time);
      const bySource = {};
      for (const { node, clip, name } of run(hero, dt, dt).events) (bySource[`${node} ${clip}`] ??= []).push(name);
      const sequences = Object.values(bySource);
      expect(sequences).toEqual(Array(sequences.length > 0 ? clipCount : 0).fill(sequences[0]));
      landings += sequences[0]?.length ?? 0;
    }
    expect(landings).toBeGreaterThan(5);
  });

  test("a follower of two cycles plays both in turn, lap after lap", () => {
    const hero = play(rig, { walk, twice: motion("twice"), out: blend("walk", "twice", {}, 0) }, settings);
    run(hero, 0.25, dt);
    // The middle of each of its segments, as the walk is in the middle of one of its own.
    for (const time of [0.3, 0.85, 1.45, 1.9, 0.3, 0.85, 1.45, 1.9, 0.3]) {
      expectNear(phaseOf(hero, "twice"), time / 2);
      run(hero, 0.5, dt);
    }
  });

  test("a blend takes the mean frequency of each segment, and a blend space the mean length", () => {
    // The walk's segments last 0.5 s each, and the limp's 1.5 s and 0.5 s.
    for (const [nodes, leftToRight] of [
      [{ walk, limp, out: blend("walk", "limp") }, 1 / (0.5 / 0.5 + 0.5 / 1.5)],
      [{ out: space(["walk", "limp"]) }, 1],
    ]) {
      const hero = play(rig, nodes, settings);
      expect(run(hero, 2 * leftToRight + 0.499, dt).names.join("")).toMatch(/^[LR]{6}$/);
      expect(run(hero, 0.002, dt).names).toEqual(["R", "R"]);
    }
  });

  test.each([
    ["most-active", [["walk", 0.75]]],
    [
      "both-nodes",
      [
        ["walk", 0.75],
        ["stop", 0.25],
      ],
    ],
  ])("of two footsteps 30 ms apart early in a fade, %s passes %j", (eventFilterMode, expected) => {
    const out = blend("walk", "stop", { syncMode: "disabled", eventFilterMode }, 0.25);
    const { events } = run(play(rig, { walk, stop: motion("stop"), out }, settings), 0.9, dt);
    expect(events.filter(({ name }) => name === "R").map(({ clip, weight }) => [clip, weight])).toEqual(expected);
  });

  test.each(["full-clip", "event-track"])(
    "a leader that leaves a still pose takes up its follower's phase, under %s sync",
    (syncMode) => {
      const nodes = { inner: space(["still", "walk"]), limp, out: blend("inner", "limp", { syncMode }, 0.5) };
      const hero = play(rig, nodes, { ...settings, parameters: { w: 0 } });
      run(hero, 1.5, dt);
      hero.set("w", 0.1);
      hero.update(0);
      expectNear(phaseOf(hero, "limp"), 0.75);
    },
  );
});

test("a follower with no segment of the right names runs free", () => {
  const clips = { ...settings.clips, limp: { markers: [{ name: "other", time: 1 }] } };
  const hero = play(rig, { walk, limp, out: blend("walk", "limp") }, { ...settings, clips });
  run(hero, 0.5);
  expectNear([phaseOf(hero, "walk"), phaseOf(hero, "limp")], [0.5, 0.25]);
});

test("a shared pose that cannot be synced is named, also behind nodes that pass its clock on", () => {
  const problemsWith = (order) => {
    const nodes = {
      walk,
      limp,
      masked: { type: "pose-mask", inputs: { basePose: "walk.pose" } },
      flipped: { type: "mirror-pose", inputs: { pose: "masked.pose" } },
      inner: blend("limp", "flipped"),
      out: blend(...order, { syncMode: "disabled" }),
    };
    return playTolerantly(rig, nodes, settings).problems;
  };
  expect(problemsWith(["walk", "inner"])).toEqual(["warning sync-conflict"]);
  expect(problemsWith(["inner", "walk"])).toEqual([]);
});
