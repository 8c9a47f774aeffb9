// Bakes one variant of a packed clip. A kernel decodes its keys straight into place, because JavaScript that runs only
// once spends longer being compiled than running.
import { type ClipPlan, layOutClip } from "../pose/clip-layout.ts";
import { type Address, type Heap, instantiate } from "../pose/heap.ts";
import { groupBit } from "../pose/layout.ts";
import type { BakedClip } from "../rig/clips/bake-clip.ts";
import { type ClipExtents, measureExtents } from "../rig/clips/extents.ts";
import { measurePath, PATH_STRIDE, type RootPath, type RootPathMeasures } from "../rig/clips/root-path.ts";
import type { PoseSpace } from "../rig/pose-space.ts";
import { type Channel, channelSizes, type Track } from "../rig/rig.ts";
import { jointChannels } from "../rig/tracks.ts";
import { ByteReader } from "./byte-reader.ts";
import { kernelsText } from "./kernels.generated.ts";
import { FRAMED, HAS_MEASURES, HAS_PATH, INTERPOLATIONS, IS_ADDITIVE, LOOSE, refuseDamaged } from "./pack-format.ts";

/** The exports of runtime/kernels/packed. */
interface Kernels {
  beginBits(stream: Address, bytes: number): void;
  wereBitsEnough(): 0 | 1;
  readSeries(out: Address, parts: number, count: number): void;
  readTracks(clip: Address, table: Address, stillCount: number, count: number, work: Address): void;
}

const TABLE_WORDS = 4;
const NO_TIMES = /* @__PURE__ */ new Float32Array(0);

let kernels: Kernels | undefined;

interface Coded {
  readonly channel: Channel;
  readonly target: number;
  readonly place: number;
  readonly size: number;
}

function readLoose(reader: ByteReader, { channel, target, place, size }: Coded): Track & { place: number } {
  const interpolation = INTERPOLATIONS[reader.byte()] ?? refuseDamaged();
  const times = reader.times(0);
  const values = reader.floats(times.length * size * (interpolation === "cubic" ? 3 : 1));
  for (let at = 0; size === 4 && interpolation !== "cubic" && at < values.length; at += 4)
    if (Math.abs(Math.hypot(...values.subarray(at, at + 4)) - 1) > 0.1) refuseDamaged();
  return { channel, target, place, interpolation, times, values };
}

function readChannels(reader: ByteReader, space: PoseSpace) {
  const { joints, morphs } = space.rig;
  const kinds = reader.bytes(joints.length + morphs.length);
  const [still, framed]: [Coded[], Coded[]] = [[], []];
  const loose: ReturnType<typeof readLoose>[] = [];
  const animated: number[] = [];
  let moved = 0;
  for (let index = 0; index < kinds.length; index++) {
    const isMorph = index >= joints.length;
    const target = isMorph ? index - joints.length : index;
    if (kinds[index]! >> (isMorph ? 2 : 6) !== 0) refuseDamaged();
    for (let part = 0, left = kinds[index]!; left !== 0; part++, left >>= 2) {
      const kind = left & 3;
      if (kind === 0) continue;
      const channel = isMorph ? "morph" : jointChannels[part]!;
      const coded = { channel, target, place: space.placeOf(channel, target), size: channelSizes[channel] } as const;
      if (kind === LOOSE) loose.push(readLoose(reader, coded));
      else (kind === FRAMED ? framed : still).push(coded);
      if (coded.size === 3) moved |= groupBit(coded.place);
      if (isMorph) animated.push(target);
    }
  }
  return { still, framed, loose, moved, morphs: animated };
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

/** Decodes the bits that end a clip: into its path, its block and its extents. Returns whether they were sound. */
function decode(
  heap: Heap,
  clip: Address,
  bits: Uint8Array,
  tracks: readonly Coded[],
  { framed, times }: ClipPlan,
  path: RootPath | undefined,
  { lengths, scales, moves }: ClipExtents,
): boolean {
  kernels ??= instantiate(kernelsText, { env: { memory: heap.kernels.memory } }) as Kernels;
  const pathKeys = (path?.length ?? 0) / PATH_STRIDE;
  const seriesWords = 8 * Math.max(1, pathKeys, times.length);
  const work = heap.allocate(seriesWords + TABLE_WORDS * tracks.length + Math.ceil(bits.length / 4) + 2);
  const table = work.address / 4 + seriesWords;
  const stream = 4 * (table + TABLE_WORDS * tracks.length);
  const { f32, f64, i32 } = heap;
  new Uint8Array(f32.buffer).set(bits, stream);
  kernels.beginBits(stream, bits.length);
  if (path) kernels.readSeries(work.address, 4, pathKeys);
  for (let part = 0; path && part < 4; part++)
    for (let key = 1; key < pathKeys - 1; key++)
      path[key * PATH_STRIDE + 1 + part]! += f64[work.address / 8 + part * pathKeys + key]!;
  for (let index = 0; index < tracks.length; index++) {
    i32[table + TABLE_WORDS * index] = 4 * tracks[index]!.place;
    i32[table + TABLE_WORDS * index + 1] = tracks[index]!.size;
  }
  kernels.readTracks(clip, 4 * table, tracks.length - framed.length, tracks.length, work.address);
  for (let index = 0; index < tracks.length; index++) {
    const { channel, target } = tracks[index]!;
    if (channel !== "morph") moves[target] = 1;
    if (channel === "translation") lengths[target] = f32[table + TABLE_WORDS * index + 2]!;
    if (channel === "scale") scales[target] = f32[table + TABLE_WORDS * index + 3]!;
  }
  heap.free(work);
  return kernels.wereBitsEnough() === 1;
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
  const { still, framed, loose, moved, morphs } = readChannels(reader, space);
  const times = framed.length > 0 ? reader.times(mostKeys) : NO_TIMES;
  const path = flags & HAS_PATH ? readPathLine(reader, mostKeys) : undefined;
  const measures = flags & HAS_MEASURES ? readMeasures(reader) : measurePath();

  const rest = space.rests[isAdditive ? "neutral" : "bind"];
  const values = morphs.length > 0 ? rest.values.slice() : rest.values;
  for (const morph of morphs) values[space.placeOf("morph", morph) + shape.driveOffset] = 1;
  const plan = { moved, times, framed, loose };
  const { block } = layOutClip(heap, { ...rest, values }, plan);
  const extents = measureExtents(rig, loose, isAdditive);
  if (decode(heap, block.address, reader.bytes(), [...still, ...framed], plan, path, extents))
    return { block, path, morphs, extents, measure: () => measures };
  heap.free(block);
  return refuseDamaged();
}
