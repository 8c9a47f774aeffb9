import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { between, SEEDED } from "../../testing/arbitraries.ts";
import { clockedMachine, clockedRig, clockedSettings } from "../../testing/clocked-machines.ts";
import { expectNear, jointOf, motion, run } from "../../testing/graphs.ts";
import { after, changesOf, dial, go, machine, playMachine } from "../../testing/machines.ts";
import { poseFaults } from "../../testing/pose-faults.ts";
import { about, degreesBetween } from "../../testing/pose-model.ts";
import { dialClip, dialRig, ramp } from "../../testing/rigs.ts";

const RUNS = 100;
const start = (root) => playMachine(clockedRig, root, clockedSettings);
const paces = fc.array(fc.constantFrom(1, 1, 0.6, 1.9), { minLength: 24, maxLength: 24 });

/** What happened in each quarter of a second, which starts with a new pace. */
function quarters(root, script, rate) {
  const hero = start(root);
  let metres = 0;
  return script.map((pace) => {
    const [changes, events] = [[], []];
    hero.set("pace", pace);
    for (let update = 0; update < rate / 4; update++) {
      hero.update(1 / rate);
      metres += hero.rootMotion.t[2];
      changes.push(...changesOf(hero));
      events.push(...hero.events.map(({ node, name, kind }) => `${node} ${name} ${kind}`));
    }
    return { logic: { states: hero.states, changes, events: events.toSorted((a, b) => a.localeCompare(b)) }, metres };
  });
}

test.each([{}, { exitTime: 0.9 }, { syncMode: "full-clip" }])(
  "a looping attack that is left at its end, with %j, strikes once",
  (keys) => {
    const events = [
      { name: "hit", time: 0.01 },
      { name: "warp", time: 0.05, end: 0.5 },
      { name: "recover", time: 0.95 },
    ];
    const root = machine({ attack: motion("attack"), idle: motion("idle") }, [go("attack", "idle", [], keys)]);
    for (const dt of [1 / 144, 1 / 24, 0.4]) {
      const hero = playMachine(dialRig({ attack: dialClip(1), idle: dialClip(1) }), root, {
        clips: { attack: { events } },
      });
      expect(run(hero, 2, dt).names).toEqual(["hit", "warp start", "warp end", "recover"]);
    }
  },
);

test("transitions that clocks start give the same states, events and root motion at 24, 60 and 144 updates a second", () => {
  let [changes, worst] = [0, 0];
  const check = (root, script) => {
    const [slow, ...faster] = [24, 60, 144].map((rate) => quarters(root, script, rate));
    changes += slow.flatMap(({ logic }) => logic.changes).length;
    for (const other of faster) {
      expect(other.map(({ logic }) => logic)).toEqual(slow.map(({ logic }) => logic));
      worst = Math.max(worst, ...other.map(({ metres }, at) => Math.abs(metres - slow[at].metres)));
    }
  };
  fc.assert(fc.property(fc.noShrink(clockedMachine()), fc.noShrink(paces), check), { ...SEEDED, numRuns: RUNS });
  expect(changes).toBeGreaterThan(2000);
  // Of some 15 m. Fades that overlap multiply their weights, and a step takes the product of their means.
  expect(worst).toBeLessThan(0.05);
});

/** The degrees by which a character that is posed so seldom differs from one that always is, in each of its poses. */
function skippingErrors(root, every, updates, before = () => {}) {
  const [near, far] = [start(root), start(root)];
  return Array.from({ length: updates }).flatMap((_, update) => {
    for (const hero of [near, far]) {
      before(hero, update);
      hero.update(1 / 60);
    }
    const always = jointOf(near, "dial").r;
    return update % every === 0 ? degreesBetween(jointOf(far, "dial").r, always) : [];
  });
}

