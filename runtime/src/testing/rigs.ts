import { IDENTITY } from "./pose-model.ts";

const channels = { t: "translation", r: "rotation", s: "scale", morph: "morph" };

/**
 * A rig from a short description. `joints` maps names to `{ parent, t, r, s }`, parents first. `animations` maps
 * names to tracks such as `"hips.t": [[time, value], …]`, or `{ interpolation, keys }`. The one morph is "smile".
 */
export function makeRig(joints, animations = {}, morphBind = 0) {
  const names = Object.keys(joints);
  const makeTrack = ([id, track]) => {
    const { interpolation = "linear", keys } = Array.isArray(track) ? { keys: track } : track;
    const dot = id.lastIndexOf(".");
    const channel = channels[id.slice(dot + 1)];
    return {
      channel,
      target: channel === "morph" ? 0 : names.indexOf(id.slice(0, dot)),
      interpolation,
      times: Float32Array.from(keys, ([time]) => time),
      values: Float32Array.from(keys.flatMap(([, ...values]) => values.flat())),
    };
  };
  return {
    joints: names.map((name, node) => {
      const { parent, t, r, s } = { ...IDENTITY, ...joints[name] };
      return { name, node, parent: names.indexOf(parent), bind: { t, r, s } };
    }),
    skins: [],
    hasMesh: true,
    humanoid: {},
    morphs: [{ name: "smile", node: names.length, target: 0, bind: morphBind }],
    animations: Object.entries(animations).map(([name, tracks]) => {
      const made = Object.entries(tracks).map(makeTrack);
      return { name, duration: Math.max(0, ...made.map(({ times }) => times.at(-1))), tracks: made };
    }),
  };
}

/** Keys that go straight from one value to another. */
export function ramp(duration, from, to) {
  return [
    [0, from],
    [duration, to],
  ];
}

/** Tracks that hold a joint in a pose for a second. */
export function held(joint, { t, r, s, morph }) {
  const tracks = { [`${joint}.t`]: t, [`${joint}.r`]: r, [`${joint}.s`]: s, "face.morph": morph };
  return Object.fromEntries(
    Object.entries(tracks).flatMap(([id, value]) => (value === undefined ? [] : [[id, ramp(1, value, value)]])),
  );
}

/**
 * A clip that shows how it is sampled: the joint "dial" has its time in x and a constant `mark` in y.
 * With `travel`, the joint "root" moves that far forward in a cycle.
 */
export function dialClip(duration, { mark = 0, travel = 0 } = {}) {
  return {
    "dial.t": ramp(duration, [0, mark, 0], [duration, mark, 0]),
    "root.t": ramp(duration, [0, 0, 0], [0, 0, travel]),
  };
}

export function dialRig(animations) {
  return makeRig({ root: {}, dial: { parent: "root" } }, animations);
}
