// Bakes one variant of a packed clip. A kernel decodes its keys straight into place, because JavaScript that runs only
// once spends longer being compiled than running.
import { layOutClip } from "../pose/clip-layout.ts";
import { unionOfTimes } from "../pose/curve.ts";
import { type Address, instantiate } from "../pose/heap.ts";
import { channelStarts, GROUP_FLOATS, groupBit, LANES } from "../pose/layout.ts";
import type { BakedClip } from "../rig/clips/bake-clip.ts";
import { type ClipExtents, measureExtents } from "../rig/clips/extents.ts";
import { measurePath, PATH_STRIDE, type RootPath, type RootPathMeasures } from "../rig/clips/root-path.ts";
import { linearTimes } from "../rig/model-space.ts";
import type { PoseSpace } from "../rig/pose-space.ts";
import { channelSizes, type Rig, type Track } from "../rig/rig.ts";
import { ByteReader } from "./byte-reader.ts";
import { kernelsText } from "./kernels.generated.ts";
import {
  CHANNELS,
  COLUMN_BITS,
  HAS_MEASURES,
  HAS_PATH,
  INTERPOLATIONS,
  IS_ADDITIVE,
  refuseDamaged,
} from "./pack-format.ts";

/** The exports of runtime/kernels/packed. */
interface Kernels {
  beginBits(stream: Address, bytes: number): void;
  wereBitsEnough(): 0 | 1;
  readSeries(out: Address, parts: number, count: number): void;
  readTracks(clip: Address, kinds: Address, joints: number, morphs: number, extents: Address, work: Address): void;
}

const NO_TIMES = /* @__PURE__ */ new Float32Array(0);
const NO_MEASURES = /* @__PURE__ */ measurePath();

let kernels: Kernels | undefined;

function readLoose(reader: ByteReader, space: PoseSpace): Track & { place: number } {
  const channel = CHANNELS[reader.byte()] ?? refuseDamaged();
  const target = reader.word();
  if (target >= space.rig[channel === "morph" ? "morphs" : "joints"].length) refuseDamaged();
  const [place, size] = [space.placeOf(channel, target), channelSizes[channel]];
  const interpolation = INTERPOLATIONS[reader.byte()] ?? refuseDamaged();
  const times = reader.times(0);
  const values = reader.floats(times.length * size * (interpolation === "cubic" ? 3 : 1));
  for (let at = 0; size === 4 && interpolation !== "cubic" && at < values.length; at += 4)
    if (Math.abs(Math.hypot(...values.subarray(at, at + 4)) - 1) > 0.1) refuseDamaged();
  return { channel, target, place, interpolation, times, values };
}

/** Which vectors of a pose are in the frames. */
function readColumns(reader: ByteReader, { shape: { jointFloats, driveOffset } }: PoseSpace) {
  const vectors: number[] = [];
  const rotations: number[] = [];
  const groups = reader.bytes(jointFloats / GROUP_FLOATS);
  for (let group = 0; group < groups.length; group++) {
    const columns = groups[group]!;
    const start = group * GROUP_FLOATS;
    if (columns & (1 << COLUMN_BITS.rotation)) rotations.push(start + channelStarts.rotation);
    for (let axis = 0; columns !== 1 << COLUMN_BITS.rotation && axis < 3; axis++) {
      if (columns & (1 << (COLUMN_BITS.translation + axis))) vectors.push(start + axis * LANES);
      if (columns & (1 << (COLUMN_BITS.scale + axis))) vectors.push(start + channelStarts.scale + axis * LANES);
    }
  }
  for (let at = 0; at < driveOffset; at += LANES) if (reader.byte() !== 0) vectors.push(jointFloats + at);
  return { vectors, rotations };
}

/** All that tells where a clip's keys go. */
function readPlan(reader: ByteReader, mostKeys: number, space: PoseSpace) {
  const { vectors, rotations } = readColumns(reader, space);
  const times = vectors.length + rotations.length > 0 ? reader.times(mostKeys) : NO_TIMES;
  const loose: ReturnType<typeof readLoose>[] = [];
  for (let left = reader.word(); left > 0; left--) loose.push(readLoose(reader, space));
  // The kernel adds the groups of the tracks that it reads.
  const moved = loose.reduce(
    (bits, { channel, place }) => (channelSizes[channel] === 3 ? bits | groupBit(place) : bits),
    0,
  );
  return { moved, times, vectors, rotations, loose };
}

