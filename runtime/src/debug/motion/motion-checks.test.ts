import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readGltf } from "../../gltf/index.ts";
import { compile } from "../../index.ts";
import { loadGraph } from "../../load/index.ts";
import { documentOf, motion, play } from "../../testing/graphs.ts";
import { go, machine, playMachine } from "../../testing/machines.ts";
import { makeRig } from "../../testing/rigs.ts";
import { MotionChecks, Recorder } from "../index.ts";

const read = (name) => readFileSync(`public/samples/${name}`);
const mannequin = await readGltf(read("mannequin.glb"));
const feet = ["foot.L", "foot.R"];
const rootMotion = { joint: "root" };

/** A script is a list of seconds to play, each with the parameters to set first. */
function record(hero, script, dt = 1 / 60, recorder = new Recorder(hero)) {
  for (const [seconds, values = {}] of script) {
    for (const [name, value] of Object.entries(values)) hero.set(name, value);
    for (let step = 0; step < Math.round(seconds / dt); step++) {
      hero.update(dt);
      hero.localPose();
    }
  }
  return recorder;
}

function findingsOf(recorder) {
  const checks = new MotionChecks(recorder, { feet });
  checks.update();
  return checks.findings;
}

const bent = (degrees) => [0, 0, Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)];
const bending = (...keys) => ({ "arm.r": keys.map(([time, degrees]) => [time, bent(degrees)]) });
const arm = makeRig(
  { root: {}, arm: { parent: "root", t: [0, 1, 0] }, hand: { parent: "arm", t: [0, 0.5, 0] } },
  {
    Smooth: bending([0, 0], [0.5, 90], [1, 0]),
    Open: bending([0, 0], [1, 12]),
    Popping: bending([0, 0], [0.503, 0], [0.504, 40], [1, 0]),
    Raised: bending([0, 60], [1, 60]),
  },
);

test.each([1, 0.01])("a walk that travels further than its stride slides, at a scale of %d", (scale) => {
  const walk = (clips) => play(mannequin, { out: motion("Walk") }, { rootMotion, scale, clips });
  expect(findingsOf(record(walk({}), [[2.2]]))).toEqual([]);
  const findings = findingsOf(record(walk({ Walk: { velocity: [0, 0, 0.4 * scale] } }), [[2.2]]));
  expect(findings).toMatchObject([{ kind: "slide", clip: "Walk", node: "out", unit: "metres" }]);
  // Each of the four steps bears the character for about half of the cycle's 32 keys.
  expect(findings[0].frames).toHaveLength(4);
  expect(findings[0].amount / scale).toBeCloseTo((0.4 * 16) / 30, 1);
});

test("a game that moves a character slower than its root motion makes its feet slide", () => {
  const kindsAt = (speed) => {
    const hero = play(mannequin, { out: motion("Walk") }, { rootMotion });
    const recorder = new Recorder(hero);
    for (let frame = 1; frame <= 60; frame++) {
      hero.update(1 / 60);
      hero.place([(speed * frame) / 60, 0, 0], [0, Math.SQRT1_2, 0, Math.SQRT1_2]);
      hero.localPose();
    }
    return findingsOf(recorder).map(({ kind }) => kind);
  };
  expect([kindsAt(1.4), kindsAt(1)]).toEqual([[], ["slide"]]);
});

test("feet that a Slot's fade carries to another stance slide in a fade", () => {
  const out = { type: "slot", attributes: { clips: [{ clip: "Crouch" }] }, inputs: { pose: "walk.pose" } };
  const hero = play(mannequin, { walk: motion("Walk"), out }, { rootMotion });
  const recorder = record(hero, [[0.55]]);
  hero.play("out", "Crouch", { fadeIn: 0.2 });
  expect(findingsOf(record(hero, [[0.5]], 1 / 60, recorder))).toMatchObject([{ kind: "slide", isInFade: true }]);
});

test.each([30, 60, 144])("a bad key pops in every lap, at %d frames a second", (rate) => {
  const recorded = (clip) => record(play(arm, { out: motion(clip) }), [[3]], 1 / rate);
  expect(findingsOf(recorded("Smooth"))).toEqual([]);
  const findings = findingsOf(recorded("Popping"));
  expect(findings).toMatchObject([{ kind: "pop", joint: "arm", clip: "Popping", node: "out" }]);
  expect(findings[0].frames.map((frame) => frame / rate)).toEqual(
    [0.52, 1.52, 2.52].map((at) => expect.closeTo(at, 1)),
  );
  expect(Math.abs(findings[0].amount - 40)).toBeLessThan(3);
});

