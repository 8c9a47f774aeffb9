import { quote, refuse } from "../../format/diagnostics.ts";
import type { GraphDocument } from "../../format/document.ts";
import type { Clip } from "../../graph/clips/clip-library.ts";
import { REFERENCE_POSE, recipesOf } from "../../graph/compile/clip-recipes.ts";
import { hashOf } from "../../graph/instance/hash.ts";
import type { NodeDefinition } from "../../graph/node/definition.ts";
import { rareFeatures } from "../../graph/rare-features.ts";
import { catalogWith } from "../../nodes/catalog.ts";
import { controllers } from "../../nodes/controller-catalog.ts";
import { type ShapedClip, shapeClip } from "../../rig/clips/bake-clip.ts";
import { measurePath } from "../../rig/clips/root-path.ts";
import type { Channel, Rig } from "../../rig/rig.ts";
import { TrackSet } from "../../rig/tracks.ts";
import { constantTrack } from "../../rig/make-tracks.ts";
import {
  type ClipEntry,
  HEADER_BYTES,
  hashOfNames,
  MAGIC,
  PACK_VERSION,
  SURVEYS,
  type VariantEntry,
} from "../pack-format.ts";
import { readPackedClips } from "../read-pack.ts";
import { writeSurveys } from "../surveys.ts";
import { DEFAULT_ERROR, errorProblem } from "./allowed-error.ts";
import { shareOfError } from "./error-share.ts";
import { findPlayedClips, type Use } from "./played-clips.ts";
import { writeClip } from "./write-clip.ts";

export interface PackOptions {
  /** The path of the packed clips' file, from the graph's folder. */
  readonly clipsFile: string;
  /** In millimetres, 3 cm from each joint. By default 1. With the rig's `bounds`, it holds for the whole skin too. */
  readonly error?: number;
  /** As for `compileLinked`. */
  readonly files?: Readonly<Record<string, Rig>>;
  readonly graphs?: Readonly<Record<string, unknown>>;
  readonly nodes?: readonly NodeDefinition[];
}

export interface PackedClips {
  /** The graph, which now names the packed clips and no clip file. It keeps its `character` and its `layout`. */
  readonly document: GraphDocument;
  /** The referenced graphs likewise, under their paths. */
  readonly graphs: Readonly<Record<string, GraphDocument>>;
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** The clips that the graph can play, with their size in bytes and their largest error in millimetres. */
  readonly clips: readonly { readonly name: string; readonly bytes: number; readonly error: number }[];
}

function writeVariants(rig: Rig, clip: Clip, variant: number, { options, compilation, runs }: Use, error: number) {
  const { own, reference } = recipesOf(clip, options, compilation.extraction);
  const tolerance = { error, scale: compilation.correction.scale };
  const shaped = shapeClip(rig, own, rareFeatures);
  const pose = new TrackSet(rig, reference && runs ? shapeClip(rig, reference.recipe, rareFeatures).tracks : []);
  const base = (channel: Channel, target: number) => pose.valueAt(channel, target, reference?.time ?? 0);
  const keys = runs ? shaped : { ...shaped, tracks: [] };
  const written = [{ variant, ...writeClip(rig, keys, own.reference && base, tolerance) }];
  if (!reference || !runs) return written;
  const tracks = pose.tracks.map(({ channel, target }) => constantTrack(channel, target, base(channel, target)));
  const still: ShapedClip = { tracks, path: undefined, measure: measurePath };
  // Its error would add to the clip's, and one key costs little.
  return [
    ...written,
    { variant: variant + REFERENCE_POSE, ...writeClip(rig, still, undefined, { ...tolerance, error: error / 64 }) },
  ];
}

function writeFile(rig: Rig, index: readonly ClipEntry[], parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const text = new TextEncoder().encode(JSON.stringify(index));
  const bytes = new Uint8Array([text, ...parts].reduce((sum, { length }) => sum + length, HEADER_BYTES));
  const header = new DataView(bytes.buffer);
  let at = HEADER_BYTES;
  for (const part of [text, ...parts]) bytes.set(part, (at += part.length) - part.length);
  for (const [field, value] of [MAGIC, PACK_VERSION, bytes.length, 0, hashOfNames(rig), text.length].entries())
    header.setUint32(4 * field, value, true);
  header.setUint32(12, hashOf(bytes.subarray(16)), true);
  return bytes;
}

/**
 * Bakes and compresses the clips that a graph plays, with those of its clip sets and referenced graphs. It throws an
 * `AnimGraphError` if the graph has errors. `animgraph pack` also writes the character and the files.
 */
export function packClips(document: GraphDocument, rig: Rig, options: PackOptions): PackedClips {
  const { clipsFile, error = DEFAULT_ERROR } = options;
  const problem = errorProblem(error);
  if (problem) throw new RangeError(`The error cannot be ${quote(error)}. ${problem}`);
  if (rig.isPacked) refuse("invalid-value", "This graph is packed already. Pack the graph that it was made from.");
  const { files = {}, graphs = {}, nodes = [] } = options;
  const played = findPlayedClips(document, rig, { files, graphs, catalog: catalogWith([...controllers, ...nodes]) });
  const metres = (error / 1000) * shareOfError(rig, played.compilations, played.clips);
  const packed = played.clips.map((each) => ({
    ...each,
    variants: [
      ...[...each.uses].flatMap(([variant, use]) => writeVariants(rig, each.clip, variant, use, metres)),
      ...(each.surveys.length > 0
        ? [{ variant: SURVEYS, bytes: writeSurveys(each.surveys), frames: 0, error: 0 }]
        : []),
    ],
  }));
  const index = packed.map(
    ({ clip, name, variants }): ClipEntry => [
      name,
      clip.source.duration,
      ...variants.map((each): VariantEntry => [each.variant, each.bytes.length, each.frames]),
    ],
  );
  const bytes = writeFile(
    rig,
    index,
    packed.flatMap(({ variants }) => variants.map((each) => each.bytes)),
  );
  // What is past a limit is refused now, and not in a player's browser.
  readPackedClips(bytes, rig);
  return {
    document: { ...played.document, packedClips: clipsFile },
    graphs: played.graphs,
    bytes,
    clips: packed
      .filter(({ runs }) => runs)
      .map(({ name, variants }) => ({
        name,
        bytes: variants.reduce((sum, each) => sum + each.bytes.length, 0),
        error: 1000 * Math.max(...variants.map((each) => each.error)),
      })),
  };
}