// The clips' poses are 30° to 60° apart, which is what a cut would show.
describe.each([2, 4])("posing only one update in %i", (every) => {
  test("stays close to posing always, through inertialized transitions at random times", () => {
    const durations = fc.array(between(0.15, 0.6), { minLength: 2, maxLength: 2 });
    const delays = fc.array(fc.nat(20), { minLength: 6, maxLength: 6 });
    const check = (seconds, late) => {
      // The short clip is left out: it sways four times a second, which 15 poses a second cannot follow.
      const names = ["long", "middle"];
      const ring = names.map((from, at) =>
        go(from, names[1 - at], "act", { duration: seconds[at], blend: "inertialization" }),
      );
      const root = machine(Object.fromEntries(names.map((name) => [name, motion(name)])), ring);
      const act = (hero, update) => hero.set("act", update % 60 === 10 + late[Math.floor(update / 60)]);
      expect(Math.max(...skippingErrors(root, every, 360, act))).toBeLessThan(2 * every);
    };
    fc.assert(fc.property(durations, delays, check), { ...SEEDED, numRuns: 30 });
  });

  test("stays close on average in random machines, some of which change state between any two poses", () => {
    const errors = fc
      .sample(clockedMachine(1, false), { ...SEEDED, numRuns: RUNS })
      .flatMap((root) => skippingErrors(root, every, 300));
    expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(every / 2);
  });
});

describe.each([1 / 144, 1 / 30, 0.4, 2.5])("in steps of %f", (dt) => {
  const rig = dialRig({
    ahead: dialClip(0.71, { travel: 2.84 }),
    slow: dialClip(1, { travel: 1 }),
    bend: { "root.t": ramp(0.7, [0, 0, 0], [0, 0, 1]), "root.r": ramp(0.7, about("y", 0), about("y", 90)) },
  });
  const play = (nodes, transitions, clips) =>
    playMachine(rig, machine(nodes, transitions), { rootMotion: { joint: "root" }, clips });
  const chain = (state, keys) =>
    play({ a: state, b: state }, [
      go("a", "b", [], { duration: 0, ...keys }),
      go("b", "a", [], { duration: 0, ...keys }),
    ]);

  test.each([true, false])("two chained clips cover 4 m a second (looping: %s)", (loop) => {
    expectNear(run(chain(motion("ahead", { loop })), 60, dt).t, [0, 0, 240], 1e-3);
  });

  test("four chained quarter turns come back to where they began", () => {
    expectNear(run(chain(motion("bend", { loop: false })), 4 * Math.fround(0.7), dt).t, [0, 0, 0], 1e-5);
  });

  test("a fade from 1 to 4 m/s covers the area under its line", () => {
    const hero = play({ a: motion("slow"), b: motion("ahead") }, [go("a", "b", [after(0.33)], { duration: 0.5 })]);
    expectNear(run(hero, 5, dt).t[2], 0.33 + 0.5 * 2.5 + (5 - 0.83) * 4);
  });

  test("a way through a Hub takes no time, and a loop that is left at its end does not begin again", () => {
    const nodes = { a: motion("slow"), hub: { type: "hub" }, b: motion("ahead", { loop: false }) };
    const clips = { slow: { events: [{ name: "first", time: 0 }] } };
    const hero = play(nodes, [go("a", "hub", [], { duration: 0 }), go("hub", "b", [], { duration: 0 })], clips);
    expect(run(hero, 1.3, dt).names).toEqual(["first"]);
    expectNear(dial(hero)[0], 0.3);
  });
});

test("without carrying time over, each clip starts on a frame", () => {
  const once = motion("middle", { loop: false });
  const keys = { duration: 0, carryTimeOver: false };
  const hero = start(machine({ a: once, b: once }, [go("a", "b", [], keys), go("b", "a", [], keys)]));
  // 0.71 s takes eight frames of 0.1 s.
  expectNear(run(hero, 8, 0.1).t[2], 10 * 2.84, 1e-4);
});

test("a huge update of a machine that never rests ends", () => {
  const hero = start(machine({ a: motion("short"), b: motion("short") }, [go("a", "b", []), go("b", "a", [])]));
  for (const dt of [1e6, 1e300, Number.MAX_VALUE]) {
    hero.update(dt);
    expect(hero.stateChanges.length).toBeLessThan(4 * 128);
    expect([poseFaults(hero), hero.rootMotion.t.every(Number.isFinite)]).toEqual([[], true]);
  }
});
