// Random blend trees over a small rig, for the property tests. One seed always gives one tree.
import { drawRandom } from "../graph/state/random.ts";
import { RANDOM } from "../graph/state/state.ts";
import { motion, tree } from "./graphs.ts";
import { about } from "./pose-model.ts";
import { makeRig } from "./rigs.ts";

const GAITS = { walk: 1, run: 0.75, creep: 1.25, twice: 1.75, plain: 0.875 };
const SYNC_MODES = ["disabled", "full-clip", "event-track"];
const FILTERS = ["leader-node-only", "follower-node-only", "both-nodes", "most-active", "none"];
const MASKS = [
  { spine: 1, left: 0.5 },
  { root: 1, right: 1 },
  { root: 0.5, left: 1 },
];
export const KNOBS = ["u", "v", "w"];

/** Each loop ends as it starts, and turns its joints by a few degrees only, so no two poses are near opposite. */
function gait(duration, index, degreesTurned) {
  const keys = (value) => Array.from({ length: 9 }, (_, key) => [(duration * key) / 8, value(key / 8)]);
  const wave = (phase, shift) => Math.sin(2 * Math.PI * phase + shift + index);
  return {
    "root.t": keys((phase) => [0.3 * (index - 2) * phase, 0, (1 + index) * (phase + 0.1 * wave(phase, 0))]),
    "root.r": keys((phase) => about("y", degreesTurned * (index - 1.5) * phase)),
    "spine.t": keys((phase) => [wave(phase, 0), 1 + 0.2 * index, wave(phase, 1.5)]),
    "spine.r": keys((phase) => about([1, index, 1], 6 * wave(phase, 1))),
    "left.t": keys((phase) => [wave(phase, 2), wave(phase, 3.5), 0]),
    "left.r": keys((phase) => about("z", 6 * wave(phase, 2))),
    "right.t": keys((phase) => [wave(phase, 4), 0, wave(phase, 5.5)]),
    "right.s": keys((phase) => [1 + 0.1 * wave(phase, 3), 1, 1]),
    "face.morph": keys((phase) => wave(phase, 4)),
  };
}

function gaitRig(degreesTurned) {
  const clips = Object.entries(GAITS).map(([name, duration], index) => [name, gait(duration, index, degreesTurned)]);
  return makeRig(
    { root: {}, spine: { parent: "root" }, left: { parent: "spine" }, right: { parent: "spine", r: about("x", 90) } },
    { ...Object.fromEntries(clips), lean: gait(0.625, 5, 0), still: { "spine.t": [[0, [0, 2, 0]]] } },
  );
}

export const straightRig = gaitRig(0);
export const turningRig = gaitRig(20);

function clipSettings(...footfalls) {
  const markers = footfalls.map((time, index) => ({ name: index % 2 ? "R" : "L", time }));
  return { markers, events: [...markers, { name: "top", time: 0 }, { name: "air", time: 0.3, end: 0.55, payload: 1 }] };
}

export const gaitSettings = {
  parameters: { u: 0.3, v: 0.55, w: 0.8 },
  rootMotion: { joint: "root" },
  mirror: { joints: { left: "right" }, events: { L: "R" } },
  clips: {
    walk: clipSettings(0, 0.5),
    run: clipSettings(0.45, 0.1),
    creep: clipSettings(0.2, 1),
    twice: clipSettings(0.1, 0.5, 0.9, 1.5),
    plain: clipSettings(),
    lean: { ...clipSettings(0.1, 0.4), additive: "bind" },
  },
};

class TreeGrower {
  nodes = {};
  shareable = [];

  constructor(random, limits) {
    this.random = random;
    this.limits = limits;
  }

  oneOf = (options) => options[Math.floor(this.random() * options.length)];
  chance = (odds) => this.random() < odds;
  knob = () => (this.chance(0.85) ? `p.${this.oneOf(KNOBS)}` : this.oneOf([0, 0.5, 1]));
  clip = () => (this.chance(0.12) ? "still" : this.oneOf(Object.keys(GAITS)));

  sample(synced) {
    const speed = this.oneOf([1, 1, 1.25]);
    if (synced && !this.limits.syncsIdleSamples) return { clip: this.oneOf(Object.keys(GAITS)), speed };
    return { clip: this.clip(), speed, synced: this.chance(0.85) };
  }

  add(node) {
    const name = `n${Object.keys(this.nodes).length}`;
    this.nodes[name] = node;
    return name;
  }

  /** A wire to a full pose. `synced` is set below a synced blend. */
  pose(depth, synced) {
    const mayShare = !synced || this.limits.sharesSyncedPoses;
    if (mayShare && this.shareable.length > 0 && this.chance(0.2)) return this.oneOf(this.shareable);
    const wire = `${this.add(depth === 0 ? this.source(synced) : this.blend(depth - 1, synced))}.pose`;
    if (mayShare) this.shareable.push(wire);
    return wire;
  }

