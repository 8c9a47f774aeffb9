import type { Compilation } from "./compilation.ts";
import { onlyPose } from "./layer-input.ts";
import { Builder, type CompiledPose } from "./node-builder.ts";
import { Schedule } from "./schedule.ts";

/** Puts the document's `footLock`, if it has one, after the graph's pose. It is not among the nodes that tools list. */
function lockFeet(compilation: Compilation, pose: CompiledPose): CompiledPose {
  const { footLock } = compilation;
  const { link } = pose;
  // An additive graph has no feet on the floor.
  if (!footLock || link.delta) return pose;
  const node = new Builder(compilation, footLock, {
    request: link,
    treeRequest: link,
    outputs: new Map(),
    poseInputs: onlyPose(link),
    posesBefore: () => pose.behaviour.pose,
    sourcesOf: () => [],
    motionOf: () => undefined,
  });
  const schedule = new Schedule();
  schedule.add(pose.behaviour);
  // It shares the root's request, so it has none to hand down.
  schedule.add({ pose: footLock.type.build(node).pose });
  return { behaviour: schedule.behaviour(link), link: node.link ?? link };
}

/** Adds the work that comes after all of a graph's nodes. */
export function finishPose(compilation: Compilation, root: CompiledPose): CompiledPose {
  const pose = lockFeet(compilation, root);
  return compilation.registry.world.finishPose?.(pose) ?? pose;
}
