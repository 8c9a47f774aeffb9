import type { Literal } from "../../format/ports.ts";

/**
 * What game code may name in a graph. As it stands it allows any name. `animgraph types` writes a narrower one for a
 * graph file, to give to `loadGraph` or `compile` as a type argument.
 */
export interface GraphNames {
  /** Each parameter's type of value, by its name. */
  readonly parameters: { readonly [name: string]: Literal };
  /** The names of the events that the graph can send. */
  readonly event: string;
  /** The paths of its states. */
  readonly state: string;
  readonly curve?: string;
  readonly clipSet?: string;
  /** The clips, masks and sections that each Slot node takes, by its path. */
  readonly slots: {
    readonly [path: string]: { readonly clip: string; readonly mask: string; readonly section?: string };
  };
}

/** The names of the sections in a Slot node. */
export type SectionName<Names extends GraphNames, Path extends keyof Names["slots"]> = Names["slots"][Path]["section"] &
  string;

/** What `set` takes for a parameter that holds a `Value`: a vector may also come in a typed array. */
export type Settable<Value> = Value extends readonly number[]
  ? number extends Value["length"]
    ? ArrayLike<number>
    : Value | Float32Array | Float64Array
  : Value;
