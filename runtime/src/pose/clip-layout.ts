// A clip as the sample kernel reads it: a pose of all that does not move, frames for the linear curves, and the other
// curves loose, one by one.
import { type Curve, componentsOf, dotProduct } from "./curve.ts";
import type { Block, Heap } from "./heap.ts";
import {
  channelStarts,
  GROUP_FLOATS,
  inLanes,
  LANES,
  POSE_HEADER_WORDS,
  type PoseShape,
  poseHeader,
  type Rest,
} from "./layout.ts";

/** The pose that a clip's curves are laid on. */
export interface RestPose {
  readonly shape: PoseShape;
  readonly kind: Rest;
  readonly values: Float32Array;
}

export interface ClipPlan {
  /** The groups that leave their rest translation or scale. */
  readonly moved: number;
  readonly times: Float32Array;
  /** The pose vectors that each frame holds, as rising offsets in floats: single ones, and then rotations. */
  readonly vectors: readonly number[];
  readonly rotations: readonly number[];
  readonly loose: readonly (Curve & { readonly place: number })[];
}

export interface LaidOutClip {
  readonly block: Block;
  /** Where its frames start in the heap's floats. They are all zeros. */
  readonly frames: number;
  readonly frameFloats: number;
}

const HEADER_WORDS = 12;
const LOOSE_WORDS = 6;
/** Four joints' rotations, and then their cosines towards the next frame. */
export const ROTATION_VECTORS = 5;
const interpolationCodes = { step: 0, linear: 1, cubic: 2 };

/** A loose curve's keys, each padded to a whole vector. */
function packKeys(curve: Curve): Float32Array {
  const size = componentsOf(curve);
  const keys = new Float32Array((curve.values.length / size) * LANES);
  for (let key = 0; key * size < curve.values.length; key++) {
    const value = curve.values.subarray(key * size, (key + 1) * size);
    const before = keys.subarray((key - 1) * LANES, key * LANES);
    const flips = size === 4 && curve.interpolation === "linear" && dotProduct([...before], [...value]) < 0;
    keys.set(flips ? value.map((part) => -part) : value, key * LANES);
  }
  return keys;
}

/** Allocates a clip, and writes all of it but the frames. `rest` has the values that do not move. */
export function layOutClip(heap: Heap, rest: RestPose, plan: ClipPlan): LaidOutClip {
  const { moved, times, vectors, rotations, loose } = plan;
  const still: number[] = [];
  for (let at = channelStarts.rotation, turning = 0; at < rest.shape.jointFloats; at += GROUP_FLOATS) {
    if (rotations[turning] === at) turning++;
    else still.push(4 * at);
  }
  const targets = [...vectors, ...rotations].map((at) => 4 * at);
  const frameFloats = (vectors.length + rotations.length * ROTATION_VECTORS) * LANES;
  const looseKeys = loose.map(packKeys);
  const parts = [rest.values, still, times, targets, ...loose.map((curve) => curve.times), ...looseKeys];
  const fixed = HEADER_WORDS + POSE_HEADER_WORDS + times.length * frameFloats + inLanes(loose.length * LOOSE_WORDS);
  const block = heap.allocate(parts.reduce((sum, part) => sum + inLanes(part.length), fixed));

  let next = block.address / 4 + HEADER_WORDS;
  const take = (words: number) => 4 * ((next += inLanes(words)) - inLanes(words));
  const write = (part: Float32Array | readonly number[]) => {
    (part instanceof Float32Array ? heap.f32 : heap.i32).set(part, next);
    return take(part.length);
  };
  // Both records are in the field order of the classes in runtime/kernels/clip.ts.
  const looseTable = loose.flatMap((curve, index) => {
    const code = interpolationCodes[curve.interpolation];
    return [
      curve.place * 4,
      componentsOf(curve),
      code,
      curve.times.length,
      write(curve.times),
      write(looseKeys[index]!),
    ];
  });
  write(poseHeader(rest.shape, rest.kind, moved));
  const header = [write(rest.values), still.length, write(still), times.length, write(times)];
  const frames = next;
  header.push(
    take(times.length * frameFloats),
    vectors.length,
    rotations.length,
    write(targets),
    loose.length,
    write(looseTable),
  );
  heap.i32.set(header, block.address / 4);
  return { block, frames, frameFloats };
}