  source(synced) {
    const { oneOf, chance, knob, clip } = this;
    const sample = () => this.sample(synced);
    const line = () => [0, 0.4, 1].map((position) => ({ ...sample(), position }));
    const corners = [
      [0, 0],
      [1, 0.1],
      [0.9, 1],
      [0.1, 0.8],
      [0.5, 0.4],
    ];
    const space = () => ({
      syncMode: oneOf(SYNC_MODES),
      eventFilterMode: oneOf(["most-active-motion-only", "all-currently-active-motions"]),
    });
    const played = () =>
      motion(clip(), {
        playSpeed: oneOf([1, 1, 1.5, 0.6, -1]),
        reverse: chance(0.15),
        mirrorMotion: chance(0.2),
        loop: chance(0.9),
      });
    return oneOf([
      played,
      played,
      played,
      () => ({ type: "sample-clip", attributes: { clip: clip() } }),
      () => ({ type: "sample-blendspace-1d", attributes: { clips: line() }, inputs: { lerp: knob() } }),
      () => ({ type: "blend-space-1d", attributes: { clips: line(), ...space() }, inputs: { x: knob() } }),
      () => ({
        type: "blend-space-2d",
        attributes: { clips: corners.map(([x, y]) => ({ ...sample(), x, y })), ...space() },
        inputs: { x: knob(), y: knob() },
      }),
    ])();
  }

  blend(depth, synced) {
    const { oneOf, chance, knob } = this;
    const pair = { syncMode: oneOf(SYNC_MODES), eventFilterMode: oneOf(FILTERS) };
    const pose = (isSynced = synced) => this.pose(chance(0.25) ? 0 : depth, isSynced);
    const paired = () => pose(synced || pair.syncMode !== "disabled");
    const two = (type, attributes, second = paired) => ({
      type,
      attributes: {
        ...pair,
        ...attributes,
        extractionMode: oneOf(["blend", "blend", "source", "target"]),
        mask: chance(0.3) ? oneOf(MASKS) : {},
      },
      inputs: { pose1: paired(), pose2: second(), weight: knob() },
    });
    const difference = () => ({
      type: "pose-subtract",
      attributes: pair,
      inputs: { pose1: paired(), pose2: paired() },
    });
    const delta = () => `${this.add(chance(0.5) ? motion("lean") : difference())}.pose`;
    const rotationSpace = oneOf(["local", "model"]);
    return oneOf([
      () => two("blend-two", { rotationSpace }),
      () => two("blend-two", { rotationSpace }),
      () => two("blend-two-legacy", { additiveBlend: chance(0.5) }),
      () => two("blend-two-additive", { rotationSpace }, delta),
      () =>
        synced && !this.limits.syncsBlendN
          ? two("blend-two", {})
          : {
              type: "blend-n",
              attributes: pair,
              inputs: { pose0: paired(), pose1: paired(), pose2: paired(), weight: knob() },
            },
      () => ({ type: "pose-mask", attributes: { mask0: oneOf(MASKS) }, inputs: { basePose: pose(), pose0: pose() } }),
      () => ({
        type: "pose-mask-legacy",
        attributes: { mask2: oneOf(MASKS) },
        inputs: { pose0: pose(), pose1: pose() },
      }),
      () => ({
        type: "morph-target",
        attributes: { morphTarget: "smile" },
        inputs: { pose: pose(), morphWeight: knob() },
      }),
      () => ({ type: "mirror-pose", inputs: { pose: pose() } }),
      () => tree(new TreeGrower(this.random, this.limits).grow(depth, synced)),
    ])();
  }

  grow(depth, synced) {
    const out = this.blend(depth, synced);
    return { ...this.nodes, out };
  }
}

/** The nodes of a tree. Each limit that is turned off leaves out an arrangement that some property cannot hold for. */
export function randomTree(seed, limits = {}) {
  const state = new Float64Array(RANDOM + 1);
  state[RANDOM] = seed;
  const random = () => {
    drawRandom(state, 0);
    return state[0];
  };
  return new TreeGrower(random, { sharesSyncedPoses: true, syncsBlendN: true, syncsIdleSamples: true, ...limits }).grow(
    2,
    false,
  );
}

/** Every node with its path, those of nested trees too. */
export function nodesOf(nodes, prefix = "") {
  return Object.entries(nodes).flatMap(([name, node]) => [
    [prefix + name, node],
    ...nodesOf(node.nodes ?? {}, `${prefix}${name}/`),
  ]);
}
