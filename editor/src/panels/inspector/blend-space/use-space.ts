import type { GraphNode } from "@animgraph/pipeline/document/model.ts";
import { type BlendAxis, type BlendSpacePlan, inspectBlendSpace } from "@animgraph/runtime/authoring";
import { type Sample, samplesOf } from "../../../state/blend-samples.ts";
import { usePlayer } from "../../../state/workspace.ts";

export interface SpaceProps {
  readonly node: GraphNode;
  readonly axes: readonly BlendAxis[];
}

/** Where the running graph puts a node's clips. It renders again after a compile, and never for a frame. */
export function useSpace({ node, axes }: SpaceProps): { samples: Sample[]; plan: BlendSpacePlan | undefined } {
  const graph = usePlayer(({ source }) => source.instance.graph);
  const path = usePlayer(({ source }) => source.paths.get(node.id));
  const plan = path === undefined ? undefined : inspectBlendSpace(graph, path);
  return { samples: samplesOf(node, axes, plan), plan };
}
