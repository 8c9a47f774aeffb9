import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SEEDED } from "../../testing/arbitraries.ts";
import { clockedMachine, clockedRig, clockedSettings } from "../../testing/clocked-machines.ts";
import { expectNear, motion, run, tree } from "../../testing/graphs.ts";
import {
  after,
  changesOf,
  dial,
  go,
  machine,
  machineDocument,
  playMachine,
  secondsUntil,
  trace,
  trigger,
} from "../../testing/machines.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({
  idle: dialClip(2),
  attack: dialClip(1, { mark: 1 }),
  dodge: dialClip(1, { mark: -1 }),
  still: { "dial.t": [[0, [0, 7, 0]]] },
});
const states = {
  idle: motion("idle"),
  attack: motion("attack", { loop: false }),
  dodge: motion("dodge", { loop: false }),
  dead: motion("still"),
};
const parameters = { attack: trigger, dodge: trigger, die: trigger, on: false };
const ATTACK = go("idle", "attack", "attack");
const start = (transitions, settings, nodes = states) =>
  playMachine(rig, machine(nodes, transitions), { parameters, ...settings });

/** Sets each group of triggers three updates after the last, and gives the state that it was last heading for. */
function heading(hero, ...groups) {
  for (const group of groups) {
    for (const name of group.split(" ")) hero.set(name, true);
    run(hero, 0.05);
  }
  return hero.states.at(-1);
}

describe("during a fade", () => {
  test.each([
    ["from any state", {}, "dodge"],
    ["from the target", { from: "attack" }, "dodge"],
    ["from a list with the target", { allowTransitionsFrom: ["attack"] }, "dodge"],
    ["from the source", { from: "idle" }, "attack"],
    ["from a list with the source", { allowTransitionsFrom: ["idle"] }, "attack"],
    ["from the source, that can interrupt", { from: "idle", canInterruptOtherTransitions: true }, "dodge"],
    ["from such a list", { allowTransitionsFrom: ["idle"], canInterruptOtherTransitions: true }, "dodge"],
    ["from any state, that cannot", { canInterruptOtherTransitions: false }, "attack"],
  ])("a transition %s leads to %3$s", (_, keys, state) => {
    expect(heading(start([ATTACK, go(undefined, "dodge", "dodge", keys)]), "attack", "dodge")).toBe(state);
  });

  test.each([
    [{ canBeInterruptedByTarget: false }, ["dodge", "attack", "attack"]],
    [{ canBeInterruptedByOthers: false }, ["attack", "dodge", "dodge"]],
  ])("a fade with %j says no to one kind", (keys, expected) => {
    const ends = [{}, { from: "attack" }, { allowTransitionsFrom: ["attack"] }].map((from) =>
      heading(start([{ ...ATTACK, ...keys }, go(undefined, "dodge", "dodge", from)]), "attack", "dodge"),
    );
    expect(ends).toEqual(expected);
  });

  test("a state that is fading out, or in, starts again when a trigger from any state asks for it", () => {
    const hero = start([go(undefined, "attack", "attack", { canRestartState: true }), go("attack", "idle", [])]);
    for (const wait of [1.1, 0.1, 0.1]) {
      hero.set("attack", true);
      hero.update(0);
      expect(changesOf(hero).at(-1)).toBe("enter attack");
      run(hero, wait);
    }
    hero.update(0.5);
    expectNear(dial(hero), [0.6, 1]);
  });

  test("a state is left as soon as the fade out of it ends, though another has begun", () => {
    const hero = start([ATTACK, go("attack", "dodge", "dodge", { duration: 2 })]);
    heading(hero, "attack", "dodge");
    run(hero, 0.3);
    expect(hero.states).toEqual(["attack", "dodge"]);
  });

  test.each([
    [{}, 0.3 + 0.2],
    [{ canBeInterruptedByTarget: true }, 0.2],
  ])("a countdown in the target of a fade with %j ends after %f s", (keys, seconds) => {
    const hero = start([{ ...ATTACK, ...keys }, go("attack", "dodge", [after(0.2)])]);
    hero.set("attack", true);
    hero.update(0);
    expectNear(secondsUntil(hero, "dodge", 0.05), seconds);
  });

  test("a still pose fades in before a transition with no condition leaves it", () => {
    const hero = start([go("idle", "dead", "die"), go("dead", "idle", [])]);
    hero.set("die", true);
    expectNear(Math.max(...trace(hero, 40, 1 / 60, () => dial(hero)[1])), 7);
  });

  test("a flag that flickers keeps the pose between its two states", () => {
    const off = [{ type: "parameter", parameter: "on", test: "==", value: false }];
    const hero = start([go("idle", "dodge", "on"), go("dodge", "idle", off)]);
    const marks = trace(
      hero,
      600,
      1 / 60,
      () => dial(hero)[1],
      (update) => hero.set("on", update % 8 < 4),
    );
    expect(Math.min(...marks)).toBeGreaterThan(-1.1);
    expect(Math.max(...marks)).toBeLessThan(0.1);
  });
});

