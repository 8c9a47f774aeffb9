import { checkHeader } from "./check-header.ts";
import { breakCycles, checkInputs } from "./check-wires.ts";
import { type CheckedDocument, type CheckedNode, type Parameter, sortedEntries } from "./checked.ts";
import { type DocumentPath, quote, refuse } from "./diagnostics.ts";
import { isObject, nodeNameProblem } from "./document.ts";
import { documentFields, nodeFields, type Settings } from "./document-fields.ts";
import { limits } from "./limits.ts";
import type { Catalog, NodeType } from "./node-type.ts";
import { describeValueType, emptyValue, isValueOf } from "./ports.ts";
import { readFields } from "./read-field.ts";
import type { Report } from "./report.ts";

export function checkParameters(declared: Settings["parameters"], report: Report): Map<string, Parameter> {
  const parameters = new Map<string, Parameter>();
  for (const [name, { type, default: given = emptyValue(type) }] of sortedEntries(declared)) {
    const valid = isValueOf(type, given);
    if (!valid) {
      const message = `A ${type} parameter cannot default to ${quote(given)}. Use ${describeValueType(type)}.`;
      report.error("invalid-value", ["parameters", name, "default"], message);
    }
    parameters.set(name, { type, default: valid ? given : emptyValue(type) });
  }
  return parameters;
}

/** Counts before anything is built, so that a huge graph is refused quickly. */
export function checkSize(root: unknown): void {
  let count = 0;
  const visit = (node: unknown, level: number) => {
    if (!isObject(node) || !isObject(node.nodes)) return;
    if (level > limits.levels) {
      refuse("limit-exceeded", `Containers nest past the limit of ${limits.levels} levels. Flatten some.`, ["root"]);
    }
    for (const child of Object.values(node.nodes)) {
      if (++count > limits.nodes) {
        const most = limits.nodes.toLocaleString("en");
        refuse("limit-exceeded", `The graph is past the limit of ${most} nodes. Split it into several.`, ["root"]);
      }
      visit(child, level + 1);
    }
  };
  visit(root, 1);
}

class NodeChecker<Type extends NodeType> {
  private readonly catalog: Catalog<Type>;
  private readonly parameters: ReadonlyMap<string, Parameter>;
  private readonly report: Report;

  constructor(catalog: Catalog<Type>, parameters: ReadonlyMap<string, Parameter>, report: Report) {
    this.catalog = catalog;
    this.parameters = parameters;
    this.report = report;
  }

  /** Checks all but the node's inputs, which need its siblings. */
  node(data: unknown, name: string, path: string, place: DocumentPath) {
    const { report } = this;
    if (!isObject(data)) {
      report.error("invalid-value", place, `A node cannot be ${quote(data)}. Use an object with a "type".`);
      return undefined;
    }
    const keys = readFields(nodeFields, data, place, report, "A node");
    const type = this.catalog.get(keys.type);
    if (!type) {
      if (typeof data.type === "string") {
        report.unknown("unknown-type", [...place, "type"], "There is no node type", keys.type, this.catalog.keys());
      }
      return undefined;
    }
    if (keys.disabled && !type.canDisable) {
      report.error("invalid-value", [...place, "disabled"], `${type.name} cannot be disabled. Remove this key.`);
    }
    const attributes = readFields(type.attributes, keys.attributes, [...place, "attributes"], report, type.name);
    const node: CheckedNode<Type> = {
      name,
      path,
      place,
      type,
      attributes,
      disabled: keys.disabled && type.canDisable === true,
      ports: type.ports({ attributes, parameters: this.parameters }),
      wires: new Map(),
      literals: new Map(),
      children: [],
    };
    if (type.container) this.tree(node, keys.nodes);
    else if (Object.keys(keys.nodes).length > 0) {
      report.error("unknown-key", [...place, "nodes"], `${type.name} holds no nodes. Move them into a blend tree.`);
    }
    return { node, inputs: keys.inputs };
  }

  private tree(tree: CheckedNode<Type>, nodes: Readonly<Record<string, unknown>>): void {
    const { report } = this;
    const read = sortedEntries(nodes).map(([name, data]) => {
      const place = [...tree.place, "nodes", name];
      const problem = nodeNameProblem(name);
      if (problem) report.error("invalid-name", place, problem);
      return { name, ...this.node(data, name, tree.path === "" ? name : `${tree.path}/${name}`, place) };
    });
    const siblings = new Map(read.map(({ name, node }) => [name, node]));
    for (const { node, inputs = {} } of read) {
      if (!node) continue;
      checkInputs(node, inputs, siblings, report);
      tree.children.push(node);
    }
    breakCycles(tree.children, report);

    const [result, ...surplus] = tree.children.filter((node) => node.type.isResult);
    if (!result) {
      report.error("final-output", tree.place, 'This blend tree has no Final Output. Add a "final-output" node.');
    }
    for (const { place } of surplus) {
      report.error("final-output", place, `${quote(result?.name)} is already this tree's Final Output. Remove one.`);
    }
  }
}

/** Checks all that can be checked without the character. It throws only where nothing of the document is usable. */
export function checkDocument<Type extends NodeType>(
  document: unknown,
  catalog: Catalog<Type>,
  report: Report,
): CheckedDocument<Type> {
  checkHeader(document);
  checkSize(document.root);
  const settings = readFields(documentFields, document, [], report, "A graph");
  const parameters = checkParameters(settings.parameters, report);
  const checker = new NodeChecker(catalog, parameters, report);
  const read = settings.root === undefined ? undefined : checker.node(settings.root, "", "", ["root"]);
  if (read) checkInputs(read.node, read.inputs, new Map(), report);
  if (read && !read.node.type.container) {
    const message = `The root cannot be a ${read.node.type.name} node. Put it inside a "blend-tree".`;
    report.error("misplaced-node", ["root", "type"], message);
  }
  return { settings, parameters, root: read?.node.type.container ? read.node : undefined };
}
