import { checkHeader } from "./check-header.ts";
import { NodeChecker } from "./check-node.ts";
import { checkInputs } from "./check-wires.ts";
import { type CheckedDocument, type Parameter, sortedEntries } from "../checked.ts";
import { quote, refuse } from "../diagnostics.ts";
import { isObject } from "../document.ts";
import { documentFields, type Settings } from "../document-fields.ts";
import { limits } from "../limits.ts";
import type { Catalog, NodeType } from "../node-type.ts";
import { describeValueType, emptyValue, isValueOf, valueTypeOf } from "../ports.ts";
import { readFields } from "./read-field.ts";
import type { Report } from "../report.ts";
import { composeNames } from "../spelling.ts";

export function checkParameters(declared: Settings["parameters"], report: Report): Map<string, Parameter> {
  const parameters = new Map<string, Parameter>();
  for (const [name, parameter] of sortedEntries(declared)) {
    const type = valueTypeOf(parameter.type);
    const { holdTime, default: given = emptyValue(type) } = parameter;
    const valid = isValueOf(type, given);
    if (!valid) {
      const message = `A ${type} parameter cannot default to ${quote(given)}. Use ${describeValueType(type)}.`;
      report.error("invalid-value", ["parameters", name, "default"], message);
    }
    parameters.set(name, { type, holdTime, default: valid ? given : emptyValue(type) });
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

/** Checks all that can be checked without the character. It throws only where nothing of the document is usable. */
export function checkDocument<Type extends NodeType>(
  document: unknown,
  catalog: Catalog<Type>,
  report: Report,
  rootPath = "",
): CheckedDocument<Type> {
  checkHeader(document);
  checkSize(document.root);
  const composed = composeNames(document, (message, path) => report.error("duplicate-key", path, message));
  const settings = readFields(documentFields, composed, [], report, "A graph");
  const parameters = checkParameters(settings.parameters, report);
  const checker = new NodeChecker(catalog, parameters, report);
  const read = settings.root === undefined ? undefined : checker.node(settings.root, "", rootPath, ["root"]);
  if (read) checkInputs(read.node, read.inputs, undefined, parameters, report);
  if (read && !read.node.type.container) {
    const message = `The root cannot be a ${read.node.type.name} node. Put it inside a "blend-tree" or a "state-machine".`;
    report.error("misplaced-node", ["root", "type"], message);
  }
  // A referenced graph gives only a part of the pose, and feet are locked once, in the whole.
  const footLock = rootPath === "" ? checker.footLock(settings.footLock) : undefined;
  return { settings, parameters, root: read?.node.type.container ? read.node : undefined, footLock };
}
