import { describe, expect, test } from "vitest";
import { inspectNode } from "../../authoring.ts";
import {
  expectJoint,
  expectNear,
  jointOf,
  phaseOf,
  play,
  playTolerantly,
  run,
  STEPS,
  weightsOf,
} from "../../testing/graphs.ts";
import { about, blend } from "../../testing/pose-model.ts";
import { dialClip, dialRig, held } from "../../testing/rigs.ts";

const low = { t: [1, 2, 3], r: about("x", 20), s: [1, 1, 1], morph: 0.2 };
const high = { t: [-1, 0, 5], r: about("y", 100), s: [2, 3, 1], morph: 1 };
const rig = dialRig({
  a: dialClip(1, { travel: 3 }),
  b: dialClip(1.5, { mark: 1, travel: 1.5 }),
  quick: dialClip(0.8, { mark: 2 }),
  back: dialClip(1, { mark: -1, travel: -1 }),
  still: { "dial.t": [[0, [0, 7, 0]]] },
  low: held("dial", low),
  high: held("dial", high),
});

const at = (clip, position, speed) => ({ clip, position, speed });
const twoClips = [at("a", 0), at("b", 1)];

function space({ lerp = 0, clips = twoClips, inputs = {}, parameters = {}, settings = {}, ...attributes } = {}) {
  const out = {
    type: "sample-blendspace-1d",
    attributes: { clips, ...attributes },
    inputs: { lerp: "p.x", ...inputs },
  };
  return [rig, { out }, { parameters: { x: lerp, ...parameters }, ...settings }];
}

function after(updates, dt, options) {
  const hero = play(...space(options));
  for (let update = 0; update < updates; update++) hero.update(dt);
  return hero;
}

/** The updates, counted from 1, in which a trigger is raised. */
function raisedIn(hero, trigger, updates, before = () => {}) {
  return Array.from({ length: updates }, (_, index) => index + 1).filter((update) => {
    before(update);
    hero.update(0.1);
    return inspectNode(hero, "out").outputs[trigger][0] === 1;
  });
}

describe("picking clips", () => {
  test.each([0, 0.25, 0.5, 0.9, 1])("Lerp %f fades linearly from the clip at 0 to the clip at 1", (lerp) => {
    expectJoint(jointOf(after(1, 0.1, { lerp, clips: [at("low", 0), at("high", 1)] }), "dial"), blend(low, high, lerp));
  });

  test.each([
    [-1, { a: 1 }],
    [0.25, { a: 0.75, b: 0.25 }],
    [1, { b: 1 }],
    [2, { b: 0.75, quick: 0.25 }],
    [3, { b: 0.5, quick: 0.5 }],
    [9, { quick: 1 }],
  ])("at %f it takes the closest clip on each side, whatever their order and spacing", (lerp, expected) => {
    expect(weightsOf(after(1, 0.1, { lerp, clips: [at("quick", 5), at("a", 0), at("b", 1)] }))).toEqual(expected);
  });

  test("beyond the lowest or highest position it plays exactly that clip", () => {
    const clips = [at("low", 0), at("high", 1)];
    expectJoint(jointOf(after(1, 0.1, { lerp: -3, clips }), "dial"), low);
    expectJoint(jointOf(after(1, 0.1, { lerp: 40, clips }), "dial"), high);
  });

  test("from walking backward through idle to a run, it never mixes more than two clips", () => {
    const hero = play(...space({ clips: [at("back", -1), at("a", 0), at("b", 1), at("quick", 2)] }));
    for (let x = -1; x <= 2; x += 0.125) {
      hero.set("x", x);
      hero.update(0.02);
      expect(Object.keys(weightsOf(hero))).toHaveLength(Number.isInteger(x) ? 1 : 2);
      expectNear(jointOf(hero, "dial").t[1], x);
    }
  });

  test("an unwired Lerp is 0", () => {
    expect(
      weightsOf(after(1, 0.1, { lerp: 1, clips: [at("a", -1), at("b", 3)], inputs: { lerp: undefined } })),
    ).toEqual({ a: 0.75, b: 0.25 });
  });

  test("of two clips at one position the earlier plays, with a warning", () => {
    const { hero, problems } = playTolerantly(
      ...space({
        lerp: 0.5,
        clips: [at("a", 0), at("quick", 1), at("b", 1)],
        settings: { rootMotion: { joint: "root" } },
      }),
    );
    expect(problems).toEqual(["warning same-position"]);
    expect(weightsOf(hero)).toEqual({ a: 0.5, quick: 0.5 });
  });

  test("a missing clip is left out, and no clips give the bind pose", () => {
    const missing = playTolerantly(
      ...space({
        lerp: 1,
        clips: [at("a", 0), at("gone", 1), at("b", 2)],
        settings: { rootMotion: { joint: "root" } },
      }),
    );
    expect(missing.problems).toEqual(["error unknown-clip"]);
    expect(weightsOf(missing.hero)).toEqual({ a: 0.5, b: 0.5 });
    const empty = playTolerantly(...space({ clips: [] }));
    expect(empty.problems).toEqual(["warning no-clips"]);
    empty.hero.update(0.1);
    expectNear(jointOf(empty.hero, "dial").t, [0, 0, 0]);
  });
});

