import { getKey } from "@animgraph/pipeline/document/json.ts";
import type { GraphDocument } from "@animgraph/runtime";
import { FORMAT_VERSION } from "@animgraph/runtime/authoring";
import type { PreviewSubject } from "./preview.ts";

const root = {
  type: "blend-tree",
  nodes: { Rest: { type: "bind-pose" }, Output: { type: "final-output", inputs: { pose: "Rest.pose" } } },
};

/** The character standing still in its rest pose, at the document's size and facing. */
export const restPreview: PreviewSubject = {
  label: "Rest pose",
  describe({ settings }) {
    const corrections = Object.fromEntries(["scale", "up", "facing"].map((key) => [key, getKey(settings, key)]));
    const document: GraphDocument = { format: "animgraph", version: FORMAT_VERSION, ...corrections, root };
    return { document, length: 0 };
  },
};
