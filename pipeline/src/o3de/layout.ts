import { ANY_STATE_SIZE, anyStateId } from "../document/any-state.ts";
import { nodePaths } from "../document/convert.ts";
import { boundsOf, groupBoxAround, holds } from "../document/layout/boxes.ts";
import { nodeSize } from "../document/layout/node-shape.ts";
import { type Box, type Model, type NodeId, type Note, newNodeId, type Point } from "../document/model.ts";
import { dividerName } from "./nodes/dividers.ts";
import { spread } from "./spread.ts";
import { type ImportContext, type TreeNode, withDescendants } from "./tree/graph-tree.ts";
import { quote } from "./xml/remarks.ts";

/** Room for wires between cards, and for arrows with their labels between states. */
const CARD_GAP = { x: 48, y: 16 };
const STATE_GAP = { x: 96, y: 72 };

const HUES: readonly [upTo: number, Note["color"]][] = [
  [15, "pink"],
  [45, "orange"],
  [85, "yellow"],
  [195, "teal"],
  [255, "blue"],
  [300, "purple"],
  [360, "pink"],
];

/** The nearest of our colours to O3DE's 0xAABBGGRR. */
function colorOf(packed: number): Note["color"] {
  const [red, green, blue] = [packed & 255, (packed >>> 8) & 255, (packed >>> 16) & 255];
  if (Math.max(red, green, blue) - Math.min(red, green, blue) < 32) return "grey";
  const hue = ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
  return HUES.find(([upTo]) => hue <= upTo)?.[1] ?? "grey";
}

interface Placed extends Box {
  readonly node: TreeNode;
}

/** O3DE's group is a set of nodes from any containers. Ours is a box, so it gets one in each of them. */
function groupNotes(placed: ReadonlyMap<TreeNode, Placed>, idOf: (node: TreeNode) => NodeId, context: ImportContext) {
  return context.groups.flatMap((group) => {
    const text = group.text("name");
    const tell = context.remarks.about(`Group ${text}`);
    const members = new Set(group.texts("nodes").flatMap((id) => context.nodes.get(id) ?? []));
    const containers = new Set([...members].flatMap(({ parent }) => parent ?? []));
    if (containers.size === 0) tell("Left out: it has no nodes.");
    return [...containers].map((container): Note => {
      const boxes = container.children.flatMap((child) => placed.get(child) ?? []);
      const box = groupBoxAround(boundsOf(boxes.filter(({ node }) => members.has(node)))!);
      const strays = boxes.filter((each) => !members.has(each.node) && holds(box, each));
      if (strays.length > 0)
        tell(`A group here is a box, so it also holds ${strays.map(({ node }) => quote(node.path)).join(", ")}.`);
      return { kind: "group", container: idOf(container), text, color: colorOf(group.number("color")), ...box };
    });
  });
}

/** Gives the converted graph O3DE's arrangement and groups. */
export function withLayout(model: Model, root: TreeNode, context: ImportContext): Model {
  const ids = new Map([...nodePaths(model)].map(([id, path]) => [path, id]));
  const idOf = ({ path }: TreeNode) => ids.get(path)!;
  const positions = new Map<NodeId, Point>();
  const placed = withDescendants(root).flatMap((container) => {
    const isMachine = container.type?.container === "state-machine";
    const boxes = container.children.flatMap((node) => {
      const boxOf = (id: NodeId, x: number) => ({
        node,
        id,
        x,
        y: node.source.number("posY"),
        ...nodeSize(model, model.nodes.get(id)!),
      });
      const own = boxOf(idOf(node), node.source.number("posX"));
      const divider = node.nodeClass.divided && ids.get(`${container.path}/${dividerName(node)}`);
      return divider ? [boxOf(divider, own.x - own.width), own] : own;
    });
    const cards = spread(boxes, isMachine ? STATE_GAP : CARD_GAP);
    const bounds = isMachine && boundsOf(cards);
    // O3DE has no such marker.
    if (bounds)
      positions.set(anyStateId(idOf(container)), { x: bounds.x - STATE_GAP.x - ANY_STATE_SIZE.width, y: bounds.y });
    return cards;
  });
  for (const { id, x, y } of placed) positions.set(id, { x, y });
  const notes = groupNotes(new Map(placed.map((box) => [box.node, box])), idOf, context);
  return {
    ...model,
    positions,
    notes: new Map(notes.map((note) => [newNodeId(), note])),
  };
}