describe("the shared phase", () => {
  const updates = [1, 2, 5, 9, 11, 13, 16];
  test.each([
    [-0.5, [0.1, 0.2, 0.5, 0.9, 0.1, 0.3, 0.6]],
    [0, [0.1, 0.2, 0.5, 0.9, 0.1, 0.3, 0.6]],
    [0.25, [0.0889, 0.1778, 0.4444, 0.8, 0.9778, 0.1556, 0.4222]],
    [0.5, [0.08, 0.16, 0.4, 0.72, 0.88, 0.04, 0.28]],
    [0.75, [0.0727, 0.1455, 0.3636, 0.6545, 0.8, 0.9455, 0.1636]],
    [1, [0.0667, 0.1333, 0.3333, 0.6, 0.7333, 0.8667, 0.0667]],
    [2, [0.0667, 0.1333, 0.3333, 0.6, 0.7333, 0.8667, 0.0667]],
  ])("at Lerp %f it moves by the blended length of the two clips", (lerp, phases) => {
    expectNear(
      updates.map((count) => phaseOf(after(count, 0.1, { lerp }))),
      phases,
      5e-5,
    );
  });

  test("clips of 1 s and 1.5 s are at their middles together", () => {
    expectNear(jointOf(after(1, 0.625, { lerp: 0.5 }), "dial").t[0], (0.5 + 0.75) / 2);
    expectNear(jointOf(after(5, 0.1, { lerp: 0.5 }), "dial").t[0], (0.4 + 0.6) / 2);
  });

  test("a clip that is not one of the two has no say in the tempo", () => {
    expectNear(phaseOf(after(1, 0.1, { lerp: 0.5, clips: [...twoClips, at("quick", 1.1, 9)] })), 0.08);
  });

  test("each clip's speed is blended and multiplied by Playback Speed, which the Speed pin replaces", () => {
    const options = { lerp: 0.5, clips: [at("a", 0, 2), at("b", 1)], playbackSpeed: 0.5 };
    expectNear(phaseOf(after(1, 0.1, options)), 0.06);
    expectNear(phaseOf(after(1, 0.1, { ...options, inputs: { speed: 2 } })), 0.24);
  });

  test("moving Lerp changes the tempo and never makes the phase jump", () => {
    const hero = play(...space());
    const phases = [1, 1, 1, 1, 0, 0, 0.5].map((lerp) => {
      hero.set("x", lerp);
      hero.update(0.2);
      return phaseOf(hero);
    });
    expectNear(phases, [0.1333, 0.2667, 0.4, 0.5333, 0.7333, 0.9333, 0.0933], 5e-5);
  });

  test("landing on the end wraps to 0, and a step of several cycles keeps its fraction", () => {
    expect(phaseOf(after(10, 0.1))).toBe(0);
    expectNear(phaseOf(after(1, 7.25)), 0.25);
  });

  test("at speed 0 or below the phase holds, and the mix still follows Lerp", () => {
    for (const speed of [0, -1]) {
      const hero = after(3, 0.1, { inputs: { speed: "p.v" }, parameters: { v: 1 } });
      hero.set("v", speed);
      hero.set("x", 1);
      hero.update(0.1);
      expectNear(jointOf(hero, "dial").t, [0.3 * 1.5, 1, 0]);
    }
  });

  test("a single-frame clip borrows its partner's length, and alone it holds the phase", () => {
    const clips = [at("still", 0), at("b", 1)];
    expectNear(phaseOf(after(3, 0.1, { lerp: 0.1, clips })), 0.2);
    expect(phaseOf(after(3, 0.1, { clips }))).toBe(0);
    expect(raisedIn(play(...space({ clips, loop: false })), "onFinished", 3)).toEqual([1]);
  });
});

