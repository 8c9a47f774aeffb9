import { anyStateId } from "@animgraph/pipeline/document/any-state.ts";
import { sameJson } from "@animgraph/pipeline/document/json.ts";
import { boxesIn } from "@animgraph/pipeline/document/layout/boxes.ts";
import { describeTransition } from "@animgraph/pipeline/document/machine/transition-words.ts";
import { transitionKey, transitionsOf } from "@animgraph/pipeline/document/machine/transitions.ts";
import type { Model, NodeId } from "@animgraph/pipeline/document/model.ts";
import { groupBy } from "@animgraph/runtime/authoring";
import type { Edge, Node } from "@xyflow/react";
import type { Selection } from "../../../state/project/selection.ts";
import { flowNodes, reuse } from "../blend-tree/flow-elements.ts";
import { detourAround, laneRoute, type Route } from "./arrow-shape.ts";

type ArrowData = {
  readonly machine: NodeId;
  readonly index: number;
  readonly words: string;
  readonly isDisabled: boolean;
  readonly route: Route;
  /** Its place among the arrows that join the same two cards. */
  readonly lane: number;
};

export type ArrowEdge = Edge<ArrowData, "arrow">;

/** Above the selected cards, whose rims would otherwise cover the arrow's grips. */
const SELECTED_LAYER = 1001;

/** The states, then the Any State marker. */
export function machineNodes(before: Node[], model: Model, machine: NodeId, selection: Selection): Node[] {
  const id = anyStateId(machine);
  const old = before.find((node) => node.id === id);
  const { x = 0, y = 0 } = boxesIn(model, machine).get(id) ?? {};
  const isCurrent = old && (old.dragging === true || (old.position.x === x && old.position.y === y));
  const marker: Node = isCurrent
    ? old
    : { ...old, id, type: "any", data: {}, position: { x, y }, selectable: false, ariaLabel: "Any State" };
  return reuse(before, [...flowNodes(before, model, machine, selection), marker]);
}

/** A transition that names a missing state has no arrow. Problems lists it. */
function findArrows(model: Model, machine: NodeId): ArrowEdge[] {
  const boxes = new Map([...boxesIn(model, machine)].filter(([id]) => !model.notes.has(id)));
  const nameOf = (id: NodeId) => model.nodes.get(id)?.name ?? "Any State";
  const drawn = transitionsOf(model, machine).flatMap((transition) => {
    const [source, target] = [transition.isFromAnyState ? anyStateId(machine) : transition.from, transition.to];
    if (source === undefined || target === undefined) return [];
    return { transition, source, target, pair: [source, target].sort().join("\n") };
  });
  const pairs = groupBy(drawn, ({ pair }) => pair);

  const arrows = [...pairs.values()].flatMap((together) => {
    const first = together[0];
    const [from, to] = [boxes.get(first?.source ?? ""), boxes.get(first?.target ?? "")];
    if (!from || !to) return [];
    const others = [...boxes.values()].filter((box) => box !== from && box !== to);
    const detour = detourAround(from, to, others);
    const sideOf = ({ source }: { readonly source: NodeId }) => (source === first?.source ? 1 : -1);
    // Each direction keeps to its own right.
    const lanes = together.toSorted((a, b) => sideOf(a) - sideOf(b));
    return lanes.map(({ transition, source, target }, lane) => {
      const { offset, bend, place } = laneRoute(from, to, lane, lanes.length);
      const side = sideOf({ source });
      const route = { offset: side * offset, bend: side * (bend + detour), place: side * place };
      const { index, data } = transition;
      const words = `${nameOf(source)} to ${nameOf(target)}: ${describeTransition(model, transition)}`;
      return {
        id: transitionKey(index),
        type: "arrow" as const,
        source,
        target,
        ariaLabel: `Transition from ${words}`,
        data: { machine, index, words, isDisabled: data.disabled === true, route, lane },
      };
    });
  });
  return arrows.sort((a, b) => a.data.index - b.data.index);
}

// A selection box changes the selection on every move, and no route with it.
const found = new WeakMap<Model, { readonly machine: NodeId; readonly arrows: ArrowEdge[] }>();

export function machineEdges(before: ArrowEdge[], model: Model, machine: NodeId, selection: Selection): ArrowEdge[] {
  const cached = found.get(model);
  const arrows = cached?.machine === machine ? cached.arrows : findArrows(model, machine);
  found.set(model, { machine, arrows });
  const known = new Map(before.map((edge) => [edge.id, edge]));
  const after = arrows.map((arrow) => {
    const selected = selection.wires.has(arrow.id);
    const edge = { ...arrow, selected, zIndex: selected ? SELECTED_LAYER : 0 };
    const old = known.get(arrow.id);
    return old && sameJson(old, edge) ? old : edge;
  });
  return reuse(before, after);
}
