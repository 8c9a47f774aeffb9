// Rigs of generated bodies as strangers might export them, with the truth about each.
import { Matrix4, Quaternion, Vector3 as Point } from "three";
import { uprightRotation } from "../../rig/correction.ts";
import { byAxis, compose, conjugate, fromParent, minus, NO_ROTATION, plus, times, toParent } from "../../rig/math.ts";
import { NO_TRANSFORM, relativeTo } from "../../rig/pose.ts";
import type { Animation, JointBounds, Rig, Track, Transform, Vector3 } from "../../rig/rig.ts";
import type { Stance } from "../guess/stance.ts";
import { anatomyOf, type Bone, type Draw, type Kind, SIDES, walkAngle } from "./anatomy.ts";

export interface Disguise extends Stance {
  readonly names: "kept" | "swapped" | "shuffled" | "gibberish" | "removed";
  /** `compressed` has a skin whose vertices cannot be read, and `none` is a file of clips. */
  readonly mesh: "weighted" | "compressed" | "none";
  readonly unitsPerMetre: number;
  readonly rollsAxes: boolean;
  readonly restsInMidClip: boolean;
  readonly twists: "none" | "inChain" | "beside";
  /** A prop, a skirt, and joints that mark where bones end. */
  readonly hasHelpers: boolean;
  /** IK targets, pole targets and FK chains. */
  readonly hasControls: boolean;
  readonly hangsFeetFromRoot: boolean;
}

export interface GeneratedBody {
  readonly kind: Kind;
  readonly disguise: Disguise;
  /** It has one animation, `Walk`, in place. */
  readonly rig: Rig;
  /** By joint, what it truly is, as `Bone.part` says. */
  readonly parts: readonly string[];
}

/** A joint of the exported rig, which moves with a bone of the body. */
interface Node extends Bone {
  readonly follows: string;
}

const FRAMES = 16;
const PLAIN: Disguise = {
  up: "+y",
  facing: "+z",
  names: "kept",
  mesh: "weighted",
  unitsPerMetre: 1,
  rollsAxes: false,
  restsInMidClip: false,
  twists: "none",
  hasHelpers: false,
  hasControls: false,
  hangsFeetFromRoot: false,
};

function seeded(seed: number): Draw {
  let count = 0;
  return (least, most) => {
    const noise = 43_758.5453 * Math.sin(12.9898 * ++count + 78.233 * seed);
    return least + (most - least) * (noise - Math.floor(noise));
  };
}

function drawDisguise(draw: Draw): Disguise {
  const pick = <const Choice>(...choices: Choice[]) => choices[Math.floor(draw(0, choices.length))]!;
  return {
    up: pick("+y", "+y", "+z", "-z"),
    facing: pick("+z", "-z", "+x", "-x"),
    names: pick("kept", "swapped", "shuffled", "gibberish", "removed"),
    mesh: pick("weighted", "weighted", "compressed", "none"),
    unitsPerMetre: pick(1, 1, 100, 1000, 0.01),
    rollsAxes: pick(true, false),
    restsInMidClip: pick(true, false),
    twists: pick("none", "inChain", "beside"),
    hasHelpers: pick(true, false),
    hasControls: pick(true, false),
    hangsFeetFromRoot: pick(true, false, false),
  };
}

