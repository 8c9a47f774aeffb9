// The first pass: every node gets its name and type, so that anything may then refer to anything.
import { catalog, limits, type NodeType, type Placement, placementProblem } from "@animgraph/runtime/authoring";
import type { NodeClass } from "../classes/node-class.ts";
import { nodeClasses } from "../classes/node-classes.ts";
import type { Remarks, Tell } from "../xml/remarks.ts";
import type { StoredObject } from "../xml/stored-object.ts";
import { Names, tellRenamed } from "./names.ts";
import type { ImportedParameter } from "./parameters.ts";

export interface TreeNode {
  readonly source: StoredObject;
  readonly name: string;
  /** Empty for the root. */
  readonly path: string;
  readonly parent: TreeNode | undefined;
  readonly children: TreeNode[];
  readonly nodeClass: NodeClass;
  /** Undefined for a placeholder. */
  readonly type: NodeType | undefined;
  readonly tell: Tell;
}

/** What every part of the import may look up. */
export interface ImportContext {
  /** By O3DE's id. */
  readonly nodes: ReadonlyMap<string, TreeNode>;
  readonly paths: ReadonlySet<string>;
  readonly parameters: readonly ImportedParameter[];
  /** By O3DE's name. Of two with one name, it is the first. */
  readonly parametersByName: ReadonlyMap<string, ImportedParameter>;
  readonly groups: readonly StoredObject[];
  readonly remarks: Remarks;
}

export function isState({ parent }: TreeNode): boolean {
  return parent?.type?.container === "state-machine";
}

export function withDescendants(node: TreeNode): TreeNode[] {
  return [node, ...node.children.flatMap(withDescendants)];
}

function placementIn(container: TreeNode): Placement {
  if (container.type?.container !== "state-machine") return "blend-tree";
  return container.parent ? "nested-machine" : "machine";
}

function classOf({ className }: StoredObject, parent: TreeNode | undefined, tell: Tell): NodeClass {
  const known = nodeClasses.get(className);
  const type = known && catalog.get(known.type);
  if (!type) {
    tell(`There is no ${className} here, so it is a placeholder. Replace it, or supply it as a custom node.`);
    return known ?? { type: `o3de-${className}` };
  }
  if (type.junction && parent && placementProblem(type, placementIn(parent))) {
    tell(`${type.name} has no meaning in this container, so it became the Bind Pose that it gave in O3DE.`);
    return { type: "bind-pose" };
  }
  return known;
}

export function readTree(graph: StoredObject, remarks: Remarks): TreeNode {
  let count = 0;

  function read(source: StoredObject, name: string, parent: TreeNode | undefined, level: number): TreeNode {
    const path = parent?.path ? `${parent.path}/${name}` : name;
    const tell = remarks.about(path || "The root");
    if (parent) tellRenamed(source.text("name"), name, tell);
    const nodeClass = classOf(source, parent, tell);
    const node: TreeNode = {
      source,
      name,
      path,
      parent,
      children: [],
      nodeClass,
      type: catalog.get(nodeClass.type),
      tell,
    };
    const children = source.list("childNodes");
    if ((children.length > 0 || node.type?.container) && level > limits.levels)
      throw new Error(`Containers nest past the limit of ${limits.levels} levels. Flatten some.`);
    if ((count += children.length) > limits.nodes) {
      const most = limits.nodes.toLocaleString("en");
      throw new Error(`The graph is past the limit of ${most} nodes. Split it into several.`);
    }
    const names = new Names(children.map((child) => child.text("name")));
    for (const child of children) {
      const stored = child.text("name");
      node.children.push(read(child, names.take(stored, stored.replaceAll(/[./]/g, "_") || "Node"), node, level + 1));
    }
    return node;
  }

  const root = graph.get("rootStateMachine");
  if (root?.className !== "AnimGraphStateMachine")
    throw new Error("The graph has no root state machine. Open it in O3DE and save it again.");
  return read(root, "", undefined, 1);
}
