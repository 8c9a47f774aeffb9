const MEGABYTE = 1024 * 1024;

/** Input past any of these is refused by name, before the memory is spent. */
export const limits = {
  graphBytes: 20 * MEGABYTE,
  nodes: 10_000,
  levels: 32,
  /** In any list but events and transitions. Markers and a blend space's clips are compared each with each. */
  listItems: 1000,
  curves: 256,
  clipSets: 100,
  /** Each clip set compiles the graph again. This bounds the sets times the nodes. */
  clipSetNodes: 30_000,
  modelBytes: 512 * MEGABYTE,
  joints: 4096,
  /** A mesh's morph targets count once for each node that shows it. */
  morphs: 65_536,
  decodedClipBytes: 1024 * MEGABYTE,
  /** A step longer than this many cycles of a clip delivers the events of the last ones only. */
  eventLaps: 16,
} as const;

export function describeBytes(bytes: number): string {
  return `${Math.ceil(bytes / MEGABYTE).toLocaleString("en")} MB`;
}
