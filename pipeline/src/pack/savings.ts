import { gzipSync } from "fflate";
import type { PackedGame } from "./pack-game.ts";

type Gzip = (bytes: Uint8Array) => Uint8Array;

interface DownloadSize {
  readonly raw: number;
  readonly gzipped: number;
}

/** What packing saved, and what it cost. Plain data. */
export interface Savings {
  readonly before: DownloadSize;
  readonly after: DownloadSize;
  readonly clipCount: number;
  /** The clip with the largest error, which is in millimetres. A graph may play no clip. */
  readonly worst: { readonly name: string; readonly error: number } | undefined;
}

/** A server compresses each file by itself. */
function sizeOf(files: readonly Uint8Array[], gzip: Gzip): DownloadSize {
  const total = (all: readonly Uint8Array[]) => all.reduce((sum, { length }) => sum + length, 0);
  return { raw: total(files), gzipped: total(files.map((bytes) => gzip(bytes))) };
}

/** Node's own `gzip` is several times as fast as the default, which works anywhere. */
export function measureSavings({ graph, files, sources, clips }: PackedGame, gzip: Gzip = gzipSync): Savings {
  return {
    before: sizeOf([...sources.values()], gzip),
    after: sizeOf([graph, ...files.values()], gzip),
    clipCount: clips.length,
    worst: clips.toSorted((a, b) => b.error - a.error)[0],
  };
}

/** `312 kB` or `3.66 MB`, of 1,000 and 1,000,000 bytes. */
export function describeSize(bytes: number): string {
  const [size, unit] = bytes < 999_500 ? [bytes / 1e3, "kB"] : [bytes / 1e6, "MB"];
  return `${size.toLocaleString("en", { maximumSignificantDigits: 3 })} ${unit}`;
}

export function describeMillimetres(error: number): string {
  return `${error.toLocaleString("en", { maximumFractionDigits: 3 })} mm`;
}