describe("two triggers in one update", () => {
  const die = go(undefined, "dead", "die");
  const flinch = [go(undefined, "dodge", "dodge"), go("dodge", "idle", [])];

  test.each([
    ["a state's own transition that is listed first", [ATTACK, die], "attack"],
    ["a flinch that is listed first", [...flinch, die], "dodge"],
    ["a flinch that is listed later", [die, ...flinch], "dodge"],
    ["a flinch, though a countdown revives it", [die, ...flinch, go("dead", "idle", [after(3)])], "dodge"],
    [
      "a flinch that a list leaves",
      [flinch[0], die, go(undefined, "idle", [], { allowTransitionsFrom: ["dodge"] })],
      "dodge",
    ],
    ["a flinch that waits for a flag too", [flinch[0], die, go("dodge", "idle", "on", { exitTime: 0.8 })], "dodge"],
  ])("a death from any state outlasts %s", (_, transitions, other) => {
    expect(heading(start(transitions), `${other} die`)).toBe("dead");
  });

  test("two from any state both fire, and of two that last alike the earliest listed stays", () => {
    const hero = start([go(undefined, "attack", "attack"), flinch[0], go(undefined, "dead", "dodge")]);
    expect(heading(hero, "attack dodge")).toBe("attack");
    expect(hero.states).toEqual(["idle", "dodge", "attack"]);
  });

  test("a machine hears one in the update that the other enters it in", () => {
    const hero = start([go("idle", "inner", "attack")], {}, { idle: states.idle, inner: machine(states, [die]) });
    expect(heading(hero, "attack die")).toBe("inner/dead");
  });

  test("a higher priority drops the other", () => {
    expect(heading(start([die, { ...ATTACK, priority: 1 }]), "attack die")).toBe("attack");
  });

  test("of a state's own transitions the earliest listed wins, and the other trigger is spent", () => {
    const hero = start([ATTACK, go("idle", "dodge", "dodge"), go("attack", "dodge", "dodge")]);
    expect(heading(hero, "attack dodge")).toBe("attack");
  });
});

test("a Hub is passed in the update that enters it, with the trigger that led there", () => {
  const transitions = [go("idle", "hub", "attack", { duration: 0 }), go("hub", "attack", "attack")];
  const hero = start(transitions, {}, { ...states, hub: { type: "hub" } });
  hero.set("attack", true);
  hero.update(0.1);
  expect(hero.states).toEqual(["hub", "attack"]);
});

test("a held trigger through a Reference's port starts one transition", () => {
  const held = { parameters: { attack: { ...trigger, holdTime: 0.3 } } };
  const combo = machineDocument(machine(states, [ATTACK, go("attack", "dodge", "attack")]), held);
  const attributes = { animGraph: "combo.json", parameterMask: [{ name: "attack", type: "trigger" }] };
  const root = tree({ out: { type: "reference", attributes, inputs: { attack: "p.attack" } } });
  expect(heading(playMachine(rig, root, held, { graphs: { "combo.json": combo } }), "attack")).toBe("out/attack");
});

describe.each([1 / 144, 1 / 24])("a transition that is ready as a fade begins, in steps of %f,", (dt) => {
  const entries = (hero) =>
    trace(hero, Math.round(3 / dt), dt, changesOf)
      .flat()
      .filter((each) => each.startsWith("enter"));

  test("waits for the fade if it would turn straight back", () => {
    const hero = start([
      go(undefined, "attack", "on", { duration: 0.5 }),
      go(undefined, "dodge", "on", { duration: 0.5 }),
    ]);
    hero.set("on", true);
    expect(entries(hero)).toHaveLength(1 + 3 / 0.5);
  });

  test("waits if a synced target starts past its exit time", () => {
    const keys = { exitTime: 0.7, duration: 0.4, syncMode: "full-clip" };
    const nodes = { a: motion("attack"), b: motion("dodge") };
    // Once in each cycle, at 0.7, 1.7 and 2.7 s.
    expect(entries(start([go("a", "b", [], keys), go("b", "a", [], keys)], {}, nodes))).toHaveLength(1 + 3);
  });

  test("waits if it tests the flag that began the fade, which the state then clears", () => {
    const attack = { ...states.attack, actions: [{ type: "parameter", parameter: "on" }] };
    const hero = start([go("idle", "attack", "on"), go("attack", "dodge", "on")], {}, { ...states, attack });
    hero.set("on", true);
    expect(entries(hero)).toEqual(["enter idle", "enter attack"]);
  });
});

test.each([0, 0.5])("one trigger with a hold time of %f moves every layer once", (holdTime) => {
  const layer = machine(states, [ATTACK, go("attack", "dodge", "attack"), go("idle", "dead", [after(0.3)])]);
  const root = tree({
    legs: layer,
    arms: layer,
    out: { type: "blend-two", inputs: { pose1: "legs.pose", pose2: "arms.pose", weight: 0.5 } },
  });
  const hero = playMachine(rig, root, { parameters: { attack: { ...trigger, holdTime } } });
  hero.set("attack", true);
  // The countdown cuts this update into several steps.
  hero.update(0.9);
  expect(hero.states.toSorted()).toEqual(["arms/attack", "legs/attack"]);
});

