// Random machines with default settings, whose transitions all start by a clock.
import fc from "fast-check";
import { between } from "./arbitraries.ts";
import { motion, tree } from "./graphs.ts";
import { after, when } from "./machines.ts";
import { about } from "./pose-model.ts";
import { dialClip, dialRig } from "./rigs.ts";

const lengths = { long: 1.37, middle: 0.71, short: 0.23 };
const speeds = { long: 1, middle: 4, short: 2.5 };
const each = (make) => Object.fromEntries(Object.entries(lengths).map(([id, length]) => [id, make(length, id)]));

export const clockedRig = dialRig(
  each((length, id) => {
    // Each sways smoothly about an angle of its own.
    const sway = Array.from({ length: 25 }, (_, key) => [
      (length * key) / 24,
      about("x", 20 * speeds[id] + 10 * length * Math.cos((2 * Math.PI * key) / 24)),
    ]);
    return { ...dialClip(length, { travel: length * speeds[id] }), "dial.r": sway };
  }),
);

export const clockedSettings = {
  parameters: { pace: 1, always: true, die: { type: "trigger" }, act: { type: "trigger" } },
  clips: each((length) => ({
    events: [
      { name: "first", time: 0 },
      { name: "hit", time: length * 0.613 },
      { name: "swing", time: length * 0.271, end: length * 0.829 },
      { name: "last", time: length },
    ],
  })),
  rootMotion: { joint: "root" },
};

const one = (...values) => fc.constantFrom(...values);
// Whole milliseconds, with an odd part that keeps moments from falling on each other or on a frame.
const odd = (least, most) => between(least, most).map((value) => Math.round(value * 1000) / 1000 + 0.000371);
const clipState = fc
  .tuple(one(...Object.keys(lengths)), fc.boolean(), one(1, 1, 1.7, -1))
  .map(([clip, loop, playSpeed]) => motion(clip, { loop, playSpeed }));
const pacedState = one(...Object.keys(lengths)).map((clip) => tree({ out: motion(clip, {}, { playSpeed: "p.pace" }) }));

// A nested machine would hear the outer one's events only in the next update, so only the root waits for one.
const start = (from, isRoot) =>
  fc.oneof(
    one({}),
    odd(0.2, 0.95).map((exitTime) => ({ exitTime })),
    odd(0.2, 0.95).map((exitTime) => ({ exitTime, conditions: [when("always")] })),
    odd(0.02, 1).map((seconds) => ({ conditions: [after(seconds)] })),
    odd(0.05, 0.13).map((playTime) => ({ conditions: [{ type: "play-time", node: from, playTime }] })),
    one(isRoot ? { conditions: [{ type: "motion", test: "motion-event", event: "hit" }] } : {}),
    odd(0.1, 0.6).map((timeRequirement) => ({ conditions: [{ ...when("always"), timeRequirement }] })),
  );

const transition = (from, names, cuts, isRoot) =>
  fc
    .tuple(
      start(from, isRoot),
      fc.record({
        to: one(...names.filter((name) => name !== from)),
        duration: fc.oneof(one(cuts ? 0 : 0.3, 0.3), odd(0.1, 0.6)),
        blend: one("cross-fade", "cross-fade", "inertialization"),
        interpolation: one("linear", "ease-curve"),
      }),
    )
    .map(([timing, keys]) => ({ from, ...timing, ...keys }));

/** With `cuts`, some transitions take no time. */
export function clockedMachine(depth = 1, cuts = true) {
  const kinds = [clipState, clipState, pacedState, ...(depth > 0 ? [clockedMachine(depth - 1, cuts)] : [])];
  return fc.array(fc.oneof(...kinds), { minLength: 2, maxLength: 4 }).chain((states) => {
    const nodes = Object.fromEntries(states.map((state, index) => [`s${index}`, state]));
    const names = Object.keys(nodes);
    const ways = names.map((from) =>
      fc.array(transition(from, names, cuts, depth === 1), { minLength: 1, maxLength: 2 }),
    );
    return fc.tuple(...ways).map((lists) => ({ type: "state-machine", entry: "s0", nodes, transitions: lists.flat() }));
  });
}
