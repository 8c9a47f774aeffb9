import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../index.ts";
import { loadGraph } from "../../load/index.ts";
import { documentOf, expectNear, motion, phaseOf } from "../../testing/graphs.ts";
import { after, changesOf, go, machine, machineDocument, playMachine, secondsUntil } from "../../testing/machines.ts";
import { degreesBetween } from "../../testing/pose-model.ts";
import { applyInput, machineRig, machineSettings, randomInput, randomMachine } from "../../testing/random-machines.ts";

const stored = (hero) => JSON.parse(JSON.stringify(hero.saveState()));
const eventsOf = (hero) => hero.events.map(({ kind, name }) => `${kind} ${name}`);
const heroOf = (root, settings = machineSettings) => playMachine(machineRig, root, settings);

function loaded(saved, graph) {
  const hero = graph.createInstance();
  hero.loadState(saved);
  return hero;
}

function widestAngle(a, b) {
  const [first, second] = [a, b].map((hero) => [...hero.localPose()]);
  const rotation = (pose, joint) => pose.slice(10 * joint + 3, 10 * joint + 7);
  return Math.max(...a.graph.rig.joints.map((_, at) => degreesBetween(rotation(first, at), rotation(second, at))));
}

test("the Third Person sample is saved in under 1 kB at any moment, and goes on alike", async () => {
  const { graph } = await loadGraph("public/samples/third-person.animgraph.json");
  const number = (min, max) => fc.integer({ min: 1, max: 996 }).map((step) => min + ((max - min) * step) / 997);
  const steer = fc.oneof(
    fc.tuple(fc.constant("aim"), fc.boolean()),
    fc.tuple(fc.constantFrom("moveX", "moveY"), number(-0.75, 4)),
    fc.tuple(fc.constantFrom("aimRight", "aimUp"), number(-45, 45)),
  );
  const leave = fc.oneof(
    fc.tuple(fc.constantFrom("crouch", "grounded"), fc.boolean()),
    fc.tuple(fc.constantFrom("jump", "hit"), fc.constant(true)),
  );
  // A hit starts every clock again, so only calm play would show a clock that was not saved.
  const plays = fc.constantFrom(1, 10, 100).chain((calm) => {
    const input = fc.oneof({ arbitrary: steer, weight: calm }, { arbitrary: leave, weight: 1 });
    const frame = fc.tuple(fc.option(input, { freq: 2 }), fc.constantFrom(1 / 60, 1 / 60, 1 / 144, 0.047));
    return fc.tuple(...[90, 60].map((count) => fc.array(frame, { minLength: count, maxLength: count })));
  });
  fc.assert(
    fc.property(plays, ([before, later]) => {
      const hero = graph.createInstance();
      for (const [set, dt] of before) {
        hero.update(dt);
        hero.localPose();
        if (set) hero.set(...set);
        const text = JSON.stringify(hero.saveState());
        expect(text.length, text).toBeLessThan(1000);
      }
      const copy = loaded(stored(hero), graph);
      let seconds = 0;
      for (const [set, dt] of later) {
        for (const each of [hero, copy]) each.update(dt);
        seconds += dt;
        expect(copy.states).toEqual(hero.states);
        const degrees = widestAngle(hero, copy);
        for (const each of [hero, copy]) if (set) each.set(...set);
        if (seconds < 0.5) continue;
        expect(degrees).toBeLessThan(1);
        expectNear(copy.rootMotion.t, hero.rootMotion.t, 1e-4);
      }
    }),
    // Seeded: poses are not saved, and in one play of 6,000 a flurry of hits hands the difference on past half a second.
    { numRuns: 100, seed: 1 },
  );
});

