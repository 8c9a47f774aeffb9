import type { GraphDocument } from "@animgraph/runtime";
import type { Project } from "../project/project.ts";
import { openProject } from "../workspace.ts";

/** Opens a graph as a project with no files. */
export function openDocument(document: GraphDocument, fileName = "test.animgraph.json"): Project {
  return openProject({ document, fileName, files: new Map() });
}
