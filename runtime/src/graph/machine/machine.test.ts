import { describe, expect, test } from "vitest";
import { compile } from "../../index.ts";
import { expectNear, motion, phaseOf, run, STEPS } from "../../testing/graphs.ts";
import {
  after,
  changesOf,
  dial,
  go,
  largestStep,
  machine,
  machineDocument,
  playMachine,
  secondsUntil,
  sharesOf,
  trace,
  trigger,
} from "../../testing/machines.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({
  a: dialClip(1, { travel: 1 }),
  b: dialClip(2, { mark: 1, travel: 6 }),
  c: dialClip(1, { mark: -1 }),
  long: dialClip(3),
});
const states = { a: motion("a"), b: motion("b"), c: motion("c") };
const parameters = { toA: trigger, toB: trigger, toC: trigger, on: false };
const start = (transitions, settings = {}, nodes = states) =>
  playMachine(rig, machine(nodes, transitions), { parameters, ...settings });
const mark = (hero) => dial(hero)[1];

describe.each(STEPS.slice(0, 3))("in steps of %f", (dt) => {
  test.each([
    [2, false],
    [0.5, false],
    [2, true],
    [0.5, true],
  ])("at speed %f a clip is left once it has played to its end (looping: %s)", (playSpeed, loop) => {
    for (const exitTime of [1, undefined]) {
      const hero = start([{ from: "a", to: "b", exitTime }], {}, { ...states, a: motion("a", { playSpeed, loop }) });
      expectNear(secondsUntil(hero, "b", dt), 1 / playSpeed);
    }
  });

  test("a long fade is interrupted at once, from where it is, without a jump", () => {
    const hero = start([
      go("a", "b", "toB", { duration: 10, canBeInterruptedByOthers: true }),
      go("a", "c", "toC", { duration: 1, canInterruptOtherTransitions: true }),
    ]);
    hero.set("toB", true);
    hero.update(0);
    run(hero, 2, dt);
    hero.set("toC", true);
    hero.update(0);
    expectNear(mark(hero), 0.2);
    const marks = trace(hero, Math.round(1 / dt), dt, mark);
    expect(largestStep([0.2, ...marks])).toBeLessThan(0.03 * 60 * dt);
    expectNear(marks.at(-1), -1);
    expect(hero.states).toEqual(["c"]);
  });

  test("no travel or event is lost as a transition starts or ends", () => {
    const clips = { a: { events: [{ name: "last", time: 1 }] }, c: { events: [{ name: "first", time: 0 }] } };
    const nodes = { a: motion("a", { loop: false }), b: motion("b"), c: motion("c") };
    const hero = start(
      [{ from: "a", to: "b", duration: 0 }, go("b", "c", [after(0.5)], { duration: 0.5, extractionMode: "source" })],
      { clips, rootMotion: { joint: "root" } },
      nodes,
    );
    const { t, names } = run(hero, 2.2, dt);
    expectNear(t, [0, 0, 1 + 3]);
    expect(names).toEqual(["last", "first"]);
  });
});

test("an exit time is never stepped over, not even across a wrap", () => {
  expectNear(secondsUntil(start([{ from: "a", to: "b", exitTime: 0.9 }]), "b", 0.7), 1.4);
});

test.each([true, false])("a clip that plays backward reaches its exit time no sooner (looping: %s)", (loop) => {
  for (const exitTime of [0.75, 1]) {
    const hero = start([{ from: "a", to: "b", exitTime }], {}, { ...states, a: motion("a", { playSpeed: -1, loop }) });
    hero.update(0);
    expectNear(secondsUntil(hero, "b", 0.05), exitTime);
  }
});

test("with conditions too, an exit time waits for its part of the cycle", () => {
  const hero = start([go("a", "b", "on", { exitTime: 0.8 })]);
  run(hero, 1.1, 0.1);
  hero.set("on", true);
  expectNear(secondsUntil(hero, "b", 0.1), 0.7);
});

