import type { Compilation, GraphNode } from "./compilation.ts";
import { allocateOutputs, compileNode } from "./compile-node.ts";
import type { CompiledPose, Surroundings } from "./node-builder.ts";
import type { Request } from "../playback/pose-link.ts";
import { Schedule } from "./schedule.ts";

/** Compiles a node that has no wires: a root or a state. One that is missing gives the bind pose. */
export function compileAlone(
  compilation: Compilation,
  node: GraphNode | undefined,
  request: Request,
  stateBeingLeft?: Surroundings["stateBeingLeft"],
): CompiledPose {
  const schedule = new Schedule();
  const around = node && {
    request,
    treeRequest: request,
    outputs: allocateOutputs(compilation.layout, node),
    poseInputs: new Map(),
    sourcesOf: () => [],
    motionOf: () => undefined,
    stateBeingLeft,
  };
  const link = around && compileNode(compilation, node, around, 1, schedule).link;
  return { behaviour: schedule.behaviour(request), link: link ?? compilation.bindPose(request) };
}
