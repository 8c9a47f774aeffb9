import type { GraphDocument } from "@animgraph/runtime";
import { fromDocument, toPlayableDocument } from "../document/convert.ts";
import { isObject } from "../document/json.ts";
import { customNodesOf, type Model } from "../document/model.ts";
import { clipsOf } from "../document/nodes/node-data.ts";
import { graphAt, linksOf } from "./linked-graphs.ts";
import type { ProjectFiles } from "./project-files.ts";

/** The clips that a graph's own nodes play. */
export function playedClips({ nodes }: Pick<Model, "nodes">): string[] {
  return [...new Set([...nodes.values()].flatMap(clipsOf))];
}

/** By id, the clips that a graph plays through its references, each with the path of a graph that plays it. */
export function referencedClips(model: Model, files: ProjectFiles): Map<string, string> {
  return new Map(
    linksOf(toPlayableDocument(model), files).graphs.flatMap((path) => {
      const graph = graphAt(files, path);
      if (!isObject(graph)) return [];
      const played = playedClips(fromDocument(graph as unknown as GraphDocument, customNodesOf(model)));
      return played.map((clip) => [clip, path] as const);
    }),
  );
}
