// Tells a graph that a game has from the editor from one that it got elsewhere.
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import type { History } from "@animgraph/pipeline/document/history.ts";
import type { GraphDocument } from "@animgraph/runtime";
import { parseDocument } from "@animgraph/runtime/authoring";
import type { GraphFiles } from "@animgraph/runtime/debug";
import { writeDocument } from "../../state/page/catalog.ts";
import { servedGraph } from "../served/disk-store.ts";
import { saveStateStore } from "../storage/save-state.ts";

/** What a game has played of a project, with graphs as `playedText` gives them. It is empty until first attached. */
export interface GameVersions {
  /** Stays the same for as long as the game's file does. */
  origin?: string | undefined;
  /** The game's graph file and character. */
  attachedTo?: string;
  /** The graph that the game had before the editor's edits. */
  base?: string | undefined;
  /** The latest edit that the game took. */
  sent?: string | undefined;
}

/** By a project's key in storage, which lasts when it is closed and opened again. */
const versions = new Map<string | undefined, GameVersions>();

/** Those of the open project. */
export function gameVersions(): GameVersions {
  const { id } = saveStateStore().getState();
  const known = versions.get(id) ?? {};
  versions.set(id, known);
  return known;
}

/** Equal for two documents that play alike, wherever their nodes are drawn. */
export function playedText(document: GraphDocument): string {
  const { layout: _, ...played } = document;
  return writeDocument(played);
}

export function savedText(): string | undefined {
  const served = servedGraph();
  return served && playedText(parseDocument(served.text));
}

/** Whether a project's graph is the game's, with or without edits. */
export function descendsFrom(graph: GraphFiles, { model, past }: History, versions: GameVersions): boolean {
  const { origin, base, sent } = versions;
  if (origin !== undefined && origin === graph.origin) return true;
  const text = playedText(parseDocument(graph.document));
  const own = playedText(toDocument(model));
  if ([own, base, sent].includes(text)) return true;
  // With no edit here it is the game's file that has changed, if only back to what it once was.
  return own !== base && past.some((each) => playedText(toDocument(each)) === text);
}
