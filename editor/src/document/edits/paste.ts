import { splitWire } from "@animgraph/runtime/authoring";
import { childrenOf, type Edit, type Model, type NodeId, type Point, ROOT_ID, withDescendants } from "../model.ts";
import { freeName } from "../names.ts";
import { adopt } from "./adopt.ts";
import { moveNodes } from "./nodes.ts";
import { withNodes, withSources } from "./update-nodes.ts";

/** The top left corner of some nodes. */
export function cornerOf(model: Model, ids: readonly NodeId[]): Point {
  const points = ids.flatMap((id) => model.positions.get(id) ?? []);
  if (points.length === 0) return { x: 0, y: 0 };
  return points.reduce((a, b) => ({ x: Math.min(a.x, b.x), y: Math.min(a.y, b.y) }));
}

/** Adds a fragment's nodes, with their top left at `corner`. Their ids must be new, as `readFragment` makes them. */
export function paste(pasted: Model, container: NodeId, corner: Point): Edit {
  return (before) => {
    const parent = before.nodes.get(container);
    const ids = pasted.nodes.get(ROOT_ID)?.children ?? [];
    if (!parent || ids.length === 0) return before;
    const { model, fragment } = adopt(before, pasted);

    const tops = childrenOf(fragment, ROOT_ID);
    const present = new Set(childrenOf(model, container).map(({ name }) => name));
    const taken = new Set([...present, ...tops.map(({ name }) => name)]);
    const renamed = new Map<string, string>();
    for (const { name } of tops.filter((node) => present.has(node.name))) {
      // A copy of "Motion 2" is "Motion 3", not "Motion 2 2".
      const free = freeName(name.replace(/(?<=.) \d+$/, ""), taken);
      renamed.set(name, free);
      taken.add(free);
    }
    const follow = (source: string) => {
      const wire = splitWire(source);
      return wire ? `${renamed.get(wire.node) ?? wire.node}.${wire.port}` : source;
    };

    const inner = ids.flatMap((id) => withDescendants(fragment, id).slice(1));
    const added = withNodes({ ...model, notes: new Map([...model.notes, ...fragment.notes]) }, [
      { ...parent, children: [...(parent.children ?? []), ...ids] },
      ...tops.map((node) => ({
        ...withSources(node, follow),
        name: renamed.get(node.name) ?? node.name,
        parent: container,
      })),
      ...inner.flatMap((id) => fragment.nodes.get(id) ?? []),
    ]);
    const from = cornerOf(fragment, ids);
    const shifted = (dx: number, dy: number) => (id: NodeId) => {
      const { x, y } = fragment.positions.get(id) ?? from;
      return [id, { x: x + dx, y: y + dy }] as const;
    };
    return moveNodes([...ids.map(shifted(corner.x - from.x, corner.y - from.y)), ...inner.map(shifted(0, 0))])(added);
  };
}
