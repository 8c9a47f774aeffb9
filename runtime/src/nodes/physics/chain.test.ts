import fc from "fast-check";
import { expect, test } from "vitest";
import { between, SEEDED } from "../../testing/arbitraries.ts";
import { anyDirection, apart, minus, node, playControlled, plus, rigAt, times } from "../../testing/controllers.ts";
import { expectNear, positionOf } from "../../testing/graphs.ts";
import { about, IDENTITY, turn } from "../../testing/pose-model.ts";

const G = 9.81;
const few = { ...SEEDED, numRuns: 20 };
const line = (count, step, unit = 1) =>
  rigAt([
    { name: "body", position: [0, 0, 0] },
    ...Array.from({ length: count }, (_, index) => ({
      name: index === count - 1 ? "tip" : `j${index}`,
      parent: index > 0 ? `j${index - 1}` : "body",
      position: times(plus([0, 1, 0], times(step, index)), 1 / unit),
    })),
  ]);
const tail = line(4, [0, 0, -0.15]);
const pendulum = line(2, [0, -0.4, 0]);
const springy = { stiffness: 100, damping: 0.05 };
const colliders = [{ joint: "j0", offset: [0.02, -0.25, -0.3], radius: 0.15 }];

const hang = (rig, chain, more = {}, settings = {}) =>
  playControlled(
    rig,
    { out: node("simulated-object", { chains: [{ root: "j0", ...chain }], ...more }, { pose: "bind.pose" }) },
    settings,
  );

/** Where the tip is on the character, at each update that is posed. `path` gives the placement at a time. */
function ride(hero, path, { seconds = 3, rate = 60, every = 1 } = {}) {
  const tips = [];
  for (let count = 0; count <= seconds * rate; count++) {
    const { t = [0, 0, 0], r = IDENTITY.r, s = 1 } = path(count / rate);
    hero.update(count > 0 ? 1 / rate : 0);
    hero.place(t, r, s);
    if (count % every === 0) tips.push(positionOf(hero, "tip"));
  }
  return tips;
}

const widestGap = (these, those) => Math.max(...these.map((tip, at) => apart(tip, those[at])));
const leanOf = (tip) => Math.atan2(-tip[2], 1 - tip[1]);
/** Weaves, bobs and turns from a standstill. */
const weave = (time, pace = 3) => ({
  t: [0.3 * (1 - Math.cos(pace * time)), 0.02 * (1 - Math.cos(2 * pace * time)), time - Math.sin(2 * time) / 2],
  r: about("y", 30 * (1 - Math.cos(pace * time))),
});
const anyRate = fc.constantFrom(24, 60, 144);
const anySpeed = fc.constantFrom(6, 9, 20, 39, 41, 100, 300, 8000);

test("without drag, a chain on a collider swings at any steady speed and place as it does at rest", () => {
  const start = fc.constantFrom(0, 1e6);
  const property = fc.property(anySpeed, anyDirection, start, anyRate, (speed, direction, far, rate) => {
    const swung = (velocity, from) =>
      ride(
        hang(tail, { stiffness: 30, damping: 0, friction: 0.5 }, { colliders }),
        (time) => ({ t: plus(plus([from, 0, from], times(velocity, time)), weave(Math.max(0, time - 0.5), 2).t) }),
        { rate, seconds: 1.5 },
      );
    expect(widestGap(swung(times(direction, speed), far), swung([0, 0, 0], 0))).toBeLessThan(1e-3);
  });
  fc.assert(property, few);
});

test.each([20, 100, 300])("gathering speed past %i m/s leans a rope by atan(a / g)", (speed) => {
  const tips = ride(hang(pendulum, { damping: 0 }), (time) => ({ t: [0, 0, speed * time + time ** 2] }), {
    seconds: 20,
  });
  expectNear(tips.reduce((sum, tip) => sum + leanOf(tip), 0) / tips.length, Math.atan(2 / G), 0.01);
});