describe.each([24, 30])("at %d frames a second", (rate) => {
  /** The findings for tracks that start at each of several moments within a frame. */
  const findingsAcross = (tracksAt) =>
    [0, 0.2, 0.4, 0.6, 0.8].map((share) => {
      const joints = { arm: {}, hand: { parent: "arm", t: [0, 0.5, 0] }, tip: { parent: "hand", t: [0, 0.5, 0] } };
      const rig = makeRig(joints, { Clip: tracksAt(0.5 + share / rate) });
      return findingsOf(record(play(rig, { out: motion("Clip") }), [[0.95]], 1 / rate)).map(({ joint }) => joint);
    });
  const swing = (at, seconds, degrees) => bending([0, 0], [at, 0], [at + seconds, degrees], [1, degrees]);
  const always = (joints) => Array.from({ length: 5 }, () => joints);

  test("a swing that is no pop at 60 is none", () => {
    expect(findingsAcross((at) => swing(at, 0.1, 120))).toEqual(always([]));
  });

  test("a jump pops, even if it is spread over one key of a clip", () => {
    for (const seconds of [0.001, 1 / 30])
      expect(findingsAcross((at) => swing(at, seconds, 50))).toEqual(always(["arm"]));
  });

  test("the way out to a bad key and back pops", () => {
    const badKey = (at) => bending([0, 0], [at, 0], [at + 1 / 30, 70], [at + 2 / 30, 0], [1, 0]);
    expect(findingsAcross(badKey)).toEqual(always(["arm"]));
  });

  test("a swing does not hide another joint's smaller jump", () => {
    const both = (at) => ({ ...swing(at, 0.1, 170), "hand.r": swing(at + 0.05, 0.001, 30)["arm.r"] });
    expect(findingsAcross(both)).toEqual(always(["hand"]));
  });
});

test("a cut between states pops, and is laid to the state and not its clip", () => {
  const changing = (duration) => {
    const root = machine({ a: motion("Smooth"), b: motion("Raised") }, [go("a", "b", "up", { duration })]);
    return findingsOf(record(playMachine(arm, root, { parameters: { up: false } }), [[1], [0.5, { up: true }]]));
  };
  expect(changing(0)).toMatchObject([{ kind: "pop", frames: [61], node: "b", clip: undefined }]);
  expect(changing(0.2)).toEqual([]);
});

test("a pop that no clip has is laid to the node that makes it", () => {
  const nodes = {
    clip: motion("Smooth"),
    out: { type: "mirror-pose", inputs: { pose: "clip.pose", enabled: "p.flip" } },
  };
  const hero = play(arm, nodes, { parameters: { flip: false }, mirror: { joints: { hand: "hand" } } });
  const findings = findingsOf(record(hero, [[0.3], [0.3, { flip: true }]]));
  expect(findings).toMatchObject([{ kind: "pop", frames: [19], node: "out", clip: undefined }]);
});

test("an open loop is one finding, found in slices, that goes with a rewind or an edit", () => {
  const hero = play(arm, { out: motion("Open") });
  const recorder = record(hero, [[2.5]], 0.035);
  const checks = new MotionChecks(recorder);
  expect([checks.update(40), checks.update(40)]).toEqual([false, true]);
  expect(checks.findings).toMatchObject([{ kind: "loop", clip: "Open", joint: "arm", frames: [29, 58] }]);
  expect(checks.findings[0].sentence).toBe(
    '"arm" jumps 12° when "Open" starts over. Close its loop, trim it, or turn off Loop.',
  );

  recorder.rewind(40);
  checks.update();
  expect(checks.findings[0].frames).toEqual([29]);
  hero.swap(compile(documentOf({ out: motion("Open", { loop: false }) }), arm));
  record(hero, [[2]], 0.035, recorder);
  checks.update();
  expect(checks.findings).toEqual([]);
});

const deeds = [[0.6], [1.5, { jump: true }], [1, { hit: true }], [1.3, { crouch: true }], [0.6, { crouch: false }]];
const fall = [
  [0.7, { grounded: false }],
  [1.2, { grounded: true }],
  [0.5, { aim: true, aimUp: 30 }],
  [0.5, { aim: false }],
];
const gaits = [{ moveY: 0 }, { moveY: 1.4 }, { moveY: 4 }, { moveY: -1 }, { moveY: 0, moveX: 0.75 }];
const uses = {
  locomotion: [1.4, 4, 2.5, 0, 0.4, -1].map((speed, index) => [2, { speed, wave: index % 2 }]),
  additive: [[1.5], [1.5, { useLegacy: true }], [1, { lean: 0.3 }]],
  "strafe-aim": [
    [1.5],
    [2, { moveX: -0.75, moveY: -1, aimUp: 45 }],
    [2, { moveY: 0, aimRight: -60 }],
    [2, { moveX: 0.2 }],
  ],
  "third-person": gaits.flatMap((gait) => [[0.5, gait], ...deeds, ...fall]),
};
const samples = readdirSync("public/samples").flatMap((file) => /^(.*)\.animgraph\.json$/.exec(file)?.[1] ?? []);

async function findingsInSample(name, changes) {
  const url = `public/samples/${name}.animgraph.json`;
  const { graph } = await loadGraph({ ...JSON.parse(readFileSync(url, "utf8")), ...changes }, { url });
  return findingsOf(record(graph.createInstance(), uses[name] ?? [[4]]));
}

test.each(samples)("the %s sample has nothing to find", async (name) => {
  const findings = await findingsInSample(name);
  expect(findings.map(({ frames, sentence }) => `${frames.join()}: ${sentence}`)).toEqual([]);
});

test("without its Foot Lock, Third Person's feet slide in its fades, and nothing else is wrong", async () => {
  const findings = await findingsInSample("third-person", { footLock: undefined });
  expect(findings).toMatchObject([{ kind: "slide", isInFade: true, clip: undefined }]);
  expect(findings[0].sentence).toContain("Foot Lock");
});
