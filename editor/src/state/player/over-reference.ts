// An additive pose by itself is a collapsed skeleton, so a preview lays it over the pose that it is a difference from.
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { type Model, ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import { withNodes } from "@animgraph/pipeline/document/nodes/update-nodes.ts";
import { followPaths } from "@animgraph/pipeline/document/references/node-references.ts";
import { defineNode, forwardRequest, type Rig, timingOf } from "@animgraph/runtime";
import { compileDocument, type FindSources } from "./compile-document.ts";

/** Only previews have this node. */
export const overReference = defineNode({
  type: "preview-over-reference",
  name: "Over Reference",
  tab: "Blending",
  help: "Adds an additive pose to its own reference pose, and passes a full pose on.",
  attributes: {},
  ports: {
    inputs: { pose: { type: "pose", label: "Input Pose", help: "The pose to show." } },
    outputs: { pose: { type: "pose", label: "Output Pose", help: "A full pose." } },
  },
  build(node) {
    const { poses } = node;
    const input = node.poseInput("pose") ?? node.bindPose();
    const reference = input.delta?.reference();
    const whole = node.slot(1);
    const out = node.poseOutput({ timing: timingOf(input), travel: input.travel });
    return {
      advance: (state) => forwardRequest(state, input, out),
      pose(state) {
        if (reference === undefined) poses.copy(out.buffer, input.buffer);
        else poses.add(state, out.buffer, reference, input.buffer, whole);
      },
    };
  },
});

/** The model with its result laid over its reference pose, if that result is additive. */
export function shownWhole(model: Model, rig: Rig, findSources: FindSources): Model {
  const { graph, diagnostics } = compileDocument(toDocument(model), rig, findSources);
  graph.dispose();
  const root = model.nodes.get(ROOT_ID);
  if (!root || !diagnostics.some(({ code }) => code === "unexpected-additive")) return model;
  const child = (name: string) => ({ id: `preview ${name}`, name, parent: ROOT_ID, children: undefined });
  const shown = { ...root, ...child("Preview"), children: root.children };
  const added = [
    shown,
    { ...child("Over"), data: { type: overReference.type, inputs: { pose: "Preview.pose" } } },
    { ...child("Output"), data: { type: "final-output", inputs: { pose: "Over.pose" } } },
  ];
  const inner = (root.children ?? []).flatMap((id) => model.nodes.get(id) ?? []);
  const wrapped = withNodes(model, [
    { ...root, children: added.map(({ id }) => id), data: { type: "blend-tree" } },
    ...added,
    ...inner.map((node) => ({ ...node, parent: shown.id })),
  ]);
  return followPaths(model, wrapped);
}