test.each([2, 9, 20, 300])("at %i m/s, drag leans a rope as a wind of at most 10 m/s does", (speed) => {
  const tips = ride(hang(pendulum, { damping: 0.01 }), (time) => ({ t: [0, 0, speed * time] }), { seconds: 20 });
  expectNear(leanOf(tips.at(-1)), Math.atan((0.01 * 60 * Math.min(10, speed)) / G), 0.005);
});

test("a teleport from one speed and size to another causes no jolt, however often it is posed", () => {
  const speed = fc.oneof(fc.constant(0), anySpeed);
  const leap = fc.record({ way: anyDirection, by: fc.constantFrom(10, 5000), yaw: between(-180, 180) });
  const [size, every] = [fc.constantFrom(1, 0.2, 3), fc.constantFrom(1, 2, 8)];
  const property = fc.property(speed, speed, leap, size, anyRate, every, (from, to, { way, by, yaw }, s, rate, nth) => {
    const r = about("y", yaw);
    const landing = plus([0, 0, from], times(way, by));
    const path = (time) =>
      time < 1 ? { t: [0, 0, from * time] } : { t: plus(landing, turn(r, [0, 0, to * (time - 1)])), r, s };
    const tips = ride(hang(pendulum, { damping: 0 }), path, { rate, every: nth });
    for (const tip of tips) expectNear(tip, [0, 0.6, 0], 1e-3);
  });
  fc.assert(property, { ...SEEDED, numRuns: 100 });
});

test.each([0, 20, 300])("a sudden change of speed from %i m/s leaves a rope's end going as it went", (speed) => {
  const path = (time) => ({ t: [0, 0, speed * time + 3 * Math.max(0, time - 1)] });
  expectNear(leanOf(ride(hang(pendulum, { damping: 0 }), path)[61]), Math.atan(3 / 60 / 0.4), 0.002);
});

test("a character of any scale, in a file of any unit, swings alike", () => {
  const swung = (s, unit) =>
    ride(
      hang(line(4, [0, 0, -0.15], unit), { ...springy, tipLength: 0.1 }, { colliders }, { scale: unit }),
      (time) => ({ ...weave(time), t: times(weave(time).t, s), s }),
    );
  const usual = swung(1, 1);
  for (const s of [0.01, 0.2, 5, 100])
    for (const unit of [0.001, 0.01, 1, 100]) expect(widestGap(swung(s, unit), usual)).toBeLessThan(1e-3);
});

test.each([
  [2, 0.01],
  [4, 0.02],
  [8, 0.06],
])("posed once in %i updates, a tail stays within %f m of one that is always posed", (every, metres) => {
  const swings = [];
  const chains = fc.record({ stiffness: between(40, 500), damping: between(0.03, 0.2) });
  const property = fc.property(chains, between(1, 4), fc.constantFrom(60, 144), (chain, pace, rate) => {
    const [always, seldom] = [1, every].map((nth) =>
      ride(hang(tail, chain), (time) => weave(time, pace), { rate, every: nth }),
    );
    const alongside = always.filter((_, at) => at % every === 0);
    expect(widestGap(seldom, alongside)).toBeLessThan(metres);
    swings.push(Math.max(...always.map((tip) => Math.abs(tip[0]))));
  });
  fc.assert(property, few);
  expect(Math.max(...swings)).toBeGreaterThan(0.15);
});

test("posed once in 8 updates at 30 a second, a tail still streams behind a runner", () => {
  const [always, seldom, still] = [
    [1, 4],
    [8, 4],
    [1, 0],
  ].map(([every, speed]) =>
    ride(hang(tail, springy), (time) => ({ t: [speed * time, 0, 0] }), { rate: 30, every, seconds: 8 }).at(-1),
  );
  expectNear(seldom, always, 1e-3);
  expect(minus(seldom, still)[0]).toBeLessThan(-0.05);
});

test("after more than a second without a pose, it starts again from the animation, at the speed that it finds", () => {
  const hero = hang(pendulum, { damping: 0 });
  ride(hero, weave);
  hero.update(0.6);
  hero.update(0.6);
  for (const tip of ride(hero, (time) => ({ t: [3 * time, 0, 0] }))) expectNear(tip, [0, 0.6, 0], 1e-4);
});