test("in random machines, a trigger that a transition from any state tests is never lost", () => {
  const moment = fc.record({ rate: fc.constantFrom(24, 60, 144), seconds: fc.nat(3000), isRivalled: fc.boolean() });
  const check = (busy, isFirst, moments) => {
    const acts = Object.keys(busy.nodes).map((from, at, names) => go(from, names[(at + 1) % names.length], "act"));
    const die = go(undefined, "dead", "die");
    const transitions = isFirst ? [die, ...busy.transitions, ...acts] : [...busy.transitions, ...acts, die];
    const root = { ...busy, nodes: { ...busy.nodes, dead: motion("long") }, transitions };
    const { graph } = playMachine(clockedRig, root, clockedSettings);
    for (const { rate, seconds, isRivalled } of moments) {
      const hero = graph.createInstance();
      for (let update = 0; update < (seconds / 1000) * rate; update++) {
        hero.set("act", update % 17 === 0);
        hero.update(1 / rate);
      }
      hero.set("act", isRivalled);
      hero.set("die", true);
      hero.update(1 / rate);
      expect(hero.states.at(-1)).toBe("dead");
      hero.update(0.31);
      expect(hero.states).toEqual(["dead"]);
    }
  };
  const moments = fc.array(moment, { minLength: 8, maxLength: 8 });
  fc.assert(fc.property(fc.noShrink(clockedMachine()), fc.boolean(), moments, check), { ...SEEDED, numRuns: 100 });
});

describe.each([1 / 144, 1 / 60, 0.05])("the events of a fade's source, in steps of %f", (dt) => {
  const clips = {
    attack: {
      events: [
        { name: "blade", time: 0.4, end: 0.95 },
        { name: "whoosh", time: 0.55 },
        { name: "hit", time: 0.7 },
      ],
    },
    dodge: { events: [{ name: "grunt", time: 0 }] },
  };
  const nodes = { attack: states.attack, dodge: states.dodge, hub: { type: "hub" } };
  const heard = (transitions, cancel) => {
    const hero = start(transitions, { clips }, nodes);
    run(hero, 0.5, dt);
    cancel?.(hero);
    hero.update(0);
    return run(hero, 0.6, dt).names.toSorted((a, b) => a.localeCompare(b));
  };
  const dodge = (hero) => hero.set("dodge", true);
  const CANCELLED = ["blade end", "grunt", "whoosh"];
  const ALL = ["blade end", "grunt", "hit", "whoosh"];

  test("stop halfway through a cancel, and its ranges close", () => {
    expect(heard([go("attack", "dodge", "dodge")], dodge)).toEqual(CANCELLED);
    expect(heard([go("attack", "dodge", [])], (hero) => hero.transitionTo("dodge"))).toEqual(CANCELLED);
    expect(heard([go("attack", "hub", "dodge", { duration: 0 }), go("hub", "dodge", [])], dodge)).toEqual(CANCELLED);
  });

  test("include those of its Send Event nodes", () => {
    const attack = tree({
      out: { type: "sample-clip", attributes: { clip: "attack", loop: false, playbackSpeed: 1 / 0.7 } },
      send: { type: "send-event", attributes: { eventName: "hit" }, inputs: { activate: "out.onFinished" } },
    });
    const hits = [0.5, 0.6].map((seconds) => {
      const hero = start([go("attack", "dodge", "dodge")], {}, { attack, dodge: states.dodge });
      run(hero, seconds, dt);
      dodge(hero);
      hero.update(0);
      return run(hero, 0.5, dt).names;
    });
    expect(hits).toEqual([[], ["hit"]]);
  });

  test("never start, if it is cancelled early in its own fade", () => {
    const early = { attack: { events: [{ name: "hit", time: 0.15 }] } };
    const hero = start([ATTACK, go("attack", "dodge", "dodge")], { clips: early });
    hero.set("attack", true);
    hero.update(0);
    run(hero, 0.05, dt);
    dodge(hero);
    hero.update(0);
    expect(run(hero, 1, dt).names).toEqual([]);
  });

  test("go on while it plays out, or where the fade passes both", () => {
    expect(heard([go("attack", "dodge", [], { exitTime: 0.52 })])).toEqual(ALL);
    const nearEnd = { type: "motion", motion: "attack", test: "has-less-play-time-left", timeValue: 0.48 };
    expect(heard([go("attack", "dodge", [nearEnd])])).toEqual(ALL);
    const wayIn = go("attack", "hub", [], { exitTime: 0.52, duration: 0 });
    expect(heard([wayIn, go("hub", "dodge", [])])).toEqual(ALL);
    expect(heard([go("attack", "dodge", "dodge", { eventFilterMode: "both-nodes" })], dodge)).toEqual(ALL);
  });
});
