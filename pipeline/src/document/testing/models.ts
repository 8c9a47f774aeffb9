import { fromDocument, nodePaths } from "../convert.ts";

export function documentOf(nodes, settings = {}) {
  return { format: "animgraph", version: 1, ...settings, root: { type: "blend-tree", nodes } };
}

export function modelOf(nodes, settings = {}) {
  return fromDocument(documentOf(nodes, settings));
}

export function idOf(model, path) {
  const found = [...nodePaths(model)].find(([, each]) => each === path);
  if (!found) throw new Error(`No node at ${path}`);
  return found[0];
}

/** The wire between two pins written as `path.port`. */
export function wireOf(model, from, to) {
  const pin = (text) => ({ node: idOf(model, text.split(".")[0]), port: text.slice(text.indexOf(".") + 1) });
  return { from: pin(from), to: pin(to) };
}

/** A blend space under an additive layer, driven by a parameter. */
export function layeredModel() {
  return modelOf(
    {
      params: { type: "parameters" },
      gait: {
        type: "sample-blendspace-1d",
        attributes: { clips: [{ clip: "walk" }, { clip: "Run", position: 4 }] },
        inputs: { lerp: "params.speed" },
      },
      layer: { type: "blend-two-additive", inputs: { pose1: "gait.pose", weight: 0.5 } },
      output: { type: "final-output", inputs: { pose: "layer.pose" } },
    },
    {
      parameters: {
        speed: { type: "float", default: 1.6, max: 4 },
        jump: { type: "trigger" },
        land: { type: "trigger" },
      },
      clips: { walk: {}, lean: { additive: { clip: "walk" } } },
    },
  );
}

/** Three nodes: two in a group with a comment, and one outside it. */
export function annotatedModel() {
  const note = (kind, text, box) => ({ kind, container: "", text, color: "blue", box });
  const notes = [
    note("group", "Legs", [-20, -50, 600, 400]),
    note("comment", "Inside", [0, 250, 100, 40]),
    note("comment", "Outside", [0, 900, 100, 40]),
  ];
  const positions = { walk: [10, 20], run: [300, 20], aim: [900, 20] };
  const motion = { type: "motion" };
  return modelOf({ walk: motion, run: motion, aim: motion }, { layout: { positions, notes } });
}
