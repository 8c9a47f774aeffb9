import { expect, test } from "vitest";
import { garbagePerCall } from "../../testing/allocation.ts";
import { expectNear, motion, play, playTolerantly, run, STEPS } from "../../testing/graphs.ts";
import { dial, largestStep, trace } from "../../testing/machines.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({ base: dialClip(4), cast: dialClip(2, { mark: 1, travel: 2 }), bow: dialClip(1) });
const settings = { rootMotion: { joint: "root" }, clips: { cast: { events: [{ name: "spark", time: 0.75 }] } } };
const charge = [{ name: "start" }, { name: "hold", time: 0.5, next: "hold" }, { name: "end", time: 1 }];
const combo = [
  { name: "one", ends: true },
  { name: "two", time: 1 },
];

const nodesWith = (sections) => ({
  base: motion("base"),
  out: {
    type: "slot",
    attributes: { clips: [{ clip: "cast", sections }, { clip: "bow" }], fadeIn: 0, fadeOut: 0 },
    inputs: { pose: "base.pose" },
  },
});

function casting(sections, options) {
  const hero = play(rig, nodesWith(sections), settings);
  hero.play("out", "cast", options);
  return hero;
}

test.each(STEPS)("a clip starts at a time and loops until it is stopped, in steps of %f", (dt) => {
  const hero = casting([], { time: 1, loop: true });
  const { names, t } = run(hero, 4.5, dt);
  expect(names).toEqual(["spark", "spark"]);
  expectNear([...dial(hero), t[2]], [1.5, 1, 4.5]);
  hero.stop("out");
  expect(run(hero, 3, dt).names).toEqual(["cast interrupted"]);
});

test.each(STEPS)("a section loops until code links it onward, in steps of %f", (dt) => {
  const hero = casting(charge);
  const held = run(hero, 1.4, dt);
  expect(held.names).toEqual(["start section", "hold section", "spark", "hold section", "spark"]);
  expectNear([dial(hero)[0], held.t[2]], [0.9, 1.4]);
  expect(hero.linkSections("out", "hold", "end")).toBe(true);
  const released = run(hero, 3, dt);
  expect(released.names).toEqual(["end section", "cast finished"]);
  expectNear(released.t[2], 1.1);
});

test("a combo ends with its section unless it is linked, and a link lasts for one play", () => {
  const hero = casting(combo);
  hero.linkSections("out", "one", "two");
  expect(run(hero, 3).names).toEqual(["one section", "spark", "two section", "cast finished"]);
  hero.play("out", "cast", { fadeOut: 0.5 });
  run(hero, 0.75);
  expectNear(dial(hero)[1], 0.5);
  expect(run(hero, 0.25).names).toEqual(["spark", "cast finished"]);
});

test("code starts in a section or jumps to one, unless no clip with it plays", () => {
  const hero = casting(charge, { section: "end", time: 0.25 });
  expect(run(hero, 0.25).names).toEqual(["end section"]);
  expectNear(dial(hero)[0], 1.5);
  expect(hero.jumpToSection("out", "start")).toBe(true);
  expect(run(hero, 0.25).names).toEqual(["start section"]);
  expectNear(dial(hero)[0], 0.25);
  hero.play("out", "bow");
  expect([hero.jumpToSection("out", "end"), hero.linkSections("out", "hold")]).toEqual([false, false]);
});

test("a link that ends the clip with too little time for its fade does not pop", () => {
  const hero = casting(charge, { fadeOut: 0.5 });
  const marks = trace(
    hero,
    120,
    1 / 60,
    (it) => dial(it)[1],
    (update) => update === 57 && hero.linkSections("out", "hold"),
  );
  // The cubic and the fade's own slope, over 30 updates.
  expect(largestStep(marks)).toBeLessThan(2.5 / 30);
  expectNear(marks.at(-1), 0);
});

test("looping through sections makes no garbage", () => {
  const hero = casting(charge, { fadeIn: 0.1 });
  const step = () => {
    hero.update(0.25);
    hero.localPose();
  };
  expect(garbagePerCall(step)).toBeLessThan(1);
});

test.each([
  [(hero) => hero.play("out", "cast", { fadein: 1 }), /play\(\) has no option "fadein". Did you mean "fadeIn"/],
  [(hero) => hero.play("out", "bow", { section: "end" }), /"bow" has no section "end"/],
  [(hero) => hero.play("out", "cast", { time: -1 }), /time cannot be -1/],
  [(hero) => hero.play("out", "cast", { loop: 3 }), /loop cannot be 3/],
  [(hero) => hero.jumpToSection("out", "hodl"), /no section "hodl".*"hold"/],
  [(hero) => hero.linkSections("out", "hold", "ned"), /no section "ned".*"end"/],
])("bad call %# throws and changes nothing", (call, message) => {
  const hero = casting(charge);
  const before = hero.snapshot();
  expect(() => call(hero)).toThrow(message);
  expect(hero.snapshot()).toEqual(before);
});

test.each([
  [{ name: "one", time: 1.5 }, /a name of its own/],
  [{ name: "late", time: 2 }, /over before/],
  [{ name: "twin", time: 1 }, /starts here too/],
  [{ name: "three", time: 1.5, next: "tow" }, /no section "tow".*"two"/],
])("the section %j gets a warning", (section, message) => {
  const { diagnostics } = playTolerantly(rig, nodesWith([...combo, section]), settings);
  expect(diagnostics).toMatchObject([{ severity: "warning", message: expect.stringMatching(message) }]);
});
