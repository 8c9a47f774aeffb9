import { expect, test } from "vitest";
import { garbagePerCall } from "../../testing/allocation.ts";
import { expectNear, motion, run, STEPS, tree } from "../../testing/graphs.ts";
import { changesOf, dial, go, largestStep, machine, playMachine, trace, trigger } from "../../testing/machines.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({ a: dialClip(4), b: dialClip(4, { mark: 1, travel: 4 }), c: dialClip(4, { mark: 2 }) });
const events = [0.5, 1.25].map((time) => ({ name: `at ${time}`, time }));
const settings = { parameters: { go: trigger }, rootMotion: { joint: "root" }, clips: { b: { events } } };
const states = { a: motion("a"), b: motion("b"), c: motion("c") };
const nested = (transitions = []) => machine({ rest: motion("a"), inner: machine(states, transitions) });

function started(root, first) {
  const hero = playMachine(rig, root, settings);
  if (first) hero.switchTo(first);
  trace(hero, 4, 0.25, dial);
  return hero;
}

test.each(STEPS)("crossFade blends to a state with no transition, from `time` on, in steps of %f", (dt) => {
  const hero = started(machine(states));
  hero.crossFade("b", { duration: 3, time: 1 });
  expect(run(hero, 1.5, dt).names).toEqual(["at 1.25"]);
  expect(hero.states).toEqual(["a", "b"]);
  expectNear(dial(hero), [2.5, 0.5]);
});

test("the time that is skipped gives no root motion, also in a blend tree", () => {
  const hero = started(machine({ a: motion("a"), b: tree({ out: motion("b", { playSpeed: 2 }) }) }));
  hero.crossFade("b", { duration: 0, time: 1 });
  expectNear(dial(hero), [2, 1]);
  expectNear(run(hero, 0.5).t, [0, 0, 1]);
});

test("it enters a nested state, outer states first, during a fade that bars interruptions", () => {
  const barred = { duration: 9, canBeInterruptedByOthers: false, canBeInterruptedByTarget: false };
  const hero = started(machine({ ...states, inner: machine(states) }, [go("a", "b", "go", barred)]));
  hero.set("go", true);
  hero.update(0.1);
  hero.crossFade("inner/c", { duration: 0.5, time: 2 });
  hero.update(0.25);
  expect(changesOf(hero)).toEqual(["enter inner", "enter inner/c"]);
  hero.update(0.25);
  expect(hero.states).toEqual(["inner/c"]);
  expectNear(dial(hero), [2.5, 2]);
});

test.each([
  ["a machine with no transitions", machine(states), "b"],
  ["a machine that can cut", machine(states, [go(undefined, "a", "go", { canRestartState: true })]), "b"],
  ["a nested machine", nested(), "inner/b"],
  ["a nested machine with one transition", nested([go("a", "b", "go")]), "inner/b"],
])("the playing state of %s starts again without a pop", (_, root, path) => {
  for (const dt of [1 / 24, 1 / 60, 1 / 144]) {
    const hero = started(root, path);
    hero.crossFade(path, { duration: 0.5 });
    expectNear(dial(hero), [1, 1]);
    const times = [1, ...trace(hero, Math.round(0.5 / dt), dt, (it) => dial(it)[0])];
    // A cubic closes the gap of 1 in 0.5 s at 3 a second at most, and the clip plays at 1.
    for (let at = 1; at < times.length; at++) expect(Math.abs(times[at] - times[at - 1])).toBeLessThan(4 * dt);
    expectNear(times.at(-1), 0.5);
  }
});

test.each([
  ["one transition", [go("a", "b", "go")]],
  ["only cuts", [go("a", "b", "go", { duration: 0 }), go("b", "a", "go", { duration: 0 })]],
])("a nested machine with %s blends, and leaves the fade around it running", (_, transitions) => {
  const hero = started(nested(transitions));
  hero.crossFade("inner", { duration: 2 });
  hero.update(0.5);
  hero.crossFade("inner/c", { duration: 1 });
  hero.update(0.5);
  expect(hero.states).toEqual(["rest", "inner/a", "inner/c"]);
  // Half of `rest` at 2 s, and a quarter each of `a` at 1 s and `c` at 0.5 s.
  expectNear(dial(hero), [2 / 2 + 1 / 4 + 0.5 / 4, 2 / 4]);
});

