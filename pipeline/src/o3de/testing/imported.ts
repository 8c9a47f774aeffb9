import { fromDocument } from "../../document/convert.ts";
import { boxesIn } from "../../document/layout/boxes.ts";
import { importO3deGraph } from "../import-graph.ts";
import { final, graphXml, node, tree } from "./xml.ts";

export function imported(xml) {
  const { document, remarks } = importO3deGraph(Buffer.from(xml));
  return { document, root: document.root, told: remarks.map(({ place, message }) => `${place}: ${message}`) };
}

/** Imports some nodes inside one blend tree. */
export function importedTree(nodes, options) {
  const result = imported(
    graphXml([tree("T", [...nodes, node("AnimGraphBindPoseNode", "Rest"), final("Rest")])], options),
  );
  return { ...result, nodes: result.root.nodes.T.nodes };
}

/** The pairs of cards that cover each other. */
export function overlaps(document) {
  const model = fromDocument(document);
  return [...model.nodes.keys()].flatMap((container) => {
    const cards = [...boxesIn(model, container)].filter(([id]) => model.nodes.has(id));
    return cards.flatMap(([one, a], index) =>
      cards
        .slice(index + 1)
        .filter(([, b]) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height)
        .map(([other]) => [one, other].map((id) => model.nodes.get(id).name)),
    );
  });
}
