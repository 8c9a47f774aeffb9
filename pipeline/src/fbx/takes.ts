// What each take moves and when it is sampled. All are measured before any is baked.
import { groupBy, limits } from "@animgraph/runtime/authoring";
import type {
  FBXAnimationStackData,
  FBXCurveData,
  FBXCurveNodeData,
} from "@babylonjs/loaders/FBX/interpreter/animation.js";
import { checkSize, PastLimit } from "../files/check-size.ts";
import { type Heir, inheritsAsGltf } from "./inheritance.ts";
import type { MorphedMesh } from "./meshes.ts";
import type { Conversion, Part } from "./parts.ts";

/** Times, in seconds, that are closer than this are the same. */
const SAME_TIME = 1e-4;
const [BYTES_PER_JOINT_KEY, BYTES_PER_MORPH_KEY] = [40, 4];
/** Two keys far apart can ask for any number of frames, so the keys that baking adds to the file's own are limited. */
const MOST_ADDED_KEYS = 2_000_000;

export interface Take {
  readonly stack: FBXAnimationStackData;
  /** By the id of a model or a blend shape channel. */
  readonly curvesOf: ReadonlyMap<number, readonly FBXCurveNodeData[]>;
  /** The parts that the take places, parents first, and those of them that may move in it. */
  readonly placed: readonly Part[];
  readonly moving: ReadonlySet<Part>;
  readonly meshes: readonly MorphedMesh[];
  readonly frameRate: number;
  /** The start, the keys' times and the end. */
  readonly anchors: readonly number[];
}

function isFlat({ keys }: FBXCurveData): boolean {
  return keys.every(({ value, leftDy, rightDy }) => value === keys[0]!.value && !leftDy && !rightDy);
}

/** The parts with a curve that passes the test, and those that have to make up for the scale that one gives. */
function partsUnder({ parts }: Conversion, curvesOf: Take["curvesOf"], test: (curves: FBXCurveNodeData) => boolean) {
  const scaled = new Set<Heir | undefined>();
  return [...parts.values()].filter((part) => {
    const own = curvesOf.get(part.model.id)?.filter(test) ?? [];
    if (own.some(({ type }) => type === "S") || scaled.has(part.scaleSource)) scaled.add(part);
    return !part.node.isDisposed() && (own.length > 0 || (!inheritsAsGltf(part.model) && scaled.has(part.parent)));
  });
}

function planTake(conversion: Conversion, stack: FBXAnimationStackData, morphed: readonly MorphedMesh[]): Take {
  const curvesOf = groupBy(stack.curveNodes, ({ targetModelId }) => targetModelId);
  const mayChange = ({ curves, layerIndex }: FBXCurveNodeData) =>
    stack.layers[layerIndex]?.weightCurve !== undefined || !curves.every(isFlat);
  const placed = partsUnder(conversion, curvesOf, () => true);
  const moving = new Set(partsUnder(conversion, curvesOf, mayChange));
  const meshes = morphed.filter(({ channels }) => channels.some(({ id }) => curvesOf.has(id)));

  const keys = new Set<number>();
  for (const { id } of [...placed.map(({ model }) => model), ...meshes.flatMap(({ channels }) => channels)]) {
    for (const curve of curvesOf.get(id)?.flatMap(({ curves }) => curves) ?? []) {
      for (const { time } of curve.keys) keys.add(time);
    }
  }
  const sorted = [...keys].sort((a, b) => a - b);
  const [start, stop] =
    stack.stopTime > stack.startTime ? [stack.startTime, stack.stopTime] : [sorted[0] ?? 0, sorted.at(-1) ?? 0];
  const anchors = [start, ...sorted.filter((time) => time > start && time < stop), stop];
  const frameRate = conversion.fbx.frameRate > 0 ? conversion.fbx.frameRate : 30;
  return { stack, curvesOf, placed, moving, meshes, frameRate, anchors };
}

/** The stretches between keys, each with its number of frames. */
function stretchesOf({ anchors, frameRate }: Take) {
  let from = anchors[0]!;
  return anchors.flatMap((to) => {
    if (to - from < SAME_TIME) return [];
    const stretch = { from, to, frames: Math.max(1, Math.round((to - from) * frameRate)) };
    from = to;
    return stretch;
  });
}

/** The keys' own times, and every frame between them: FBX interpolates Euler angles on curves that glTF lacks. */
export function sampleTimes(take: Take): number[] {
  const times = [take.anchors[0]!];
  for (const { from, to, frames } of stretchesOf(take)) {
    for (let frame = 1; frame <= frames; frame++) times.push(from + ((to - from) * frame) / frames);
  }
  return times;
}

function checkTakes(takes: readonly Take[]): void {
  const count = (value: number) => Math.round(value).toLocaleString("en");
  let [bytes, added] = [0, 0];
  for (const take of takes) {
    const { stack, anchors, placed, moving, meshes } = take;
    const frames = stretchesOf(take).reduce((sum, stretch) => sum + stretch.frames, 1);
    const morphs = meshes.reduce((sum, { channels }) => sum + channels.length, 0);
    const name = `With the take “${stack.name}” of ${count(anchors.at(-1)! - anchors[0]!)} seconds`;
    const frameBytes = moving.size * BYTES_PER_JOINT_KEY + morphs * BYTES_PER_MORPH_KEY;
    bytes += frames * frameBytes;
    checkSize(`${name}, its animation`, bytes, limits.decodedClipBytes);

    const stored = stack.curveNodes.flatMap(({ curves }) => curves).reduce((sum, { keys }) => sum + keys.length, 0);
    // Ten morph weights take the room of one joint's key.
    added += Math.max(0, placed.length + frames * Math.max(1, frameBytes / BYTES_PER_JOINT_KEY) - stored);
    if (added <= MOST_ADDED_KEYS) continue;
    const excess = `it needs ${count(added)} keys more than it holds, which is past the limit of ${count(MOST_ADDED_KEYS)}`;
    throw new PastLimit(`${name}, ${excess}. Shorten the take, or export it with its animation baked.`);
  }
}

/** A take that moves nothing, such as the empty one in every Mixamo file, is left out. */
export function planTakes(conversion: Conversion, morphed: readonly MorphedMesh[]): Take[] {
  const takes = conversion.fbx.animations
    .filter(({ curveNodes }) => curveNodes.length > 0)
    .map((stack) => planTake(conversion, stack, morphed))
    .filter(({ placed, meshes }) => placed.length + meshes.length > 0);
  checkTakes(takes);
  return takes;
}