test.each([false, true])(
  "a nested transition back into the state that it leaves does not pop (outer fade: %s)",
  (fades) => {
    for (const dt of [1 / 24, 1 / 144]) {
      const hero = started(nested([go("a", "c", "go", { duration: 0.5 })]), fades ? undefined : "inner");
      if (fades) hero.crossFade("inner/c", { duration: 2 });
      else hero.switchTo("inner/c");
      trace(hero, 1 / dt, dt, dial);
      hero.crossFade("inner/a", { duration: 1 });
      const press = (update) => update === 0.5 / dt && hero.set("go", true);
      const marks = trace(hero, 1.5 / dt, dt, (it) => dial(it)[1], press);
      // A cubic closes a gap of 1.25 at most in 0.5 s at 3.75 a second, and it starts out at 2 a second the other way.
      expect(largestStep(marks)).toBeLessThan(5 * dt);
      expect(hero.states).toEqual(["inner/c"]);
      expectNear(marks.at(-1), 2);
    }
  },
);

test("a fade from code goes on in an edited graph", () => {
  const hero = started(machine(states));
  hero.crossFade("b", { duration: 1 });
  hero.update(0.25);
  hero.swap(playMachine(rig, machine({ c: motion("c"), ...states }, [go("c", "a", "go")]), settings).graph);
  hero.update(0.25);
  expectNear(dial(hero)[1], 0.5);
});

test("crossFade makes no garbage", () => {
  const hero = started(nested());
  const [paths, options] = [["rest", "inner/b", "inner/c", "inner/c"], { duration: 1, time: 1 }];
  let turn = 0;
  const step = () => {
    hero.crossFade(paths[turn++ & 3], options);
    hero.update(0.25);
    hero.localPose();
  };
  expect(garbagePerCall(step, 2000, 100)).toBeLessThan(1);
});

test.each(["crossFade", "transitionTo"])("a trigger that comes with a %s is not lost", (call) => {
  const hero = started(machine(states, [go("a", "b", [{ type: "time", countdownTime: 9 }]), go("b", "a", "go")]));
  hero[call]("b");
  hero.set("go", true);
  run(hero, 1);
  expect(hero.states).toEqual(["a"]);
});

test.each(STEPS)("a transition's offset starts its target that far in, in steps of %f", (dt) => {
  const root = machine(states, [go("a", "b", [], { exitTime: 0.25, duration: 0, offset: 1 })]);
  const hero = playMachine(rig, root, settings);
  const { names, t } = run(hero, 1.5, dt);
  expect(names).toEqual(["at 1.25"]);
  expectNear([...dial(hero), t[2]], [1.5, 1, 0.5], 1e-3);
});

test("transitionTo uses the offset, and a synced transition does not", () => {
  for (const [syncMode, time] of [
    ["disabled", 3.5],
    ["full-clip", 1.5],
  ]) {
    const hero = started(machine(states, [go("a", "b", "go", { offset: 3, syncMode })]));
    hero.transitionTo("b");
    run(hero, 0.5);
    expectNear(dial(hero), [time, 1]);
  }
});

test.each([
  [(hero) => hero.crossFade("bb"), /no state "bb".*"b"/],
  [(hero) => hero.crossFade("b", { duraton: 1 }), /crossFade\(\) has no option "duraton". Did you mean "duration"/],
  [(hero) => hero.crossFade("b", 0.2), /cannot be 0.2. Pass an object/],
  [(hero) => hero.crossFade("b", { duration: -1 }), /cannot last -1/],
  [(hero) => hero.crossFade("b", { time: Number.NaN }), /time cannot be NaN/],
  [(hero) => hero.graph.createInstance({ sead: 1 }), /no option "sead". Did you mean "seed"/],
])("bad call %# throws and changes nothing", (call, message) => {
  const hero = started(machine(states));
  const before = hero.snapshot();
  expect(() => call(hero)).toThrow(message);
  expect(hero.snapshot()).toEqual(before);
});
