import { expect, test } from "vitest";
import { expectNear, motion, play, run, STEPS } from "../../testing/graphs.ts";
import { about, degreesBetween } from "../../testing/pose-model.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({ still: dialClip(2), walk: dialClip(2, { travel: 3 }) });
const playing = (clip, settings, attributes = {}) =>
  play(rig, { out: motion(clip, attributes) }, { rootMotion: { joint: "root" }, clips: { [clip]: settings } });

test.each([
  [90, {}, 270],
  [-400, {}, -1200],
  [90, { reverse: true }, -270],
  [90, { loop: false }, 180],
  [90, { motionExtraction: false }, 0],
])("a turn rate of %i with %j turns by %i° in three seconds, on the spot", (turnRate, attributes, degrees) => {
  for (const dt of STEPS) {
    const { t, r } = run(playing("still", { turnRate }, attributes), 3, dt);
    expect(degreesBetween(r, about([0, 1, 0], degrees))).toBeLessThan(1e-3);
    expectNear(t, [0, 0, 0]);
  }
});

test.each([
  ["still", { velocity: [0, 0, 1.5] }],
  ["walk", {}],
])("%s with %j follows a circle whose radius is its speed over its turn rate", (clip, settings) => {
  const [radius, angle] = [1.5 / (Math.PI / 3), (2.5 * Math.PI) / 3];
  for (const dt of STEPS) {
    const { t } = run(playing(clip, { ...settings, turnRate: 60 }), 2.5, dt);
    expectNear(t, [radius * (1 - Math.cos(angle)), 0, radius * Math.sin(angle)], 1e-3);
  }
});
