import fc from "fast-check";
import { expect, test } from "vitest";
import { playMachine } from "../../testing/machines.ts";
import { applyInput, machineRig, machineSettings, randomInput, randomMachine } from "../../testing/random-machines.ts";
import { ChunkStream, explainTransitions, Recorder, RecordingCopy } from "../index.ts";

const bits = (array) => Buffer.from(array.buffer).toString("base64");
const look = (hero, posed) =>
  JSON.stringify([posed && bits(hero.localPose()), hero.states, hero.events, hero.rootMotion]);
const inputs = (count) => fc.array(randomInput, { minLength: count, maxLength: count });

test("any frame replays bit for bit, across skipped poses, swaps and restores, and so does a streamed copy", () => {
  const run = (root, edited, script) => {
    const hero = playMachine(machineRig, root, machineSettings);
    const graphs = [hero.graph, playMachine(machineRig, edited, machineSettings).graph];
    const recorder = new Recorder(hero);
    const [stream, copy] = [new ChunkStream(recorder), new RecordingCopy()];
    const send = () => stream.take().forEach((it) => copy.feed(JSON.parse(JSON.stringify(it)), (at) => graphs[at]));
    let saved;
    const live = script.map((input, index) => {
      if (index === 5) saved = hero.snapshot();
      if (index === 12) hero.restore(saved);
      if (index === 20) hero.swap(graphs[1]);
      applyInput(hero, index < 20 ? root : edited, input);
      const posed = input.pick % 7 !== 0;
      const seen = look(hero, posed);
      if (input.pick % 3 === 0) send();
      return { posed, seen };
    });
    send();
    const before = bits(hero.snapshot());
    for (const [index, { posed, seen }] of live.entries()) {
      expect(look(recorder.replay(index + 1), posed)).toBe(seen);
      expect(look(copy.replay(index + 1), posed)).toBe(seen);
    }
    expect(bits(hero.snapshot())).toBe(before);
  };
  fc.assert(fc.property(randomMachine(1), randomMachine(1), inputs(35), run), { seed: 10, numRuns: 8 });
});

test("each transition's explanation agrees with what the machine did", () => {
  const reasons = new Set();
  const run = (root, script) => {
    const hero = playMachine(machineRig, root, machineSettings);
    const recorder = new Recorder(hero);
    const machine = hero.graph.program.registry.machines.get("");
    let [started, steps] = [[], []];
    const start = machine.start.bind(machine);
    machine.start = (state, transition, source, isFromCode) => {
      if (state === hero.live() && !isFromCode) started.push(transition.listed);
      start(state, transition, source, isFromCode);
    };
    const { chooser, stack } = machine;
    const choose = chooser.choose.bind(chooser);
    chooser.choose = (state, fade) => {
      const running = Array.from({ length: stack.size(state) }, (_, position) => stack.at(state, position).listed);
      if (state === hero.live()) steps.push({ running, newest: stack.layer(state, running.length).node.name });
      return choose(state, fade);
    };
    for (const [index, input] of script.entries()) {
      [started, steps] = [[], []];
      applyInput(hero, root, input);
      const told = [...explainTransitions(recorder, index + 1).values()];
      const fired = told.filter(({ reason }) => reason === "fired").map(({ transition }) => transition.index);
      expect(new Set(fired)).toEqual(new Set(started));
      for (const { reason, transition, conditions, sentence, by, running, reached, exitTime } of told) {
        reasons.add(reason);
        const { from, priority, conditions: written } = root.transitions[transition.index];
        const truths = {
          outranked: () => started.includes(by.index) && root.transitions[by.index].priority >= priority,
          conditions: () => conditions.some(({ holds }) => !holds),
          fired: () => conditions.length === written.length && conditions.every(({ holds }) => holds),
          "exit-time": () => reached < exitTime,
          "source-inactive": () => steps.every(({ newest }) => newest !== from),
          "cannot-interrupt": () => steps.some((step) => step.running.at(-1) === running.index),
          running: () => steps.some((step) => step.running.includes(transition.index)),
        };
        const onX = conditions.filter(({ subject }) => subject === "x");
        const agrees =
          (truths[reason]?.() ?? true) && onX.every((it) => it.value === input.x && it.holds === input.x > 0.5);
        expect(agrees && !/undefined|NaN/.test(sentence), sentence).toBe(true);
      }
    }
  };
  fc.assert(fc.property(randomMachine(1), inputs(30), run), { seed: 10, numRuns: 25 });
  expect(reasons.size).toBeGreaterThanOrEqual(8);
});
