import { expect, test } from "vitest";
import { expectNear, jointOf, motion, phaseOf, play, playTolerantly, run } from "../../testing/graphs.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({ clip: dialClip(2, { travel: 4 }) });
const events = [0.5, 1.5].map((time) => ({ name: `${time}`, time }));
const settings = { parameters: { t: 0.5 }, rootMotion: { joint: "root" }, clips: { clip: { events } } };
const frame = (attributes = {}) => ({
  type: "motion-frame",
  attributes,
  inputs: { motion: "source.motion", time: "p.t" },
});
const scrubbed = (attributes) => play(rig, { source: motion("clip"), out: frame(attributes) }, settings);

function scrub(hero, time) {
  hero.set("t", time);
  return run(hero, 0.1, 0.1);
}

test.each([
  [-1, 0],
  [0.25, 0.5],
  [1, 2],
  [7, 2],
])("time %f shows the clip at %f s, with its travel left in", (time, seconds) => {
  const hero = scrubbed();
  expectNear(scrub(hero, time).t, [0, 0, 0]);
  expectNear([jointOf(hero, "dial").t[0], jointOf(hero, "root").t[2]], [seconds, 2 * seconds]);
});

test("it fires only the events that it is scrubbed across, either way", () => {
  const hero = scrubbed();
  const heard = [0.5, 0.5, 1, 0.6, 0].map((time) => scrub(hero, time).names);
  expect(heard).toEqual([[], [], ["1.5"], ["1.5"], ["0.5"]]);
  expect(scrub(scrubbed({ emitEventsFromStart: true }), 0.5).names).toEqual(["0.5"]);
});

test.each(["disabled", "full-clip"])(
  "its source plays on at its own tempo, beside it in a blend with sync %s",
  (syncMode) => {
    const out = {
      type: "blend-two",
      attributes: { syncMode },
      inputs: { pose1: "source.pose", pose2: "frame.pose", weight: 0.9 },
    };
    const hero = play(rig, { source: motion("clip"), frame: frame(), out }, settings);
    run(hero, 0.5);
    expectNear([phaseOf(hero, "source"), phaseOf(hero, "frame")], [0.25, 0.5]);
  },
);

test("unwired, it warns", () => {
  expect(playTolerantly(rig, { out: { type: "motion-frame" } }).problems).toEqual(["warning unwired-input"]);
});
