import { loadGraph } from "@animgraph/runtime/load";
import { expect, test } from "vitest";
import { createPhysics } from "../combat-three/physics.ts";
import { turnBetween } from "../shared/angles.ts";
import { BARRIER } from "./barrier.ts";
import { Duel, RANGES } from "./duel.ts";

const { graph } = await loadGraph("public/samples/combat.animgraph.json");
const ONCE = { attack: false, lunge: false, dodge: false, changeGrip: false, provoke: false };

/** A duel whose hero stands so far from the dummy, `around` radians round it, and faces `off` radians away from it. */
function start(distance, { around = 0, off = 0 } = {}) {
  const duel = new Duel(graph, createPhysics());
  const { hero, dummy } = duel;
  Object.assign(hero, { x: dummy.x - distance * Math.sin(around), z: dummy.z - distance * Math.cos(around) });
  hero.heading = around + off;
  dummy.heading = around + Math.PI;
  return duel;
}

function play(duel, seconds, orders = {}, after = () => {}, rate = 60) {
  for (let step = 0; step < Math.round(seconds * rate); step++) {
    duel.step(step === 0 ? orders : { ...orders, ...ONCE }, 1 / rate);
    after(duel);
  }
  return duel;
}

const degreesOff = ({ hero, dummy }) => (Math.abs(turnBetween(hero.heading, hero.headingTo(dummy))) * 180) / Math.PI;

test.each([24, 60, 144])("at %i steps a second, a lunge from any side ends on its mark and lands", (rate) => {
  for (const [distance, around, off] of [
    [2, 0, 0],
    [3, -1, 0.8],
    [4.5, 0.4, -0.9],
    [5.8, 0, 2.5],
  ]) {
    const duel = start(distance, { around, off });
    const errors = [];
    const measure = ({ hero, dummy }) => {
      if (!hero.animation.events.some(({ name, kind }) => name === "warp" && kind === "end")) return;
      errors.push([Math.abs(hero.distanceTo(dummy) - RANGES.lunge), degreesOff(duel)]);
    };
    play(duel, 1.5, { lunge: true }, measure, rate);
    expect(errors).toHaveLength(1);
    expect(errors[0][0]).toBeLessThan(0.01);
    expect(errors[0][1]).toBeLessThan(1);
    expect(duel.dummy.damageTaken).toBe(20);
  }
});

test.each([
  [false, 10 + 10 + 25],
  [true, 16 + 16 + 40],
])("mashing the button lands each cut of the combo once (with two hands: %s)", (changeGrip, damage) => {
  const duel = play(start(1.6, { off: 0.7 }), 0.3, { changeGrip });
  for (let press = 0; press < 8; press++) play(duel, 0.2, { attack: true });
  expect(play(duel, 0.6).dummy.damageTaken).toBe(damage);
});

test("a cut from too far off misses", () => {
  expect(play(start(2.6), 1.5, { attack: true }).dummy.damageTaken).toBe(0);
});

// Slash1's cancel window opens at 0.52 s, and the triggers hold for 0.3 s.
test.each([
  ["attack", 0.15, "Moves/Combo/Slash 1"],
  ["attack", 0.25, "Moves/Combo/Slash 2"],
  ["dodge", 0.15, "Moves/Combo/Slash 1"],
  ["dodge", 0.25, "Moves/Roll"],
])("%s, %f s into a cut, waits for the cancel window and leads to %s", (order, time, state) => {
  const duel = play(start(5), time, { attack: true });
  expect(play(duel, 0.5 - time, { [order]: true }).hero.animation.states[0]).toBe("Moves/Combo/Slash 1");
  expect(play(duel, 0.2).hero.animation.states[0]).toBe(state);
});

test.each([0.1, 2])("the heavy cut, held for %f s, lands after the key is let go", (seconds) => {
  const duel = play(start(1.6), seconds, { charge: true });
  expect(duel.dummy.damageTaken).toBe(0);
  expect(play(duel, Math.max(0, 0.4 - seconds) + 0.35).dummy.damageTaken).toBe(50);
  expect(play(duel, 1).hero.isFree).toBe(true);
});

test.each([
  [{}, 16, "Moves/Stagger", "Moves/Combo/Slash 1"],
  [{ block: true }, 0, "Moves/Guard", "Moves/Stagger"],
  [{ dodge: true }, 0, "Moves/Roll", "Moves/Combo/Slash 1"],
])("the dummy's swing at a hero with the orders %j does %i damage", (orders, damage, heroState, dummyState) => {
  const { hero, dummy } = play(start(1.5), 0.7, { ...orders, provoke: true });
  expect([hero.damageTaken, hero.animation.states[0], dummy.animation.states[0]]).toEqual([
    damage,
    heroState,
    dummyState,
  ]);
});

test.each([1.2, 1.9, -1.6, 3])("a hero who faces %f radians away turns on the spot to face the dummy", (off) => {
  const duel = play(start(3, { off }), 1.6);
  expect(degreesOff(duel)).toBeLessThan(1);
  expect(duel.hero.distanceTo(duel.dummy)).toBeCloseTo(3, 3);
});

test.each([0.56, 1.5, 3.4])(
  "a vault from %f m before the wall's middle puts the hand on top, and ends beyond",
  (gap) => {
    const duel = new Duel(graph, createPhysics());
    Object.assign(duel.hero, { x: BARRIER.x - gap, z: BARRIER.z, heading: 1.2 });
    const { hero } = play(duel, 0.73, { dodge: true });
    const [x, y] = hero.jointPosition("hand.L");
    expect(Math.abs(x - BARRIER.x)).toBeLessThan(BARRIER.depth / 2);
    expect(y - BARRIER.height).toBeCloseTo(0.05, 1);
    expect(play(duel, 0.7).hero.x).toBeGreaterThan(BARRIER.x + 1);
  },
);

test("the wall stops a run", () => {
  const duel = new Duel(graph, createPhysics());
  duel.hero.z = BARRIER.z - 1;
  expect(play(duel, 3, { way: Math.PI / 2 }).hero.x).toBeCloseTo(BARRIER.x - BARRIER.depth / 2 - 0.3, 6);
});

test.each([
  ["a cut that has just landed", { attack: true }, 0.35],
  ["a cut with two hands, before it lands", { attack: true, changeGrip: true }, 0.2],
  ["a lunge in mid-air", { lunge: true }, 0.4],
  ["a raised sword", { charge: true }, 0.8],
])("a game that is saved during %s goes on as the original does", (_name, orders, seconds) => {
  const original = play(start(1.7), seconds, orders);
  const loaded = play(start(4), 0.6, { charge: true });
  loaded.load(original.save());
  const outcome = (duel) => {
    const { hero, dummy } = play(duel, 2);
    return { damage: dummy.damageTaken, isTwoHanded: hero.isTwoHanded, distance: hero.distanceTo(dummy) };
  };
  const expected = outcome(original);
  expect(expected.damage).toBeGreaterThan(0);
  expect(outcome(loaded)).toEqual({ ...expected, distance: expect.closeTo(expected.distance, 1) });
});
