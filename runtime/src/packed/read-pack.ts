import { quote, refuse } from "../format/diagnostics.ts";
import { describeBytes, limits } from "../format/limits.ts";
import { hashOf } from "../graph/instance/hash.ts";
import { packedClips } from "../rig/clips/bake-clip.ts";
import type { Animation, Rig } from "../rig/rig.ts";
import {
  type ClipEntry,
  HEADER_BYTES,
  hashOfNames,
  MAGIC,
  PACK_AGAIN,
  PACK_VERSION,
  refuseDamaged,
  SURVEYS,
} from "./pack-format.ts";
import { readClip, readKeyTimes } from "./read-clip.ts";
import { readSurveys } from "./surveys.ts";

function isEntry(entry: unknown): entry is ClipEntry {
  if (!Array.isArray(entry)) return false;
  const [name, duration, ...variants] = entry as unknown[];
  const isVariant = (each: unknown) =>
    Array.isArray(each) && each.length === 3 && each.every((part) => Number.isSafeInteger(part) && part >= 0);
  const isDuration = typeof duration === "number" && duration >= 0 && duration <= 1e15;
  return typeof name === "string" && isDuration && variants.length > 0 && variants.every(isVariant);
}

function readIndex(bytes: Uint8Array): ClipEntry[] {
  try {
    const index: unknown = JSON.parse(new TextDecoder().decode(bytes));
    if (Array.isArray(index) && index.every(isEntry)) return index;
  } catch {}
  return refuseDamaged();
}

/** Returns where the index ends. */
function checkHeader(bytes: Uint8Array, character: Rig): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const field = (index: number) => (4 * index + 4 <= bytes.length ? view.getUint32(4 * index, true) : Number.NaN);
  if (field(0) !== MAGIC) refuse("bad-model", `This file holds no packed clips. ${PACK_AGAIN}`);
  if (field(1) > PACK_VERSION) {
    refuse("newer-version", `The clips were packed by a newer release, in version ${field(1)}. Update AnimGraph.`);
  }
  if (!(bytes.length >= Math.max(HEADER_BYTES, field(2))))
    refuse("bad-model", `The packed clips are cut short, at ${bytes.length} bytes. ${PACK_AGAIN}`);
  if (field(1) === 0 || bytes.length !== field(2) || field(3) !== hashOf(bytes.subarray(16)) >>> 0) refuseDamaged();
  if (field(4) !== hashOfNames(character) >>> 0)
    refuse("bad-model", `The clips were packed for a character with other joints. ${PACK_AGAIN}`);
  return HEADER_BYTES + field(5);
}

/**
 * Reads the clips that `animgraph pack` wrote, and returns the character with those as its animations. Give that to
 * `compile` with the packed graph. `loadGraph` does this for you. The animations have no `tracks`.
 */
export function readPackedClips(bytes: Uint8Array, character: Rig): Rig {
  if (!(bytes instanceof Uint8Array)) throw new TypeError("readPackedClips reads a file's bytes. Pass a Uint8Array.");
  let at = checkHeader(bytes, character);
  const checksum = new DataView(bytes.buffer, bytes.byteOffset).getInt32(12, true);
  // The most that a frame can take: every channel of every joint and morph, and a key of the root path.
  const frameBytes = 44 * (character.joints.length + 3) + 4 * (character.morphs.length + 3) + 40;
  let decodedBytes = 0;
  const animations = readIndex(bytes.subarray(HEADER_BYTES, at)).map(([name, duration, ...entries]): Animation => {
    const variants = new Map(
      entries.map(([variant, length, frames]) => {
        decodedBytes += frameBytes * (frames + 1);
        return [variant, { keys: bytes.subarray(at, (at += length)), frames }];
      }),
    );
    const animation = { name, duration, tracks: [] };
    packedClips.set(animation, {
      checksum,
      has: (variant) => variants.has(variant),
      keyTimes(space, variant) {
        const { keys, frames } = variants.get(variant)!;
        return readKeyTimes(keys, frames, space);
      },
      bake(space, variant, isAdditive) {
        const found = variants.get(variant);
        // First, since a refusal after the keys are read would lose their memory.
        const surveys = variant === 0 && variants.has(SURVEYS) && readSurveys(variants.get(SURVEYS)!.keys);
        const baked = found && readClip(found.keys, found.frames, space, isAdditive);
        if (baked && surveys) baked.surveys = surveys;
        return baked ?? refuse("unknown-clip", `The clip ${quote(name)} was packed with other settings. ${PACK_AGAIN}`);
      },
    });
    return animation;
  });
  if (at !== bytes.length) refuseDamaged();
  if (decodedBytes > limits.decodedClipBytes) {
    const sizes = `${describeBytes(decodedBytes)}, past the limit of ${describeBytes(limits.decodedClipBytes)}`;
    refuse("limit-exceeded", `The packed clips may take ${sizes}. Split the graph into several.`);
  }
  return { ...character, animations, isPacked: true };
}
