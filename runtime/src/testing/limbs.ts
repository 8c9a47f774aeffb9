import fc from "fast-check";
import { between, rotation } from "./arbitraries.ts";
import { minus, plus, times } from "./controllers.ts";
import { dot, inverse, product, turn, unit } from "./pose-model.ts";
import { makeRig } from "./rigs.ts";

export const degreesApart = (a, b) => (Math.acos(Math.max(-1, Math.min(1, dot(unit(a), unit(b))))) * 180) / Math.PI;
/** The part of the way from a limb's top to its middle that leaves the line to its end. */
export function stickingOut(top, middle, end) {
  const [bone, line] = [minus(middle, top), unit(minus(end, top))];
  return minus(bone, times(line, dot(bone, line)));
}

/** Joints from `[name, parent, position]` in model space. Each takes the next of `axes` as its rotation there. */
export function rigWithAxes(rows, axes = [[0, 0, 0, 1]], animations?) {
  const frames = Object.fromEntries(rows.map(([name, , at], index) => [name, { at, r: axes[index % axes.length] }]));
  const local = ([name, parent, at]) => {
    const { at: origin, r } = frames[parent] ?? { at: [0, 0, 0], r: [0, 0, 0, 1] };
    return [name, { parent, t: turn(inverse(r), minus(at, origin)), r: product(inverse(r), frames[name].r) }];
  };
  return makeRig(Object.fromEntries(rows.map(local)), animations);
}

/** The rows of a bone's twist joints, evenly spaced and `aside` off its line, and then of the joint at its end. */
export function boneRows([parent, from], [name, to], twists, aside = [0, 0, 0]) {
  const names = [...Array.from({ length: twists }, (_, index) => `${parent}.${index}`), name];
  return names.map((each, index) => {
    const at = plus(from, times(minus(to, from), (index + 1) / names.length));
    return [each, names[index - 1] ?? parent, each === name ? at : plus(at, aside)];
  });
}

export const anyAxes = fc.array(rotation(), { minLength: 5, maxLength: 9 });

/** Two arms in a T, with names that tell nothing: "La" is the left upper arm, "Lb" its forearm, and "Lc" its hand. */
export function armRows({ upper = 0.3, lower = 0.28, clavicle = 0.15, twists = [0, 0], bend = 0, aside = 0 }) {
  const arm = (side, x) => {
    const a = [x * (0.04 + clavicle), 1.4, 0];
    const b = plus(a, [x * upper, 0, 0]);
    const c = plus(b, times([x * Math.cos((bend * Math.PI) / 180), 0, Math.sin((bend * Math.PI) / 180)], lower));
    return [
      [`${side}s`, "chest", [x * 0.04, 1.4, 0]],
      [`${side}a`, `${side}s`, a],
      ...boneRows([`${side}a`, a], [`${side}b`, b], twists[0], [0, aside, 0]),
      ...boneRows([`${side}b`, b], [`${side}c`, c], twists[1], [0, -aside, 0]),
    ];
  };
  return [["root", undefined, [0, 0, 0]], ["chest", "root", [0, 1.3, 0]], ...arm("L", 1), ...arm("R", -1)];
}

/** Two legs under "hip", named as `legJoints` has them. They stand `ahead` of the origin, with the knees `forward`. */
export function legRows({ twists = [0, 0], forward = 0.04, ahead = 0 }) {
  const leg = (side, x) => {
    const [thigh, knee, foot] = [
      [`${side}Thigh`, [x, 0.95, ahead]],
      [`${side}Knee`, [x, 0.52, ahead + forward]],
      [`${side}Foot`, [x, 0.1, ahead]],
    ];
    return [
      [thigh[0], "hip", thigh[1]],
      ...boneRows(thigh, knee, twists[0]),
      ...boneRows(knee, foot, twists[1]),
      [`${side}Toe`, foot[0], [x, 0.02, ahead + 0.15]],
    ];
  };
  return [["hip", undefined, [0, 1, 0]], ...leg("left", 0.1), ...leg("right", -0.1)];
}

export const anyTwists = fc.tuple(fc.integer({ min: 0, max: 3 }), fc.integer({ min: 0, max: 3 }));
export const anyArm = fc
  .record({
    lower: between(0.24, 0.3),
    ratio: between(0.95, 1.2),
    clavicle: between(0.05, 0.17),
    twists: anyTwists,
    bend: fc.oneof(fc.constant(0), between(3, 60)),
    aside: fc.oneof(fc.constant(0), between(0, 0.004)),
  })
  .map(({ ratio, ...arm }) => ({ ...arm, upper: arm.lower * ratio }));
