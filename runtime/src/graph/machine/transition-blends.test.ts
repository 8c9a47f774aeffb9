import { describe, expect, test } from "vitest";
import { expectNear, jointOf, motion, run, tree } from "../../testing/graphs.ts";
import {
  after,
  changesOf,
  dial,
  go,
  largestStep,
  machine,
  playMachine,
  trace,
  trigger,
} from "../../testing/machines.ts";
import { about, degreesBetween, IDENTITY } from "../../testing/pose-model.ts";
import { dialClip, dialRig, held, makeRig } from "../../testing/rigs.ts";

const rig = dialRig({
  walk: dialClip(1, { travel: 1.5 }),
  run: dialClip(0.8, { mark: 1, travel: 3 }),
  long: dialClip(3, { mark: -1 }),
});
const states = { walk: motion("walk"), run: motion("run") };
const named = (moments) => Object.entries(moments).map(([name, time]) => ({ name, time }));

describe.each([1 / 144, 1 / 60, 0.02, 0.1])("in steps of %f", (dt) => {
  const updatesIn = (seconds) => Math.round(seconds / dt);

  test("through a fade synced by markers, both clips pass each foot's marker in the same update", () => {
    const feet = (moments) => ({ markers: named(moments), events: named(moments) });
    const clips = { walk: feet({ left: 0, right: 0.5 }), run: feet({ right: 0, left: 0.4 }) };
    const hero = playMachine(
      rig,
      machine(states, [
        go("walk", "run", [after(0.2)], { duration: 3, syncMode: "event-track", eventFilterMode: "both-nodes" }),
      ]),
      { clips },
    );
    run(hero, 0.3, dt);
    const heard = trace(hero, updatesIn(2.5), dt, ({ events }) =>
      events.map(({ clip, name }) => `${clip} ${name}`).join(),
    ).filter(Boolean);
    expect(heard.length).toBeGreaterThanOrEqual(5);
    expect(heard).toEqual(heard.map((_, step) => (step % 2 === 0 ? "walk right,run right" : "walk left,run left")));
  });

  test("of two footsteps close together in a fade, the heavier side's fires, or both with their weights", () => {
    const clips = { walk: { events: named({ step: 0.205 }) }, run: { events: named({ step: 0.235 }) } };
    const heard = (eventFilterMode) => {
      const hero = playMachine(
        rig,
        machine(states, [go("walk", "run", [after(0)], { duration: 1, eventFilterMode })]),
        { clips },
      );
      hero.update(0);
      return run(hero, 0.45, dt).events;
    };
    expect(heard("most-active").map(({ clip }) => clip)).toEqual(["walk"]);
    const [first, second, ...rest] = heard("both-nodes");
    expect([first.clip, second.clip, rest]).toEqual(["walk", "run", []]);
    expectNear([first.weight, second.weight], [1 - Math.ceil(0.205 / dt) * dt, Math.ceil(0.235 / dt) * dt]);
  });

  test("a fade between layers with different masks turns the head evenly, and never snaps it", () => {
    const raised = held("arm", { r: about("x", 80) });
    const body = makeRig(
      { arm: {}, head: {} },
      { aim: { ...raised, ...held("head", { r: about("y", 30) }) }, hold: raised },
    );
    const layer = (clip, mask) =>
      tree({
        base: { type: "bind-pose" },
        top: motion(clip),
        out: { type: "blend-two", attributes: { mask }, inputs: { pose1: "base.pose", pose2: "top.pose", weight: 1 } },
      });
    const nodes = { aim: layer("aim", { arm: 1, head: 1 }), hold: layer("hold", { arm: 1 }) };
    const hero = playMachine(body, machine(nodes, [go("aim", "hold", [after(0)], { duration: 1 })]));
    hero.update(0);
    const angles = trace(hero, updatesIn(1.5), dt, () => degreesBetween(jointOf(hero, "head").r, IDENTITY.r));
    expectNear([angles[updatesIn(0.5) - 1], angles[updatesIn(1) - 1]], [15, 0], 1e-3);
    expect(largestStep([30, ...angles])).toBeLessThan(31 * dt);
  });

  test("a snapshot in mid-fade, with a trigger pending and a value still smoothing, replays exactly", () => {
    const gait = tree({
      ...states,
      eased: { type: "smoothing", attributes: { interpolationSpeed: 0.1 }, inputs: { dest: "p.speed" } },
      out: { type: "blend-two", inputs: { pose1: "walk.pose", pose2: "run.pose", weight: "eased.result" } },
    });
    const transitions = [
      go("gait", "rest", [after(0.2)], { duration: 1, canBeInterruptedByTarget: true }),
      go("rest", "gait", "again"),
    ];
    const settings = {
      parameters: { speed: 0, again: trigger },
      rootMotion: { joint: "root" },
      clips: { walk: { events: named({ step: 0.1 }) } },
    };
    const hero = playMachine(rig, machine({ gait, rest: motion("long") }, transitions), settings);
    trace(hero, updatesIn(0.5), dt, dial, (update) => hero.set("speed", update === 0 ? 0 : 0.4));
    hero.set("again", true);
    expect(hero.states).toEqual(["gait", "rest"]);
    const twin = hero.graph.createInstance();
    twin.restore(hero.snapshot());
    const [original, replayed] = [hero, twin].map((each) =>
      trace(each, 120, dt, () =>
        structuredClone([each.modelMatrices(), each.rootMotion, each.events, each.stateChanges]),
      ),
    );
    expect(replayed).toEqual(original);
    expect(original.some(([, , events]) => events.length > 0)).toBe(true);
  });

  test.each([
    [true, 2],
    [false, 1],
  ])(
    "a second hit 0.3 s into the first, with restarting %s, enters the state %i times in all",
    (canRestartState, times) => {
      const transitions = [
        go(undefined, "run", "hit", { duration: 0.1, canRestartState }),
        { from: "run", to: "walk" },
      ];
      const hero = playMachine(rig, machine(states, transitions), { parameters: { hit: trigger } });
      const changes = trace(hero, updatesIn(5), dt, changesOf, (update) =>
        hero.set("hit", update === 0 || update === updatesIn(0.3)),
      );
      expect(changes.flat().filter((change) => change === "enter run")).toHaveLength(times);
    },
  );

  test("a flag acts in the next update of a long loop, and a nested machine that was left starts afresh", () => {
    const air = machine(states, [go("walk", "run", [after(0.3)])]);
    const transitions = [go("ground", "air", "up", { duration: 0 }), go("air", "ground", "down", { duration: 0.2 })];
    const hero = playMachine(rig, machine({ ground: motion("long"), air }, transitions), {
      parameters: { up: false, down: trigger },
    });
    for (let visit = 0; visit < 2; visit++) {
      run(hero, 1, dt);
      hero.set("up", true);
      hero.update(dt);
      expect([hero.states, dial(hero)]).toEqual([["air/walk"], [0, 0]]);
      hero.set("up", false);
      run(hero, 1, dt);
      expect(hero.states).toEqual(["air/run"]);
      hero.set("down", true);
    }
  });
});