test("a flag starts its transition in the next update, and the source stays current until it ends", () => {
  const hero = start([go("a", "b", "on", { duration: 0.4 })], {}, { ...states, a: motion("long") });
  run(hero, 0.5);
  hero.set("on", true);
  const seen = trace(hero, 5, 0.1, () => [hero.states.join(), Number(mark(hero).toFixed(5)), changesOf(hero).join()]);
  expect(seen).toEqual([
    ["a,b", 0, "enter b"],
    ["a,b", 0.25, ""],
    ["a,b", 0.5, ""],
    ["a,b", 0.75, ""],
    ["b", 1, "leave a"],
  ]);
  expectNear(dial(hero), [0.4, 1]);
});

test.each([
  [0, 1, [0.296875, 0.625, 0.890625]],
  [1, 0, [0.109375, 0.375, 0.703125]],
  [1, 1, [0.15625, 0.5, 0.84375]],
])("the ease curve with smoothness %f and %f", (easeInSmoothness, easeOutSmoothness, weights) => {
  const hero = start([
    go("a", "b", [after(0)], { duration: 1, interpolation: "ease-curve", easeInSmoothness, easeOutSmoothness }),
  ]);
  expectNear(trace(hero, 4, 0.25, mark).slice(1), weights);
});

test("the highest priority wins, and then the earliest listed, wildcard or not", () => {
  const winner = (...transitions) => trace(start(transitions), 1, 0.1, (hero) => hero.states[1])[0];
  expect(winner(go("a", "b", [after(0)]), go(undefined, "c", [after(0)]))).toBe("b");
  expect(winner(go(undefined, "c", [after(0)]), go("a", "b", [after(0)]))).toBe("c");
  expect(winner(go("a", "b", [after(0)]), go("a", "c", [after(0)], { priority: 1 }))).toBe("c");
  expect(
    winner(
      go(undefined, "c", [after(0)], { allowTransitionsFrom: ["b"] }),
      go("a", "b", [after(0)], { disabled: true }),
    ),
  ).toBeUndefined();
});

describe("a trigger for the state that is already playing", () => {
  function hitTwice(canRestartState) {
    const hero = start([
      go(undefined, "b", "toB", { duration: 0.1, canRestartState }),
      go("b", "a", [], { duration: 0 }),
    ]);
    const changes = trace(hero, 60, 0.1, changesOf, (update) => hero.set("toB", update === 0 || update === 3));
    return changes.flatMap((each, update) => each.map((change) => `${update} ${change}`)).slice(1);
  }

  test("restarts it once where that is allowed", () => {
    expect(hitTwice(true)).toEqual(["0 enter b", "1 leave a", "3 leave b", "3 enter b", "23 leave b", "23 enter a"]);
  });

  test("otherwise expires, and causes no later surprise", () => {
    expect(hitTwice(false)).toEqual(["0 enter b", "1 leave a", "20 leave b", "20 enter a"]);
  });
});

test("a trigger waits for its hold time, and one transition consumes it", () => {
  const entered = (holdTime) => {
    const hero = start([go("a", "b", "toB", { exitTime: 0.5, duration: 0 }), go("b", "c", "toB")], {
      parameters: { toB: { ...trigger, holdTime } },
    });
    hero.set("toB", true);
    run(hero, 1, 0.1);
    return hero.states;
  };
  expect([entered(0), entered(0.35), entered(0.45), entered(5)]).toEqual([["a"], ["a"], ["b"], ["b"]]);
});

test("a held trigger lasts through the update in which it runs out, even if an earlier transition splits that", () => {
  const transitions = [go("a", "b", [after(0.35)], { duration: 0 }), go("b", "c", [after(0.2)], { duration: 0 })];
  const hero = start([...transitions, go("c", "a", "toB", { duration: 0 })], {
    parameters: { toB: { ...trigger, holdTime: 0.4 } },
  });
  hero.set("toB", true);
  run(hero, 0.6, 0.3);
  expect([hero.states, hero.get("toB")]).toEqual([["a"], false]);
  expect(hero.stateChanges.map(({ state }) => state)).toContain("c");
});

