import { compileLinked } from "../load/index.ts";
import { documentOf, matrixOf, motion } from "./graphs.ts";
import { dot, unit } from "./pose-model.ts";
import { makeRig } from "./rigs.ts";

export const minus = (a, b) => a.map((part, axis) => part - b[axis]);
export const distance = (a, b) => Math.hypot(...minus(a, b));
export const degrees = (a, b) => (Math.acos(Math.max(-1, Math.min(1, dot(unit(a), unit(b))))) * 180) / Math.PI;

/** A biped in a T, as `[parent, place in model space]` by joint. */
export function person({ thigh = 0.45, shin = 0.45, ankle = 0.08, torso = 0.45, shoulder = 0.2, arm = 0.3 } = {}) {
  const hip = ankle + shin + thigh;
  const top = hip + torso;
  const sides = Object.entries({ L: 1, R: -1 }).map(([side, x]) => ({
    [`arm${side}`]: ["chest", [x * shoulder, top, 0]],
    [`elbow${side}`]: [`arm${side}`, [x * (shoulder + arm), top, 0]],
    [`hand${side}`]: [`elbow${side}`, [x * (shoulder + 2 * arm), top, 0]],
    [`thigh${side}`]: ["hips", [x * 0.1, hip, 0]],
    [`knee${side}`]: [`thigh${side}`, [x * 0.1, ankle + shin, 0]],
    [`foot${side}`]: [`knee${side}`, [x * 0.1, ankle, 0]],
  }));
  return {
    root: [undefined, [0, 0, 0]],
    hips: ["root", [0, hip, 0]],
    spine: ["hips", [0, hip + 0.1, 0]],
    chest: ["spine", [0, top - 0.1, 0]],
    head: ["chest", [0, top + 0.15, 0]],
    ...sides[0],
    ...sides[1],
  };
}

/** The same body with some joints hung from another. */
export function rehung(body, names, parent = "root") {
  return { ...body, ...Object.fromEntries(names.map((name) => [name, [parent, body[name][1]]])) };
}

export function without(body, ...names) {
  return Object.fromEntries(Object.entries(body).filter(([name]) => !names.includes(name)));
}

/** Keys for one second, at 30 a second. */
export function keyed(valueAt) {
  return Array.from({ length: 31 }, (_, key) => [key / 30, valueAt(key / 30)]);
}

function rigOf(body, animations?) {
  const depth = (name) => (name === undefined ? 0 : 1 + depth(body[name][0]));
  const joints = Object.keys(body)
    .sort((a, b) => depth(a) - depth(b))
    .map((name) => {
      const [parent, at, r = [0, 0, 0, 1]] = body[name];
      return [name, { parent, t: minus(at, body[parent]?.[1] ?? [0, 0, 0]), r }];
    });
  return makeRig(Object.fromEntries(joints), animations);
}

const BIPED = { hips: "hips", limbs: ["armL", "armR", "thighL", "thighR"], feet: ["footL", "footR"] };

/** A body's 61 poses through a second of another's tracks. Each gives a joint's place, and its axes, in model space. */
export function borrow(body, source, tracks, skeleton = {}, settings = {}) {
  const document = documentOf(
    { out: motion("move", { loop: false }) },
    {
      ...settings,
      clips: { move: { file: "source.glb", skeleton: "other" } },
      skeletons: { other: { ...BIPED, ...skeleton } },
    },
  );
  const files = { "source.glb": rigOf(source, { move: tracks }) };
  const hero = compileLinked(document, rigOf(body), { files }).createInstance();
  return Array.from({ length: 61 }, (_, frame) => {
    hero.update(frame === 0 ? 0 : 1 / 60);
    const matrices = new Map(Object.keys(body).map((name) => [name, matrixOf(hero, name)]));
    const axis = (name, column) => matrices.get(name)!.slice(4 * column, 4 * column + 3);
    const at = (name) => axis(name, 3);
    return { at, axis, bone: (from, to) => minus(at(to), at(from)) };
  });
}
