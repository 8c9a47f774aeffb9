import { rounded } from "@animgraph/pipeline/clips/clip-data.ts";
import { setInput } from "@animgraph/pipeline/document/edits/nodes.ts";
import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { getKey } from "@animgraph/pipeline/document/json.ts";
import { showsGizmo } from "@animgraph/pipeline/document/layout/gizmos.ts";
import type { GraphNode, Model } from "@animgraph/pipeline/document/model.ts";
import { goalsOf } from "@animgraph/pipeline/document/nodes/goals.ts";
import { storedInputs, typeOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { lacksGoalJoint } from "@animgraph/pipeline/document/nodes/start-goals.ts";
import { wiringOf } from "@animgraph/pipeline/document/nodes/wires.ts";
import { asLiteral, parameterNames, readParameter } from "@animgraph/pipeline/document/parameters.ts";
import type { Triple } from "../../../state/world/terrain.ts";
import { currentPlayer, currentSource, edit, useModel, usePlayer, useSelection } from "../../../state/workspace.ts";

/** A point of the graph's world that the user can move. */
export interface Handle {
  readonly key: string;
  readonly label: string;
  readonly read: () => Triple | undefined;
  readonly write: (point: Triple, gesture?: Gesture) => void;
}

const asPoint = (value: unknown) => asLiteral("vector3", value) as Triple | undefined;

function parameterHandle(model: Model, name: string): Handle[] {
  if (readParameter(name, getKey(model.settings.parameters, name)).type !== "vector3") return [];
  const read = () => asPoint(currentSource().getParameter(name));
  return [
    {
      key: `parameter ${name}`,
      label: name,
      read,
      write: (to) => currentPlayer().setParameter(name, to.map(rounded)),
    },
  ];
}

/** A goal that other nodes compute has no handle. Nor has an unwired one until its joint is chosen. */
function goalHandles(model: Model, node: GraphNode): Handle[] {
  const wires = wiringOf(model, node.parent ?? "").entering.get(node.id) ?? [];
  return goalsOf(model, node).flatMap(([id, port]): Handle[] => {
    const from = wires.find(({ to }) => to.port === id)?.from;
    const source = from && model.nodes.get(from.node);
    if (source) return typeOf(source) === "parameters" ? parameterHandle(model, from.port) : [];
    if (lacksGoalJoint(node)) return [];
    const point = asPoint(getKey(storedInputs(node), id)) ?? asPoint(port.default) ?? [0, 0, 0];
    const write: Handle["write"] = (to, gesture) => edit(setInput(node.id, id, to.map(rounded)), gesture);
    return [{ key: `${node.id} ${id}`, label: port.label, read: () => point, write }];
  });
}

/** The goals of the selected nodes, and the parameters that always show their gizmos. */
export function useHandles(): Handle[] {
  const model = useModel();
  const selected = useSelection((state) => state.nodes);
  // A clip's preview reads no goal.
  const isIdle = usePlayer(({ source }) => source.kind === "preview" && source.subject.node === undefined);
  if (isIdle) return [];
  const handles = [
    ...parameterNames(model).flatMap((name) => (showsGizmo(model, name) ? parameterHandle(model, name) : [])),
    ...[...selected].flatMap((id) => model.nodes.get(id) ?? []).flatMap((node) => goalHandles(model, node)),
  ];
  return [...new Map(handles.map((handle) => [handle.key, handle])).values()];
}