test("a synced transition starts its target in step, and blends the tempo", () => {
  const hero = start([go("a", "b", [after(0.3)], { duration: 1, syncMode: "full-clip" })]);
  const phases = trace(hero, 8, 0.1, () => [phaseOf(hero, "a"), phaseOf(hero, "b")]).slice(2);
  for (const [source, target] of phases) expectNear(target, source);
  // The frequencies are 1 and 0.5, and the weight goes from 0.4 to 0.5 in this update.
  expectNear(phases[5][0] - phases[4][0], 0.1 * (0.55 * 1 + 0.45 * 0.5));
});

test("a mask gives joints a part of the transition's time", () => {
  const hero = start([go("a", "b", [after(0)], { duration: 1, mask: { dial: 0.5 } })]);
  expectNear(trace(hero, 4, 0.25, mark), [0, 0.5, 1, 1]);
});

describe("inertialization", () => {
  test("stops the source at once, and carries its pose and velocity into the target", () => {
    const hero = start(
      [go("a", "c", [after(0.5)], { duration: 0.5, blend: "inertialization" })],
      {},
      { ...states, c: motion("c", { playSpeed: 0.2 }) },
    );
    const poses = trace(hero, 100, 0.01, dial);
    expect(changesOf(hero)).toEqual([]);
    // Hermite basis: the offset starts at 0.5 with a velocity of 1 − 0.2.
    for (const step of [0, 1, 10, 25, 49, 50]) {
      const p = step / 50;
      const remaining = 2 * p ** 3 - 3 * p ** 2 + 1;
      expectNear(
        poses[49 + step],
        [0.2 * 0.01 * step + 0.5 * remaining + 0.8 * 0.5 * (p ** 3 - 2 * p ** 2 + p), -1 + remaining],
        1e-4,
      );
    }
  });

  test("lets a fade turn back any number of times without a pop", () => {
    const back = { duration: 0.3 };
    const hero = start([go("a", "b", "toB", back), go("b", "a", "toA", back)]);
    const entered = [];
    const marks = trace(
      hero,
      90,
      1 / 60,
      () => (entered.push(...changesOf(hero)), mark(hero)),
      (update) => update % 8 === 1 && hero.set(update % 16 === 1 ? "toB" : "toA", true),
    );
    expect(entered.filter((change) => change === "enter b")).toHaveLength(6);
    expect(largestStep(marks)).toBeLessThan(0.1);
  });

  test("is a cut for a character that was never posed, and asking twice gives the same pose", () => {
    const transitions = [go("a", "c", [after(0.5)], { duration: 0.5, blend: "inertialization" })];
    const [far, near, other] = [start(transitions), start(transitions), start(transitions)];
    run(far, 0.6, 0.1);
    expectNear(dial(far), [0.1, -1]);
    const shown = trace(near, 6, 0.1, dial).at(-1);
    other.localPose();
    expect(dial(near)).toEqual(shown);
    expect(shown[1]).toBeGreaterThan(-0.2);
  });

  test("takes over when a fifth transition would start", () => {
    const names = ["s0", "s1", "s2", "s3", "s4", "s5"];
    const hero = start(
      names.slice(1).map((to, at) => go(names[at], to, "on", { duration: 5, canBeInterruptedByTarget: true })),
      { parameters: { on: true } },
      Object.fromEntries(names.map((name) => [name, motion("a")])),
    );
    expect(trace(hero, 5, 0.1, () => hero.states.length)).toEqual([2, 3, 4, 5, 1]);
    expect(sharesOf(hero)).toEqual({ s5: 1 });
  });
});

