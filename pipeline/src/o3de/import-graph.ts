import type { GraphDocument } from "@animgraph/runtime";
import { FORMAT_VERSION, writeDocument } from "@animgraph/runtime/authoring";
import { fromDocument, toDocument } from "../document/convert.ts";
import { usesIn } from "../document/references/uses.ts";
import { withLayout } from "./layout.ts";
import { readNodes } from "./nodes/nodes.ts";
import { type ImportContext, readTree, withDescendants } from "./tree/graph-tree.ts";
import { type ImportedParameter, readParameters } from "./tree/parameters.ts";
import { readGraphObject } from "./xml/read-xml.ts";
import { type Remark, Remarks } from "./xml/remarks.ts";

export interface ImportedGraph {
  /** It has a clip for each motion id, and keeps the remarks in `layout.importRemarks`. */
  readonly document: GraphDocument;
  readonly remarks: readonly Remark[];
}

function parameterLayout(parameters: readonly ImportedParameter[]) {
  const groups = parameters.flatMap(({ name, group }) => (group === "" ? [] : [[name, group]]));
  return {
    ...(parameters.length > 0 && { parameterOrder: parameters.map(({ name }) => name) }),
    ...(groups.length > 0 && { parameterGroups: Object.fromEntries(groups) }),
  };
}

/** Converts an O3DE `.animgraph` file. It throws only for a file of which nothing can be made. */
export function importO3deGraph(bytes: Uint8Array): ImportedGraph {
  const graph = readGraphObject(bytes);
  const remarks = new Remarks();
  const parameters = readParameters(graph, remarks);
  const root = readTree(graph, remarks);
  const nodes = withDescendants(root);
  const context: ImportContext = {
    nodes: new Map(nodes.map((node) => [node.source.text("id"), node] as const).reverse()),
    paths: new Set(nodes.map(({ path }) => path)),
    parameters,
    parametersByName: new Map(parameters.map((each) => [each.storedName, each] as const).reverse()),
    groups: graph.list("nodeGroups"),
    remarks,
  };
  if (graph.get("gameControllerSettings")?.list("presets").length)
    remarks.about("Game controller presets")("Left out. Bind keys and gamepads to the parameters instead.");

  const kept = parameters.filter(({ data }) => data);
  const converted = withLayout(
    fromDocument({
      format: "animgraph",
      version: FORMAT_VERSION,
      parameters: Object.fromEntries(kept.map(({ name, data }) => [name, data!])),
      root: readNodes(root, context),
    }),
    root,
    context,
  );
  const clips = Object.fromEntries(usesIn(converted, "clip").map(({ name }) => [name, {}]));
  const layout = { ...parameterLayout(kept), importRemarks: remarks.list };
  const document = toDocument({ ...converted, settings: { ...converted.settings, clips }, layout });
  // Writing it leaves out the defaults, of which O3DE stores every one.
  return { document: JSON.parse(writeDocument(document)) as GraphDocument, remarks: remarks.list };
}
