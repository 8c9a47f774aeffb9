import type { Compilation, GraphNode } from "./compilation.ts";
import { allocateOutputs, compileNode } from "./compile-node.ts";
import { isLayer, onlyPose } from "./layer-input.ts";
import type { CompiledPose, Surroundings } from "./node-builder.ts";
import type { PoseLink, Request } from "../playback/pose-link.ts";
import { Schedule } from "./schedule.ts";

/**
 * Compiles a node that has no wires: a root or a state. One that is missing gives the bind pose.
 *
 * @param input The pose that is wired into the machine or Reference around it.
 */
export function compileAlone(
  compilation: Compilation,
  node: GraphNode | undefined,
  request: Request,
  input?: PoseLink,
  stateBeingLeft?: Surroundings["stateBeingLeft"],
): CompiledPose {
  const schedule = new Schedule();
  const around = node && {
    request,
    treeRequest: request,
    outputs: allocateOutputs(compilation.layout, node),
    poseInputs: onlyPose(!node.disabled && (node.type.showsInput || isLayer(node)) ? input : undefined),
    sourcesOf: () => [],
    motionOf: () => undefined,
    stateBeingLeft,
  };
  const link = around && compileNode(compilation, node, around, 1, schedule).link;
  return { behaviour: schedule.behaviour(request), link: link ?? compilation.bindPose(request) };
}