/** A path's ends are exact, so that no lap drifts. This is the line between them. */
function readPathLine(reader: ByteReader, mostKeys: number): RootPath {
  const phases = reader.times(mostKeys);
  const last = phases.length - 1;
  const rises = phases.every((phase, key) => key === 0 || phase > phases[key - 1]!);
  if (phases[0] !== 0 || phases[last] !== 1 || !rises) refuseDamaged();
  const path = new Float64Array(PATH_STRIDE * phases.length);
  for (let key = 0; key <= last; key++) path[key * PATH_STRIDE] = phases[key]!;
  for (let part = 1; part < PATH_STRIDE; part++) {
    const [from, to] = reader.byte() === 0 ? [0, 0] : [reader.float64(), reader.float64()];
    for (let key = 0; key < last; key++) path[key * PATH_STRIDE + part] = from + (to - from) * phases[key]!;
    path[last * PATH_STRIDE + part] = to;
  }
  return path;
}

function readMeasures(reader: ByteReader): RootPathMeasures {
  const displacement = [reader.float64(), reader.float64(), reader.float64()] as const;
  return { displacement, pathLength: reader.float64(), turn: reader.float64(), slope: reader.float64() };
}

/** Decodes the tracks that end a clip: into its path, its block and its extents. Returns whether they were sound. */
function decode(
  { heap, rig, shape }: PoseSpace,
  clip: Address,
  tracks: Uint8Array,
  frames: number,
  path: RootPath | undefined,
  { lengths, scales, moves }: ClipExtents,
): boolean {
  kernels ??= instantiate(kernelsText, { env: { memory: heap.kernels.memory } }) as Kernels;
  const joints = rig.joints.length;
  const pathKeys = (path?.length ?? 0) / PATH_STRIDE;
  const workWords = shape.poseFloats / 2 + 8 * Math.max(1, pathKeys, frames);
  const work = heap.allocate(workWords + 3 * joints + Math.ceil(tracks.length / 4) + 2);
  const extents = work.address / 4 + workWords;
  const kinds = 4 * (extents + 3 * joints);
  const owners = joints + rig.morphs.length;
  const { f32, f64 } = heap;
  new Uint8Array(f32.buffer).set(tracks, kinds);
  kernels.beginBits(kinds + owners, tracks.length - owners);
  if (path) kernels.readSeries(work.address, 4, pathKeys);
  for (let part = 0; path && part < 4; part++)
    for (let key = 1; key < pathKeys - 1; key++)
      path[key * PATH_STRIDE + 1 + part]! += f64[work.address / 8 + part * pathKeys + key]!;
  // The kernel widens those of the loose tracks.
  const rows = [lengths, scales, moves];
  for (let row = 0; row < 3; row++) f32.set(rows[row]!, extents + row * joints);
  kernels.readTracks(clip, kinds, joints, rig.morphs.length, 4 * extents, work.address);
  for (let row = 0; row < 3; row++) rows[row]!.set(f32.subarray(extents + row * joints, extents + (row + 1) * joints));
  heap.free(work);
  return kernels.wereBitsEnough() === 1;
}

function animatedMorphs({ joints, morphs }: Rig, kinds: Uint8Array, loose: readonly Track[]): number[] {
  const looseMorphs = new Set(loose.map(({ channel, target }) => channel === "morph" && target));
  return [...morphs.keys()].filter((morph) => kinds[joints.length + morph] || looseMorphs.has(morph));
}

/** Undefined if the clip was packed as additive and is not wanted so, or the reverse. */
export function readClip(
  bytes: Uint8Array,
  mostKeys: number,
  space: PoseSpace,
  isAdditive: boolean,
): BakedClip | undefined {
  const { heap, rig, shape } = space;
  const reader = new ByteReader(bytes);
  const flags = reader.byte();
  if (((flags & IS_ADDITIVE) !== 0) !== isAdditive) return undefined;
  const plan = readPlan(reader, mostKeys, space);
  const path = flags & HAS_PATH ? readPathLine(reader, mostKeys) : undefined;
  const measures = flags & HAS_MEASURES ? readMeasures(reader) : NO_MEASURES;
  const tracks = reader.bytes();
  if (tracks.length < rig.joints.length + rig.morphs.length) refuseDamaged();

  const morphs = rig.morphs.length > 0 ? animatedMorphs(rig, tracks, plan.loose) : [];
  const rest = space.rests[isAdditive ? "neutral" : "bind"];
  const values = morphs.length > 0 ? rest.values.slice() : rest.values;
  for (const morph of morphs) values[space.placeOf("morph", morph) + shape.driveOffset] = 1;
  const { block } = layOutClip(heap, { ...rest, values }, plan);
  const extents = measureExtents(rig, plan.loose, isAdditive);
  if (decode(space, block.address, tracks, plan.times.length, path, extents))
    return { block, path, morphs, extents, measure: () => measures };
  heap.free(block);
  return refuseDamaged();
}

export function readKeyTimes(bytes: Uint8Array, mostKeys: number, space: PoseSpace): Float32Array {
  const reader = new ByteReader(bytes.subarray(1));
  const { times, loose } = readPlan(reader, mostKeys, space);
  return unionOfTimes([times.length > 0 ? times : [0], ...loose.map(linearTimes)]);
}