describe("nesting", () => {
  const air = (keys) =>
    machine({ fall: motion("b"), land: motion("c") }, [go("fall", "land", [after(0.3)], { duration: 0 })], keys);
  const hop = (keys) =>
    start(
      [go("a", "air", "toB", { duration: 0 }), go("air", "a", "toA", { duration: 0.2 })],
      {},
      { a: motion("a"), air: air(keys) },
    );

  function leaveAndReturn(hero) {
    for (const name of ["toB", "toA"]) {
      hero.set(name, true);
      run(hero, 1);
    }
    hero.set("toB", true);
    hero.update(1 / 60);
  }

  test("a machine that was left through a fade starts again in its entry state, at time zero", () => {
    const hero = hop();
    leaveAndReturn(hero);
    expect(hero.states).toEqual(["air/fall"]);
    expect(changesOf(hero)).toEqual(["leave a", "enter air", "enter air/fall"]);
    expectNear(dial(hero), [0, 1]);
  });

  test("or resumes where it was, if it is told to", () => {
    const hero = hop({ attributes: { alwaysStartInEntryState: false } });
    leaveAndReturn(hero);
    expect(hero.states).toEqual(["air/land"]);
  });

  test("an Exit Node keeps its state playing, and lets the outer machine move on in the same update", () => {
    const inner = machine({ b: motion("b"), done: { type: "exit-node" } }, [go("b", "done", [after(0.5)])]);
    const hero = start(
      [go("inner", "c", [{ type: "state", state: "inner" }], { duration: 1 })],
      {},
      { inner, c: motion("c") },
    );
    expectNear(secondsUntil(hero, "c", 0.1), 0.5);
    hero.update(0.5);
    expectNear(dial(hero), [(1 + 0.5) / 2, 0]);
  });

  test("an Entry node shows the state being left until it picks a state", () => {
    const inner = machine({ door: { type: "entry" }, c: motion("c") }, [go("door", "c", "on")]);
    const hero = start([go("b", "inner", [after(0)], { duration: 1 })], {}, { b: motion("b"), inner });
    run(hero, 0.3, 0.1);
    expectNear(dial(hero), [0.3, 1]);
    hero.set("on", true);
    run(hero, 0.3, 0.1);
    expectNear(mark(hero), 0);
  });

  test("an Entry node whose transition is ready never shows, even when its machine is cut to", () => {
    const inner = machine({ door: { type: "entry" }, c: motion("c") }, [go("door", "c", [])]);
    const hero = start([go("b", "inner", [after(0)], { duration: 0 })], {}, { b: motion("b"), inner });
    hero.update(0.1);
    expect([hero.states, mark(hero)]).toEqual([["inner/c"], -1]);
  });

  test("a Hub keeps its state playing without a rewind", () => {
    const hero = start(
      [go("b", "hub", [after(0.2)], { duration: 0 }), go("hub", "c", "on", { duration: 1 })],
      {},
      { b: motion("b"), c: motion("c"), hub: { type: "hub" } },
    );
    run(hero, 0.5, 0.1);
    expect(hero.states).toEqual(["hub"]);
    expectNear(dial(hero), [0.5, 1]);
    hero.set("on", true);
    run(hero, 0.6, 0.1);
    expectNear(dial(hero), [(1.1 + 0.5) / 2, 0]);
  });

  test("code can switch to a nested state, or fade there, but not during a transition", () => {
    const hero = hop();
    hero.update(0.1);
    expect(hero.switchTo("air/land")).toBe(true);
    expect([hero.states, mark(hero)]).toEqual([["air/land"], -1]);
    hero.update(0.1);
    expect(changesOf(hero)).toEqual(["leave a", "enter air", "enter air/land"]);
    expect([hero.transitionTo("a"), hero.switchTo("air")]).toEqual([true, false]);
    hero.update(0.1);
    expectNear(mark(hero), -0.5);
    expect(() => hero.switchTo("air/lnad")).toThrow(/"air\/land"/);
  });
});

test("an edit keeps the current state and a running fade, though states are added and renamed", () => {
  const hero = start([go("b", "c", [after(0)], { duration: 1 })], {}, { b: motion("b"), c: motion("c") });
  run(hero, 0.3, 0.1);
  const swap = (root, former) => hero.swap(compile(machineDocument(root, { parameters }), rig), former);
  swap(machine({ b: motion("b"), ...states }, [go("b", "a", "on"), go("b", "c", [after(0)], { duration: 1 })]));
  expectNear(sharesOf(hero).c, 0.2);
  run(hero, 1, 0.1);
  swap(machine({ a: motion("a"), z: motion("c") }, [go("a", "z", "on")]), new Map([["z", "c"]]));
  expect(hero.states).toEqual(["z"]);
  swap(machine({ a: motion("a") }));
  expect(hero.states).toEqual(["a"]);
});