describe("Start, Loop and the triggers", () => {
  const started = { inputs: { start: "p.go" }, parameters: { go: { type: "trigger" } } };

  test("On Started is raised by each wrap, and not by the automatic start", () => {
    expect(raisedIn(play(...space({ lerp: 0.5 })), "onStarted", 30)).toEqual([13, 25]);
    expect(raisedIn(play(...space({ lerp: 0.5 })), "onFinished", 30)).toEqual([]);
  });

  test("with Loop off it finishes once and holds the last frames, mixed by Lerp", () => {
    const hero = play(...space({ lerp: 0.5, loop: false }));
    expect(raisedIn(hero, "onFinished", 30)).toEqual([13]);
    hero.set("x", 1);
    expect(raisedIn(hero, "onStarted", 5)).toEqual([]);
    expectNear(jointOf(hero, "dial").t, [1.5, 1, 0]);
  });

  test("the Loop pin replaces the attribute, and turning it on after the end wraps at once", () => {
    const hero = play(...space({ loop: true, inputs: { loop: "p.again" }, parameters: { again: false } }));
    expect(raisedIn(hero, "onStarted", 16, (update) => hero.set("again", update >= 15))).toEqual([15]);
    expectNear(phaseOf(hero), 0.2);
  });

  test("with Start wired it waits, with no events or travel", () => {
    const settings = { rootMotion: { joint: "root" }, clips: { a: { events: [{ name: "step", time: 0 }] } } };
    const hero = play(...space({ ...started, settings }));
    expect(run(hero, 3)).toMatchObject({ names: [], t: [0, 0, 0] });
    hero.set("go", true);
    expect(run(hero, 0.5).names).toEqual(["step"]);
  });

  test("Start rewinds in mid-play, and the same update goes on to advance", () => {
    const hero = play(...space(started));
    expect(raisedIn(hero, "onStarted", 6, (update) => hero.set("go", update === 2 || update === 6))).toEqual([2, 6]);
    expectNear(phaseOf(hero), 0.1);
  });

  test("its own On Finished may restart it, one update later", () => {
    const hero = play(...space({ ...started, loop: false, inputs: { start: ["p.go", "out.onFinished"] } }));
    hero.set("go", true);
    expect(raisedIn(hero, "onStarted", 25)).toEqual([1, 11, 21]);
  });
});

describe("events and root motion", () => {
  const step = (name, time) => ({ events: [{ name, time }] });
  const settings = { rootMotion: { joint: "root" }, clips: { a: step("a", 0.25), b: step("b", 1.5) } };

  test.each([
    [0.3, twoClips, "a", 0.7],
    [0.8, twoClips, "b", 0.8],
    [0.5, twoClips, "a", 0.5],
    [0.5, twoClips.toReversed(), "b", 0.5],
  ])("at Lerp %f only the stronger clip fires, or of two equals the earlier listed", (lerp, clips, name, weight) => {
    const { events } = run(play(...space({ lerp, clips, settings, loop: false })), 3);
    expect(events).toEqual([{ name, clip: name, node: "out", kind: "instant", weight: expect.closeTo(weight) }]);
  });

  test.each(STEPS)("travel is the blend of each clip's travel per cycle, in steps of %f", (dt) => {
    expectNear(run(play(...space({ lerp: 0.5, settings })), 3, dt).t, [0, 0, 3 * 1.8]);
  });

  test("a finished clip travels no further, and Root Motion Amount scales the travel", () => {
    expectNear(run(play(...space({ settings, loop: false })), 3, 0.3).t, [0, 0, 3]);
    expectNear(run(play(...space({ settings, rootMotionAmount: 0.5 })), 2).t, [0, 0, 3]);
    expectNear(run(play(...space({ settings, rootMotionAmount: 0 })), 2).t, [0, 0, 0]);
  });
});