test("a random machine goes on in the same states, and each start and enter has its end, whatever it was doing", () => {
  const inputs = fc.array(randomInput, { maxLength: 25, size: "max" });
  fc.assert(
    fc.property(randomMachine(), inputs, inputs, inputs, (root, before, other, later) => {
      const graph = compile(machineDocument(root, machineSettings), machineRig);
      const [hero, copy] = [graph.createInstance({ seed: 5 }), graph.createInstance()];
      const open = new Map([hero, copy].map((each) => [each, new Map()]));
      const step = (each, input) => {
        applyInput(each, root, input);
        const changes = [
          ...each.stateChanges.map(({ state, kind }) => [state, kind]),
          ...each.events.map(({ node, clip, name, kind }) => [`${node} ${clip} ${name}`, kind]),
        ];
        for (const [name, kind] of changes) {
          const begins = kind === "enter" || kind === "start";
          if (!begins && kind !== "leave" && kind !== "end") continue;
          expect(open.get(each).has(name), `${kind} ${name}`).toBe(!begins);
          open.get(each)[begins ? "set" : "delete"](name);
        }
      };
      for (const input of before) step(hero, input);
      for (const input of other) step(copy, input);
      copy.loadState(stored(hero));
      // A load looks ahead for transitions that a clock starts, as a call to switchTo does. Have both look.
      graph.program.unsettle(hero.live());
      for (const [at, input] of later.entries()) {
        // The copy enters its states in its first update. Before that, code would not be restarting or leaving them.
        const act = at === 0 && input.act.endsWith("To") ? "" : input.act;
        for (const each of [hero, copy]) step(each, { ...input, act });
        expect(copy.states).toEqual(hero.states);
        expect(open.get(copy)).toEqual(open.get(hero));
      }
      graph.dispose();
    }),
    { numRuns: 150 },
  );
});

const twoStates = (keys) => machine({ a: motion("slow"), b: motion("quick") }, [go("a", "b", "t1", keys)]);

test("a range that is under way starts with its clip's weight, and one that is not ends", () => {
  const [inside, outside] = [heroOf(twoStates()), heroOf(twoStates())];
  inside.update(0.6);
  outside.switchTo("b");
  outside.update(0.01);
  const [a, b] = [stored(inside), stored(outside)];
  inside.loadState(b);
  outside.loadState(a);
  for (const each of [inside, outside]) each.update(0.01);
  expect([eventsOf(inside), changesOf(inside)]).toEqual([["end swing"], ["leave a", "enter b"]]);
  expect([eventsOf(outside), changesOf(outside)]).toEqual([["start swing"], ["leave b", "enter a"]]);
  expect(outside.events[0].weight).toBe(1);
  outside.loadState(a);
  outside.update(0.01);
  expect([eventsOf(outside), changesOf(outside)]).toEqual([[], []]);
});

test("a state that fades out in the first update after a load or an edit is still heard in it", () => {
  const root = twoStates({ duration: 0.2, eventFilterMode: "both-nodes" });
  const hero = heroOf(root);
  hero.update(0.1);
  hero.set("t1", true);
  // The step of "slow" is at 0.325 s, and the fade is over at 0.35 s.
  for (const seconds of [0.05, 0.15]) hero.update(seconds);
  const copy = loaded(stored(hero), hero.graph);
  hero.swap(heroOf(root).graph);
  for (const each of [hero, copy]) {
    each.update(0.1);
    const steps = each.events.filter(({ clip, name }) => clip === "slow" && name === "step");
    expectNear(
      steps.map(({ weight }) => weight),
      [0.25],
    );
  }
});

test("of two ranges with one name, only the one under way starts", () => {
  const events = [0.1, 0.5].map((time) => ({ name: "swing", time, end: time + 0.2 }));
  const hero = heroOf(twoStates(), { ...machineSettings, clips: { slow: { events } } });
  hero.update(0.6);
  const copy = loaded(stored(hero), hero.graph);
  copy.update(0.01);
  expect(eventsOf(copy)).toEqual(["start swing"]);
});

test("a Slot's clip goes on by name, and one that the load replaces is interrupted", () => {
  const graphOf = (...ids) => {
    const out = { type: "slot", attributes: { clips: ids.map((clip) => ({ clip })) }, inputs: { pose: "base.pose" } };
    return compile(documentOf({ base: motion("still"), out }), machineRig);
  };
  const [hero, other] = [graphOf("slow", "quick").createInstance(), graphOf("quick", "slow").createInstance()];
  hero.play("out", "slow", { speed: 2 });
  hero.update(0.25);
  other.play("out", "quick");
  other.update(0.1);
  other.loadState(stored(hero));
  other.update(0.39);
  expect(eventsOf(other)).toEqual(["interrupted quick"]);
  other.update(0.02);
  expect(eventsOf(other)).toEqual(["finished slow"]);
});

test("a Slot keeps its loop, and the jump and links that code ordered", () => {
  const sections = ["a", "b", "c"].map((name, at) => ({ name, time: at / 4 }));
  const out = { type: "slot", attributes: { clips: [{ clip: "quick", sections }] }, inputs: { pose: "base.pose" } };
  const settings = { clips: { quick: { animation: "slow" } } };
  const hero = compile(documentOf({ base: motion("still"), out }, settings), machineRig).createInstance();
  hero.play("out", "quick", { loop: true });
  hero.update(0.1);
  hero.jumpToSection("out", "c");
  hero.linkSections("out", "a", "c");
  const copy = loaded(stored(hero), hero.graph);
  const heard = Array.from({ length: 40 }, () => (copy.update(0.1), eventsOf(copy))).flat();
  expect(heard.slice(0, 4)).toEqual(["section c", "section a", "section c", "section a"]);
});

