import { type BlendAxis, type BlendSpacePlan, inspectBlendSpace } from "@animgraph/runtime/authoring";
import { useSyncExternalStore } from "react";
import { useStore } from "zustand";
import { nodePaths } from "@animgraph/pipeline/document/convert.ts";
import type { GraphNode } from "@animgraph/pipeline/document/model.ts";
import { documentStore } from "../document/store.ts";
import { player } from "../player/index.ts";
import { playerStore } from "../player/store.ts";
import { type Sample, samplesOf } from "./samples.ts";

export interface SpaceProps {
  readonly node: GraphNode;
  readonly axes: readonly BlendAxis[];
}

/** Where the running graph puts a node's clips. It renders again after a compile, and never for a frame. */
export function useSpace({ node, axes }: SpaceProps): { samples: Sample[]; plan: BlendSpacePlan | undefined } {
  const graph = useSyncExternalStore(player.onFrame, () => playerStore.getState().instance?.graph);
  const path = useStore(documentStore, ({ model }) => nodePaths(model).get(node.id));
  const plan = graph && path !== undefined ? inspectBlendSpace(graph, path) : undefined;
  return { samples: samplesOf(node, axes, plan), plan };
}