function nodesOf(kind: Kind, bones: readonly Bone[], disguise: Disguise): Node[] {
  const nodes = new Map(bones.map((bone): [string, Node] => [bone.part, { ...bone, follows: bone.part }]));
  const get = (part: string) => nodes.get(part)!;
  const add = (part: string, parent: string, follows: string, place: Vector3, end?: Vector3) =>
    nodes.set(part, { part, parent, follows, place, end });
  const hang = (part: string, parent: string) => nodes.set(part, { ...get(part), parent });
  for (const [side, sign] of SIDES) {
    for (const limb of ["upperArm lowerArm hand", "upperLeg lowerLeg foot"]) {
      const [upper, lower, end] = limb.split(" ").map((part) => get(`${side} ${part}`)) as [Node, Node, Node];
      const stands = kind === "quadruped" || limb.endsWith("foot");
      for (const [bone, next] of disguise.twists === "none"
        ? []
        : ([
            [upper, lower],
            [lower, end],
          ] as const)) {
        add(`${bone.part} twist`, bone.part, bone.part, times(plus(bone.place, next.place), 0.5), next.place);
        if (disguise.twists === "inChain") hang(next.part, `${bone.part} twist`);
      }
      if (disguise.hangsFeetFromRoot && stands) hang(end.part, "root");
      if (!disguise.hasControls) continue;
      add(`${end.part} IK`, "root", end.part, end.place);
      add(`${lower.part} pole`, "root", "hips", plus(lower.place, [0, 0, stands ? 0.4 : -0.4]));
      for (const { part, parent, place } of stands ? [] : [upper, lower, end]) {
        add(`${part} FK`, part === upper.part ? parent! : `${parent} FK`, part, place);
      }
    }
    if (!disguise.hasHelpers) continue;
    add(`${side} toes end`, `${side} toes`, `${side} toes`, get(`${side} toes`).end!);
    const [, waist] = get("hips").place;
    const hem = (step: number): Vector3 => [
      sign * (0.16 + 0.02 * step),
      waist * (0.95 - 0.15 * step),
      0.08 + 0.02 * step,
    ];
    for (const step of kind === "biped" ? [0, 1, 2] : []) {
      add(`${side} skirt${step}`, step === 0 ? "hips" : `${side} skirt${step - 1}`, "hips", hem(step), hem(step + 1));
    }
  }
  if (disguise.hasHelpers) {
    add("head end", "head", "head", get("head").end!);
    const holder = get(kind === "biped" ? "Right hand" : "spine1");
    add("prop", holder.part, holder.part, plus(holder.place, [0, 0.04, 0.03]), plus(holder.place, [0, 0.1, 0.6]));
  }
  const inOrder = (parent: string | undefined): Node[] =>
    [...nodes.values()].filter((node) => node.parent === parent).flatMap((node) => [node, ...inOrder(node.part)]);
  return inOrder(undefined);
}

function namesOf(parts: readonly string[], { names }: Disguise, draw: Draw): string[] {
  if (names === "removed") return parts.map((_, joint) => `#${joint}`);
  if (names === "gibberish") return parts.map((_, joint) => `骨${Math.floor(draw(0, 1e6)).toString(36)}_${joint}`);
  if (names === "swapped")
    return parts.map((part) => part.replace(/Left|Right/, (side) => (side === "Left" ? "Right" : "Left")));
  const keyed = parts.map((part) => ({ part, key: names === "shuffled" ? draw(0, 1) : 0 }));
  return keyed.sort((a, b) => a.key - b.key).map(({ part }) => part);
}

/** By part, what takes the standing body's space to its place in the walk, with the lowest foot on the floor. */
function walkingAt(kind: Kind, bones: readonly Bone[], phase: number): Map<string, Transform> {
  const moves = new Map<string, Transform>();
  for (const { part, parent, place } of bones) {
    const half = walkAngle(kind, part, phase) / 2;
    const turn: Transform = { ...NO_TRANSFORM, r: [Math.sin(half), 0, 0, Math.cos(half)] };
    moves.set(
      part,
      compose(moves.get(parent ?? "") ?? NO_TRANSFORM, { ...turn, t: minus(place, toParent(turn, place)) }),
    );
  }
  const feet = bones.filter(({ part }) => part.endsWith("foot"));
  const lift = Math.min(...feet.map(({ part, place }) => toParent(moves.get(part)!, place)[1] - place[1]));
  return new Map(
    [...moves].map(([part, move]) => [part, part === "root" ? move : { ...move, t: minus(move.t, [0, lift, 0]) }]),
  );
}

function boundsOf({ part, place, end }: Node, toOwn: (point: Vector3) => Vector3): JointBounds | undefined {
  if (!end) return undefined;
  const radius = Math.hypot(...minus(end, place)) * (/hips|spine|head/.test(part) ? 0.45 : 0.15);
  const offsets = [0, 1, 2].flatMap((along) =>
    [radius, -radius].map((by) => byAxis((axis) => (axis === along ? by : 0))),
  );
  const points = [place, end].flatMap((point) => offsets.map((offset) => toOwn(plus(point, offset))));
  const [min, max] = [Math.min, Math.max].map((most) => byAxis((axis) => most(...points.map((point) => point[axis]))));
  return { centre: toOwn(times(plus(place, end), 0.5)), min: min!, max: max! };
}

