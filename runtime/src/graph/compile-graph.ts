import { checkDocument } from "../format/check-document.ts";
import type { Catalog } from "../format/node-type.ts";
import type { Report } from "../format/report.ts";
import type { Rig } from "../rig/rig.ts";
import { Compilation } from "./compilation.ts";
import { compileRoot } from "./compile-tree.ts";
import type { NodeDefinition } from "./definition.ts";
import { type Graph, Instance } from "./instance.ts";
import { Program } from "./program.ts";

/** Compiles all of a document that can play, and reports the rest. */
export function compileGraph(
  document: unknown,
  rig: Rig,
  catalog: Catalog<NodeDefinition>,
  files: Readonly<Record<string, Rig>>,
  report: Report,
): Graph {
  if (!Array.isArray((rig as Partial<Rig> | undefined)?.joints)) {
    throw new TypeError("A graph compiles against a rig. Pass the result of `await readGltf(bytes)`.");
  }
  const checked = checkDocument(document, catalog, report);
  const compilation = new Compilation(checked, rig, files, report);
  const graph: Graph = {
    rig,
    parameters: checked.parameters,
    correction: compilation.correction,
    program: new Program(compilation, checked.parameters, compileRoot(compilation, checked.root)),
    createInstance: (options) => new Instance(graph, options),
  };
  return graph;
}