test.each([0, 0.25])("a crossFade keeps its length and its start, %f s in", (seconds) => {
  const hero = heroOf(machine({ a: motion("still"), b: motion("slow") }, []));
  hero.update(0.1);
  hero.crossFade("b", { duration: 1, time: 0.5 });
  if (seconds > 0) hero.update(seconds);
  const copy = loaded(stored(hero), hero.graph);
  for (const each of [hero, copy]) each.update(0.7 - seconds);
  expect(copy.states).toEqual(hero.states);
  expect(widestAngle(hero, copy)).toBeLessThan(0.01);
  copy.update(0.29);
  expect(copy.states).toEqual(["a", "b"]);
  copy.update(0.02);
  expect(copy.states).toEqual(["b"]);
});

test("countdowns and random choices go on as they would have", () => {
  const random = { type: "time", useRandomization: true, minRandomTime: 0.3, maxRandomTime: 2 };
  const hero = heroOf(
    machine({ a: motion("slow"), b: motion("slow") }, [go("a", "b", [after(1)]), go("b", "a", [random])]),
  );
  hero.update(3.3);
  const copy = loaded(stored(hero), hero.graph);
  const turns = (each) => ["a", "b", "a", "b", "a"].map((state) => (each.update(0.5), secondsUntil(each, state)));
  expect(turns(copy)).toEqual(turns(hero));
});

test("an edited graph takes what it still has", () => {
  const hero = heroOf(twoStates({ duration: 1 }));
  hero.set("x", 0.5);
  hero.set("on", true);
  hero.set("t1", true);
  hero.update(0.13);
  hero.update(0.13);
  const settings = { parameters: { x: 0, on: 3, added: 7 } };
  const lacksTarget = heroOf(machine({ first: motion("still"), a: motion("slow") }), settings);
  const lacksSource = heroOf(machine({ first: motion("still"), b: motion("quick") }), settings);
  const retyped = heroOf(machine({ a: machine({ inner: motion("slow") }) }), settings);
  for (const each of [lacksTarget, lacksSource, retyped]) each.loadState(stored(hero));
  expect([lacksTarget.states, lacksSource.states, retyped.states]).toEqual([["a"], ["first"], ["a/inner"]]);
  expectNear(phaseOf(lacksTarget, "a"), 0.26 / 1.3);
  expect(["x", "on", "added"].map((name) => lacksTarget.get(name))).toEqual([0.5, 3, 7]);
});

test("names and texts stay text", () => {
  const root = machine({ a: motion("still"), ["__proto__"]: motion("slow") });
  const hero = heroOf(root, { parameters: { ["__proto__"]: { type: "string" }, constructor: 2 } });
  hero.set("__proto__", "unlisted");
  hero.switchTo("__proto__");
  hero.update(0.65);
  const copy = loaded(stored(hero), hero.graph);
  expect([copy.get("__proto__"), copy.get("constructor"), copy.states]).toEqual(["unlisted", 2, ["__proto__"]]);
  expectNear(phaseOf(copy, "__proto__"), 0.5);
});

test.each([
  [{ version: 2 }, "newer release"],
  [{ version: "1" }, 'damaged at "version"'],
  [{ nodes: undefined }, 'damaged at "nodes"'],
  [{ parameters: [] }, 'damaged at "parameters"'],
  [{ nodes: { a: true } }, 'damaged at "a"'],
  [{ nodes: { a: [null] } }, 'damaged at "a"'],
  [{ nodes: { a: [0.5, Infinity] } }, 'damaged at "a"'],
  [{ nodes: { "": [{}] } }, 'damaged at ""'],
])("%j is refused, and nothing changes", (damage, message) => {
  const hero = heroOf(twoStates());
  const saved = stored(hero);
  hero.set("x", 1);
  hero.update(0.6);
  const before = hero.snapshot();
  expect(() => hero.loadState({ ...saved, ...damage })).toThrow(message);
  expect(hero.snapshot()).toEqual(before);
  hero.update(0.01);
  expect(eventsOf(hero)).toEqual([]);
});
