import type { Diagnostic, DiagnosticCode, DocumentPath } from "../../format/diagnostics.ts";
import type { Clip } from "../clips/clip-library.ts";
import type { ClipPlayer } from "../clips/clip-player.ts";
import type { ClipOptions } from "../node/definition.ts";
import type { PoseKind, PoseLink } from "../playback/pose-link.ts";
import type { Compilation, GraphNode } from "./compilation.ts";

export interface ClipRecord {
  readonly clip: Clip;
  /** Where its id is written. */
  readonly place: DocumentPath;
  readonly options: ClipOptions;
  readonly player: ClipPlayer;
}

/** The kind of pose that an input must have. */
export interface Expectation {
  readonly kind: PoseKind;
  /** The node's own words for a mismatch. */
  readonly warning?: { readonly code: DiagnosticCode; readonly message: string };
}

/** What a node made its pose from, for the warnings that need the whole graph. */
export interface PoseRecord {
  readonly node: GraphNode;
  readonly compilation: Compilation;
  readonly link: PoseLink | undefined;
  /** How many wires take its pose. */
  readonly readers: number;
  /** Whether the node is free of errors. */
  readonly isSound: boolean;
  /** The wired pose and motion inputs that it asked for. */
  readonly inputs: ReadonlySet<string>;
  readonly expectations: ReadonlyMap<string, Expectation>;
  readonly clips: readonly ClipRecord[];
}

/** A warning whose path is in the document of `compilation`. */
export interface Finding extends Omit<Diagnostic, "severity"> {
  readonly compilation: Compilation;
}

/** A node that takes a pose lays its clips over that, as a Slot does. Any other plays them as its pose. */
export function takesPose({ ports }: GraphNode): boolean {
  return Object.values(ports.inputs).some(({ type }) => type === "pose");
}
