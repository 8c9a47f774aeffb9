import { splitWire } from "@animgraph/runtime/authoring";
import { boxesIn, gapBetween, notesIn } from "../../layout/boxes.ts";
import { NODE_WIDTH } from "../../layout/node-shape.ts";
import {
  applyEdits,
  childrenOf,
  customNodesOf,
  type Edit,
  type GraphNode,
  type Model,
  type NodeId,
} from "../../model.ts";
import { freeName } from "../../names.ts";
import { definitionOf, typeOf } from "../../nodes/node-data.ts";
import { withNodes, withSources } from "../../nodes/update-nodes.ts";
import { inputPort, outputPort, type Wire, wiringOf } from "../../nodes/wires.ts";
import { followPaths } from "../../references/node-references.ts";
import { changeNote } from "../layout/notes.ts";
import { moveNodes } from "../nodes.ts";
import { notesWith } from "./fragment.ts";
import { cornerOf } from "./paste.ts";

const COLUMN = NODE_WIDTH + 48;
/** A comment that lies further than this from every node is about none of them. */
const COMMENT_REACH = 80;

interface Plan {
  readonly moved: readonly GraphNode[];
  /** The one pose wire that leaves. */
  readonly exit: Wire;
  /** The names of the Parameters nodes outside that feed the moved nodes. */
  readonly feeders: ReadonlySet<string>;
}

/** What to do, or why it cannot be done. */
function plan(model: Model, container: NodeId, selected: ReadonlySet<NodeId>): Plan | string {
  const { wires, leaving } = wiringOf(model, container);
  const nodes = childrenOf(model, container);
  const parameters = new Map(nodes.filter((node) => typeOf(node) === "parameters").map(({ id, name }) => [id, name]));
  const isShared = (id: NodeId) => parameters.has(id) && leaving.get(id)?.some(({ to }) => !selected.has(to.node));
  const moved = nodes.filter((node) => selected.has(node.id) && !definitionOf(node)?.isResult && !isShared(node.id));
  const inside = new Set(moved.map(({ id }) => id));

  const entering = wires.filter(({ from, to }) => !inside.has(from.node) && inside.has(to.node));
  const exits = wires.filter(({ from, to }) => inside.has(from.node) && !inside.has(to.node));
  const exit = exits.find(({ from }) => outputPort(model, from)?.type === "pose");
  const nameOf = (id: NodeId) => `"${model.nodes.get(id)?.name}"`;
  const describe = ({ from, to }: Wire) =>
    `The wire from ${nameOf(from.node)} to ${inputPort(model, to)?.label ?? to.port} of ${nameOf(to.node)}`;

  if (!exit) return "No pose wire leaves the selection, so the tree would have no output. Wire its pose onward first.";
  const second = exits.find((wire) => wire !== exit);
  if (second) {
    return `${describe(second)} leaves the selection, and a blend tree gives only one pose. Select both its ends, or break it.`;
  }
  const foreign = entering.find(({ from }) => !parameters.has(from.node));
  if (foreign) {
    return `${describe(foreign)} enters the selection, and a blend tree has no inputs. Select ${nameOf(foreign.from.node)} too, or break the wire.`;
  }
  return { moved, exit, feeders: new Set(entering.flatMap(({ from }) => parameters.get(from.node) ?? [])) };
}

/** Why these nodes cannot become a blend tree, or undefined when they can. */
export function collapseProblem(model: Model, container: NodeId, selected: ReadonlySet<NodeId>): string | undefined {
  const planned = plan(model, container, selected);
  return typeof planned === "string" ? planned : undefined;
}

/** The notes that a copy of the nodes would take, and each comment whose nearest node is one of them. */
function notesAbout(model: Model, container: NodeId, ids: ReadonlySet<NodeId>): NodeId[] {
  if (notesIn(model, container).length === 0) return [];
  const cards = [...boxesIn(model, container)].filter(([id]) => model.nodes.has(id));
  const comments = notesIn(model, container).filter(([, note]) => {
    if (note.kind !== "comment") return false;
    const near = cards
      .map(([id, box]) => ({ id, gap: gapBetween(note, box) }))
      .filter(({ gap }) => gap <= COMMENT_REACH);
    return ids.has(near.sort((a, b) => a.gap - b.gap)[0]?.id ?? "");
  });
  return [...notesWith(model, container, ids), ...comments.map(([id]) => id)];
}

/** Moves nodes, with their groups and comments, into a new blend tree, `id`. They keep their ids, and so their clocks. */
export function collapse(container: NodeId, selected: ReadonlySet<NodeId>, id: NodeId): Edit {
  return (model) => {
    const planned = plan(model, container, selected);
    const parent = model.nodes.get(container);
    if (typeof planned === "string" || !parent) return model;
    const { moved, exit, feeders } = planned;
    const staying = childrenOf(model, container).filter((node) => !moved.includes(node));
    const namesOf = (nodes: readonly GraphNode[]) => nodes.map(({ name }) => name);
    const name = freeName("Blend Tree", namesOf(staying));
    const pose = `${model.nodes.get(exit.from.node)?.name}.${exit.from.port}`;

    const newNode = (suffix: string, wanted: string, data: unknown): GraphNode => ({
      id: `${id}-${suffix}`,
      name: freeName(wanted, namesOf(moved)),
      parent: id,
      children: undefined,
      data,
    });
    const result = newNode("result", "Final Output", { type: "final-output", inputs: { pose } });
    const feeder = newNode("parameters", "Parameters", { type: "parameters" });
    const remake = (source: string) => {
      const wire = splitWire(source);
      return wire && feeders.has(wire.node) ? `${feeder.name}.${wire.port}` : source;
    };
    const contents = [
      ...moved.map((node) => ({ ...withSources(node, remake), parent: id })),
      ...(feeders.size > 0 ? [feeder] : []),
      result,
    ];
    const nested = withNodes(model, [
      { ...parent, children: [...staying.map((node) => node.id), id] },
      {
        id,
        name,
        parent: container,
        children: contents.map((node) => node.id),
        data: { type: "blend-tree" },
        customNodes: customNodesOf(model),
      },
      ...staying.map((node) => withSources(node, (source) => (source === pose ? `${name}.pose` : source))),
      ...contents,
    ]);

    const corner = cornerOf(
      model,
      moved.map((node) => node.id),
    );
    const last = model.positions.get(exit.from.node) ?? corner;
    const right = moved.reduce((most, node) => Math.max(most, model.positions.get(node.id)?.x ?? most), last.x);
    const notes = notesAbout(model, container, new Set(moved.map((node) => node.id)));
    const annotated = applyEdits(
      nested,
      notes.map((note) => changeNote(note, { container: id })),
    );
    return moveNodes([
      [id, last],
      [result.id, { x: right + COLUMN, y: last.y }],
      ...(feeders.size > 0 ? [[feeder.id, { x: corner.x - COLUMN, y: corner.y }] as const] : []),
    ])(followPaths(model, annotated));
  };
}