function walkOf(poses: readonly (readonly Transform[])[]): Animation {
  const keys = Float32Array.from(poses, (_, frame) => frame / FRAMES);
  const tracks = poses[0]!.flatMap((_, target) =>
    (["t", "r"] as const).map((key): Track => {
      const values = Float32Array.from(poses.flatMap((pose) => [...pose[target]![key]]));
      return {
        channel: key === "t" ? "translation" : "rotation",
        target,
        interpolation: "linear",
        times: keys,
        values,
      };
    }),
  );
  return { name: "Walk", duration: 1, tracks };
}

function generate(kind: Kind, disguise: Disguise, draw: Draw): GeneratedBody {
  const bones = anatomyOf(kind, draw);
  const nodes = nodesOf(kind, bones, disguise);
  const parts = nodes.map(({ part }) => part);
  const parents = nodes.map(({ parent }) => parts.indexOf(parent ?? ""));
  const rolls = nodes.map(() =>
    disguise.rollsAxes
      ? new Quaternion(draw(-1, 1), draw(-1, 1), draw(-1, 1), draw(-1, 1)).normalize().toArray()
      : NO_ROTATION,
  );
  const toFile: Transform = { ...NO_TRANSFORM, r: conjugate(uprightRotation(disguise)) };
  const inUnits = (point: Vector3) => times(point, disguise.unitsPerMetre);
  const placedBy = (moves?: ReadonlyMap<string, Transform>) =>
    nodes.map(({ follows, place }, joint) => {
      const own = compose(moves?.get(follows) ?? NO_TRANSFORM, { ...NO_TRANSFORM, t: place, r: rolls[joint]! });
      return compose(toFile, { ...own, t: inUnits(own.t) });
    });
  const localsOf = (placed: readonly Transform[]) =>
    placed.map((each, joint) => relativeTo(placed[parents[joint]!] ?? NO_TRANSFORM, each));
  const standing = placedBy();
  const walk = Array.from({ length: FRAMES + 1 }, (_, frame) =>
    localsOf(placedBy(walkingAt(kind, bones, (2 * Math.PI * frame) / FRAMES))),
  );
  const rest = disguise.restsInMidClip ? walk[Math.floor(draw(0, FRAMES))]! : localsOf(standing);
  const inverses = standing.flatMap(({ t, r }) =>
    new Matrix4()
      .compose(new Point(...t), new Quaternion(...r), new Point(1, 1, 1))
      .invert()
      .toArray(),
  );
  const bounds = nodes.map((node, joint) =>
    boundsOf(node, (point) => fromParent(standing[joint]!, toParent(toFile, inUnits(point)))),
  );
  const rig: Rig = {
    joints: namesOf(parts, disguise, draw).map((name, node) => ({
      name,
      node,
      parent: parents[node]!,
      bind: rest[node]!,
    })),
    morphs: [],
    animations: [walkOf(walk)],
    skins:
      disguise.mesh === "none" ? [] : [{ joints: [...parts.keys()], inverseBindMatrices: Float32Array.from(inverses) }],
    bounds: disguise.mesh === "weighted" ? bounds : undefined,
    hasMesh: disguise.mesh !== "none",
    humanoid: {},
  };
  return { kind, disguise, rig, parts };
}

/** A body of middling proportions, with only the disguises that are asked for. */
export function plainBody(kind: Kind, disguise: Partial<Disguise> = {}): GeneratedBody {
  return generate(kind, { ...PLAIN, ...disguise }, (least, most) => (least + most) / 2);
}

/** The same seed gives the same body. Even seeds are bipeds. */
export function disguisedBody(seed: number): GeneratedBody {
  const draw = seeded(seed);
  return generate(seed % 2 === 0 ? "biped" : "quadruped", drawDisguise(draw), draw);
}
