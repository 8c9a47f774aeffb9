import { anyStateId } from "../../any-state.ts";
import { asObject, getKey, withKey } from "../../json.ts";
import { NODE_WIDTH } from "../../layout/node-shape.ts";
import { transitionList, withTransitionList } from "../../machine/transition-lists.ts";
import { isMachine } from "../../machine/transitions.ts";
import { applyEdits, childrenOf, type Edit, type GraphNode, type Model, type NodeId } from "../../model.ts";
import { definitionOf, typeNameOf } from "../../nodes/node-data.ts";
import { parameterInputsOf } from "../../nodes/parameter-inputs.ts";
import { withData, withNodes } from "../../nodes/update-nodes.ts";
import { followPaths, nodeAtPath } from "../../references/node-references.ts";
import { moveNodes } from "../nodes.ts";
import { wireParameter } from "../wiring/wire-parameter.ts";

const COLUMN = NODE_WIDTH + 72;

export function canConvertState(model: Model, id: NodeId): boolean {
  const node = model.nodes.get(id);
  const definition = node && definitionOf(node);
  if (!definition || !isMachine(model.nodes.get(node.parent ?? ""))) return false;
  const canLieInTree = !definition.junction && !showsInput(model, node);
  return definition.canBeState === true && canLieInTree && definition.container !== "blend-tree";
}

/** A machine's input reaches its nested machines, but not those inside a blend tree. */
function showsInput(model: Model, state: GraphNode): boolean {
  const states = isMachine(state) ? childrenOf(model, state.id) : [];
  return definitionOf(state)?.showsInput === true || states.some((inner) => showsInput(model, inner));
}

/**
 * Makes a state a blend tree that plays what the state was, as its node `innerId`. It keeps its name and actions, and
 * the inputs that read parameters get wires.
 */
export function convertState(id: NodeId, innerId: NodeId): Edit {
  return (model) => {
    const state = model.nodes.get(id);
    if (!state || !canConvertState(model, id)) return model;
    const name = typeNameOf(state);
    const inner = { ...state, id: innerId, name, parent: id, data: withKey(state.data, "actions", undefined) };
    const result: GraphNode = {
      id: `${innerId}-result`,
      name: "Final Output",
      parent: id,
      children: undefined,
      data: { type: "final-output", inputs: { pose: `${name}.pose` } },
    };
    const data = withKey({ type: "blend-tree" }, "actions", getKey(state.data, "actions"));
    const contents = childrenOf(model, id).map((child) => ({ ...child, parent: innerId }));
    const wrapped = withNodes(model, [{ ...state, children: [innerId, result.id], data }, inner, result, ...contents]);
    const notes = new Map(
      [...model.notes].map(([key, note]) => [key, note.container === id ? { ...note, container: innerId } : note]),
    );
    const positions = new Map(
      [...model.positions].map(([key, at]) => [key === anyStateId(id) ? anyStateId(innerId) : key, at]),
    );
    const followed = followPaths(model, { ...wrapped, notes, positions });
    return applyEdits(watchInner(followed, id, name), [
      moveNodes([
        [innerId, { x: 0, y: 0 }],
        [result.id, { x: COLUMN, y: 0 }],
      ]),
      ...parameterInputsOf(inner).map(({ port, parameter }) =>
        wireParameter(parameter, { node: innerId, port }, `${innerId}-parameters`),
      ),
    ]);
  };
}

/** The key by which a condition names a node for what it is, a Motion or a machine, and not for being a state. */
function keyOfContents(condition: unknown): string | undefined {
  const { type, test = "exit-state-reached" } = asObject(condition);
  if (type === "motion") return "motion";
  return type === "state" && test === "exit-state-reached" ? "state" : undefined;
}

function watchInner(model: Model, state: NodeId, innerName: string): Model {
  const machines = [...model.nodes.values()].filter(isMachine).map((machine) => {
    const follow = (condition: unknown) => {
      const key = keyOfContents(condition);
      const path = key && getKey(condition, key);
      if (!key || typeof path !== "string" || nodeAtPath(model, machine.id, path) !== state) return condition;
      return withKey(condition, key, `${path}/${innerName}`);
    };
    const list = transitionList(machine.data).map((item) => {
      const conditions = getKey(item, "conditions");
      return Array.isArray(conditions) ? withKey(item, "conditions", conditions.map(follow)) : item;
    });
    return withData(machine, withTransitionList(machine.data, list));
  });
  return withNodes(model, machines);
}
