import { catalog, splitWire } from "@animgraph/runtime/authoring";
import { addNode, removeNodes } from "../document/edits/nodes.ts";
import { NODE_WIDTH } from "../document/layout/node-shape.ts";
import type { Problem } from "../document/locate.ts";
import { childrenOf, type Model, newNodeId } from "../document/model.ts";
import { definitionOf, portsOfNode, resultsOf } from "../document/nodes/node-data.ts";
import { beside, renameKeyAt, setAt, valueAt } from "./place-edits.ts";
import { type QuickFix, quickFix } from "./quick-fix.ts";

function remove(label: string, problem: Problem, model: Model): QuickFix[] {
  return valueAt(problem, model) === undefined ? [] : quickFix(label, setAt(problem, undefined));
}

function respellKey(problem: Problem, model: Model): QuickFix[] {
  const { suggestion } = problem;
  // The model keeps these apart from the settings, where they would look free.
  if (problem.path.length === 1 && (suggestion === "root" || suggestion === "layout")) return [];
  // A key that is there already has a value of its own, which this must not overwrite.
  if (suggestion === undefined || valueAt(beside(problem, suggestion), model) !== undefined) return [];
  return valueAt(problem, model) === undefined ? [] : quickFix(`Use ${suggestion}`, renameKeyAt(problem, suggestion));
}

export function fixKey(problem: Problem, model: Model): QuickFix[] {
  return [...respellKey(problem, model), ...remove("Remove the key", problem, model)];
}

/** For a misspelt name, which is a value in most places and a key in a mask. */
export function fixName(problem: Problem, model: Model): QuickFix[] {
  const { suggestion, path, place } = problem;
  if (suggestion === undefined) return [];
  const label = `Use ${suggestion}`;
  // A clip that names no animation plays the one with its own name.
  if (path[0] === "clips" && path.length === 2)
    return quickFix(label, setAt({ ...problem, place: [...place, "animation"] }, suggestion));
  const value = valueAt(problem, model);
  if (typeof value === "string" || value === undefined) return quickFix(label, setAt(problem, suggestion));
  return problem.message.includes(`${JSON.stringify(place.at(-1))}.`) ? respellKey(problem, model) : [];
}

export function fixValue(problem: Problem, model: Model): QuickFix[] {
  const isAttribute = problem.place.length === 2 && problem.place[0] === "attributes";
  return [...fixName(problem, model), ...(isAttribute ? remove("Use the default", problem, model) : [])];
}

export function fixWire(problem: Problem, model: Model): QuickFix[] {
  const { node: id, code, place, suggestion } = problem;
  if (place[2] === "parameter")
    return [...fixName(problem, model), ...remove("Clear the input", { ...problem, place: place.slice(0, 2) }, model)];
  const node = model.nodes.get(id);
  const value = valueAt(problem, model);
  const wire = typeof value === "string" ? splitWire(value) : undefined;
  const removal = remove(wire ? "Remove the wire" : "Clear the input", problem, model);
  if (node && !Object.hasOwn(portsOfNode(model, node).inputs, String(place[1])))
    return [...respellKey(problem, model), ...removal];
  if (!wire || suggestion === undefined) return removal;
  const source = code === "unknown-node" ? `${suggestion}.${wire.port}` : `${wire.node}.${suggestion}`;
  return [...quickFix(`Use ${suggestion}`, setAt(problem, source)), ...removal];
}

/** For a tree with no result node, or for a result node too many. */
export function fixResult({ node: id }: Problem, model: Model): QuickFix[] {
  const node = model.nodes.get(id);
  if (node && definitionOf(node)?.isResult) return quickFix("Remove the node", removeNodes([id]));
  const definition = [...catalog.values()].find(({ isResult }) => isResult);
  if (!definition || resultsOf(model, id).length > 0) return [];
  const last = childrenOf(model, id)
    .flatMap((child) => model.positions.get(child.id) ?? [])
    .sort((a, b) => b.x - a.x)[0];
  const position = last ? { x: last.x + 1.4 * NODE_WIDTH, y: last.y } : { x: 0, y: 0 };
  return quickFix(`Add a ${definition.name}`, addNode({ id: newNodeId(), container: id, definition, position }));
}
