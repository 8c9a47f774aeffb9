import { describe, expect, test } from "vitest";
import {
  expectJoint,
  expectNear,
  jointOf,
  motion,
  phaseOf,
  play,
  run,
  STEPS,
  weightsOf,
} from "../../testing/graphs.ts";
import { about, IDENTITY } from "../../testing/pose-model.ts";
import { dialClip, dialRig, ramp } from "../../testing/rigs.ts";

const rig = dialRig({
  a: dialClip(1, { travel: 2 }),
  b: dialClip(0.5, { travel: 2 }),
  c: dialClip(2),
  hop: { "root.t": ramp(1, [0, 0, 0], [1, 2, 3]), "root.r": ramp(1, IDENTITY.r, about("x", 40)) },
});
const events = [
  { name: "step", time: 0.25, payload: { foot: "left" } },
  { name: "air", time: 0.5, end: 0.75, payload: [1] },
];
const settings = { rootMotion: { joint: "root" }, clips: { a: { events } } };
const playing = (attributes, clip = "a") => play(rig, { out: motion(clip, attributes) }, settings);
const chosen = (hero) => Object.keys(weightsOf(hero))[0];

describe.each(STEPS)("in steps of %f", (dt) => {
  test("Reverse counts down, walks back and reads the events backward", () => {
    const hero = playing({ reverse: true });
    const { t, names } = run(hero, 1.2, dt);
    expect(names).toEqual(["air start", "air end", "step"]);
    expectNear([t[2], jointOf(hero, "dial").t[0]], [-2.4, 0.8]);
  });

  test("events carry their payloads", () => {
    expect(run(playing({}), 1, dt).events.map(({ payload }) => payload)).toEqual([{ foot: "left" }, [1], [1]]);
  });

  test("Rewind On Zero Weight makes a one-shot wait at its start, and play again", () => {
    const out = { type: "blend-two", inputs: { pose1: "c.pose", pose2: "a.pose", weight: "p.w" } };
    const nodes = { c: motion("c"), a: motion("a", { loop: false, rewindOnZeroWeight: true }), out };
    const hero = play(rig, nodes, { ...settings, parameters: { w: 0 } });
    for (const weight of [0, 1, 0, 1]) {
      hero.set("w", weight);
      expectNear([run(hero, 1.5, dt).t[2], phaseOf(hero, "a")], [2 * weight, weight]);
    }
  });

  test("Next Motion After Loop fires each clip's events once, and none from a lap that is never played", () => {
    const first = (name) => ({ events: [{ name, time: 0 }] });
    const out = motion("a", {
      clips: [{ clip: "a" }, { clip: "b" }],
      indexingMode: "sequential",
      nextMotionAfterLoop: true,
    });
    const { names } = run(play(rig, { out }, { clips: { a: first("a"), b: first("b") } }), 6, dt * 1.01);
    expect(names.slice(0, 5)).toEqual(["a", "b", "a", "b", "a"]);
  });
});

test("Emit Events off silences the clip", () => {
  expect(run(playing({ emitEvents: false }), 2).names).toEqual([]);
});

test("In Place holds the root at its whole bind transform", () => {
  const hero = playing({ inPlace: true }, "hop");
  expectNear(run(hero, 0.5).t, [0, 0, 0]);
  expectJoint(jointOf(hero, "root"), IDENTITY);
});

test("Motion Extraction off leaves the travel in the pose", () => {
  const hero = playing({ motionExtraction: false });
  expectNear([...run(hero, 0.5).t, ...jointOf(hero, "root").t], [0, 0, 0, 0, 0, 1]);
});

describe("of several clips", () => {
  function choices(indexingMode, weights, count, seed = 0) {
    const clips = ["a", "b", "c"].map((clip, index) => ({ clip, weight: weights[index] }));
    const hero = playing({ clips, indexingMode, nextMotionAfterLoop: true }).graph.createInstance({ seed });
    return Array.from({ length: count }, () => {
      hero.update(2);
      return chosen(hero);
    }).join("");
  }

  test("Sequential goes round from the first", () => {
    expect(choices("sequential", [1, 1, 1], 7)).toBe("abcabca");
  });

  test("Randomize goes by the weights and the seed", () => {
    const picks = choices("randomize", [1, 0, 3], 2000);
    expect(picks).not.toContain("b");
    expectNear(picks.replaceAll("c", "").length / 2000, 0.25, 0.03);
    expect(choices("randomize", [1, 0, 3], 50)).toBe(picks.slice(0, 50));
    expect(choices("randomize", [1, 0, 3], 50, 1)).not.toBe(picks.slice(0, 50));
  });

  test("Random No Repeat never plays one twice running", () => {
    const picks = choices("random-no-repeat", [5, 1, 1], 200);
    expect(picks).not.toMatch(/(.)\1/);
    expect(new Set(picks).size).toBe(3);
  });

  test("played backward, each clip plays from its end before the next is chosen", () => {
    const clips = [{ clip: "a" }, { clip: "c" }];
    const hero = playing({ clips, indexingMode: "sequential", nextMotionAfterLoop: true, playSpeed: -1 });
    const picks = Array.from({ length: 9 }, () => {
      hero.update(0.5);
      return chosen(hero);
    });
    expect(picks.join("")).toBe("aaccccaac");
  });

  test("a synced follower fires each clip's first event once", () => {
    const clips = [{ clip: "a" }, { clip: "b" }];
    const attributes = { syncMode: "full-clip", eventFilterMode: "both-nodes" };
    const nodes = {
      c: motion("c"),
      varied: motion("a", { clips, indexingMode: "sequential", nextMotionAfterLoop: true }),
      out: {
        type: "blend-two-legacy",
        attributes: { ...attributes, additiveBlend: true },
        inputs: { pose1: "c.pose", pose2: "varied.pose", weight: 1 },
      },
    };
    const first = (name) => ({ events: [{ name, time: 0 }] });
    expect(run(play(rig, nodes, { clips: { a: first("a"), b: first("b") } }), 7, 0.07).names.join("")).toBe("abab");
  });

  test("without Next Motion After Loop, the first choice stays", () => {
    const hero = playing({ clips: [{ clip: "a" }, { clip: "b" }], indexingMode: "sequential" });
    expectNear(run(hero, 3).t, [0, 0, 6]);
    expect(chosen(hero)).toBe("a");
  });
});
