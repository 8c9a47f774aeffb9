import fc from "fast-check";
import { expect, test } from "vitest";
import { between, rotation, SEEDED } from "../testing/arbitraries.ts";
import { expectJoint, expectNear, jointOf, motion, play, run } from "../testing/graphs.ts";
import { about, degreesBetween, IDENTITY, product, turn } from "../testing/pose-model.ts";
import { makeRig, ramp } from "../testing/rigs.ts";

const FRAMES = 120;
const settings = { rootMotion: { joint: "hips" } };
const all = (...rotations) => rotations.reduce((a, b) => product(a, b));
const arch = (u) => Math.sin(Math.PI * u);

/** Hips that go 2 m in a second, turned from their rest as `turnAt` says. */
function tumbler(turnAt, { keys = 31, rest = IDENTITY.r } = {}) {
  const turns = Array.from({ length: keys + 1 }, (_, key) => [key / keys, product(turnAt(key / keys), rest)]);
  const move = { "hips.r": turns, "hips.t": ramp(1, [0, 1, 0], [0, 1, 2]) };
  return makeRig({ hips: { t: [0, 1, 0], r: rest } }, { move });
}

/** The degrees that the game has turned by after each frame. */
function headings(rig) {
  const hero = play(rig, { out: motion("move", { loop: false }) }, settings);
  let heading = 0;
  return Array.from({ length: FRAMES }, () => {
    hero.update(1 / FRAMES);
    const [, y, , w] = hero.rootMotion.r;
    return (heading += (Math.atan(y / w) * 360) / Math.PI);
  });
}

const evenlyTo = (degrees) => Array.from({ length: FRAMES }, (_, frame) => (degrees * (frame + 1)) / FRAMES);

test.each([
  ["a forward roll", (u) => about("x", 360 * u)],
  ["a double back flip", (u) => about("x", -720 * u)],
  ["a cartwheel", (u) => about("z", 360 * u)],
  ["a roll over one shoulder", (u) => about([1, 0, 1], 360 * u)],
  ["going into a handstand", (u) => about("x", 180 * u)],
  ["coming out of a handstand", (u) => about("z", 180 * (1 - u))],
  ["lying down", (u) => about("x", -95 * u)],
  ["getting up", (u) => about("x", 90 * (1 - u))],
  ["a held handstand", () => about("x", 180)],
  ["a crawl", () => about("x", 85)],
  ["a lean", () => about("z", 30)],
  ["standing", () => IDENTITY.r],
])("%s turns by just the turn that is added to it, whatever the hips' axes", (_, tumbleAt) => {
  const property = fc.property(between(-400, 400), between(-180, 180), rotation(), (ends, starts, rest) => {
    const rig = tumbler((u) => product(about("y", starts + ends * u), tumbleAt(u)), { rest, keys: 61 });
    expectNear(headings(rig), evenlyTo(ends), 1);
  });
  fc.assert(property, { ...SEEDED, numRuns: 15 });
});

test("a roll that leans strays by less than its lean, and ends at its true heading", () => {
  const axes = fc.constantFrom(["x", "z"], ["z", "x"]);
  const way = fc.constantFrom(1, -1);
  const property = fc.property(axes, way, between(-45, 45), between(-120, 120), ([over, aside], sign, lean, ends) => {
    const turned = headings(
      tumbler((u) => all(about("y", ends * u), about(aside, lean * arch(u)), about(over, sign * 360 * u))),
    );
    expectNear(turned, evenlyTo(ends), Math.abs(lean) + 0.5);
    expectNear(turned.at(-1), ends, 0.01);
  });
  fc.assert(property, SEEDED);
});

test("rolling along the ground like a log turns nothing", () => {
  expectNear(headings(tumbler((u) => product(about("z", 360 * u), about("x", 90)))), evenlyTo(0), 0.01);
});

test("hips that swing and rock in a crawl keep a straight course", () => {
  const swing = (u) => 20 * Math.sin(2 * Math.PI * u);
  const rig = tumbler((u) => all(about("y", swing(u)), about("z", -swing(u)), about("x", 90)));
  expectNear(headings(rig), evenlyTo(0), 0.1);
});

test("a handstand that sways in a circle does not drift as it loops", () => {
  const sway = (u) => about([Math.cos(2 * Math.PI * u), 0, Math.sin(2 * Math.PI * u)], 8);
  const turned = headings(tumbler((u) => product(sway(u), about("x", 180))));
  expectNear(turned, evenlyTo(0), 0.1);
  expectNear(turned.at(-1), 0, 1e-3);
});

test("an upright body that sways keeps its exact heading", () => {
  const sway = (u) => about([Math.cos(9 * u), 0, Math.sin(9 * u)], 50 * arch(u));
  const rig = tumbler((u) => product(about("y", 500 * u), sway(u)), { keys: FRAMES });
  expectNear(headings(rig), evenlyTo(500), 1e-3);
});

test("through any tumble with few keys, pose and root motion add up to the clip", () => {
  const property = fc.property(fc.array(rotation(), { minLength: 4, maxLength: 4 }), (turns) => {
    const rig = tumbler((u) => [IDENTITY.r, ...turns][4 * u], { keys: 4 });
    const [hero, whole] = [settings, {}].map((each) => play(rig, { out: motion("move", { loop: false }) }, each));
    let place = IDENTITY;
    for (let frame = 0; frame < 50; frame++) {
      place = run(hero, 0.02, 0.02, place);
      whole.update(0.02);
      const [{ t, r }, wanted] = [jointOf(hero, "hips"), jointOf(whole, "hips")];
      expect(degreesBetween(product(place.r, r), wanted.r)).toBeLessThan(1);
      expectJoint({ t: turn(place.r, t).map((part, axis) => part + place.t[axis]) }, { t: wanted.t }, 1e-4);
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 40 });
});
