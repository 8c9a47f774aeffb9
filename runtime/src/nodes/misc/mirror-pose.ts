import { defineNode } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { forwardRequest, timingOf } from "../../graph/playback/pose-link.ts";
import { markerCount } from "../../graph/playback/markers.ts";
import { copyRootMotion, mirrorRootMotion, NO_ROOT_MOTION } from "../../graph/playback/root-motion.ts";
import type { Slot, State } from "../../graph/state/state.ts";
import type { Address } from "../../pose/heap.ts";
import { mirroredNodes } from "../shared/mirrored-nodes.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";

/** Copies a table, with other numbers for the names that have one in `names`. */
function renameMarkers(state: State, out: Slot, table: number, names: ReadonlyMap<number, number>): void {
  const count = markerCount(state, table);
  state[out] = count;
  for (let at = 1; at < 2 * count; at += 2) {
    const name = state[table + at + 1]! | 0;
    state[out + at] = state[table + at]!;
    state[out + at + 1] = names.get(name) ?? name;
  }
}

export const mirrorPose = defineNode({
  type: "mirror-pose",
  name: "Mirror Pose",
  tab: "Misc",
  keywords: ["flip", "symmetry"],
  help: "Swaps left and right, in the pose, its root motion and its sync markers. Events pass unchanged.",
  canDisable: true,
  bypass: "pose",
  attributes: {},
  ports: {
    inputs: {
      pose: poseInput("Input Pose", "The pose to mirror."),
      enabled: { type: "bool", label: "Enabled", help: "A switch, not a weight.", default: true },
    },
    outputs: poseOutput("The mirror image."),
  },
  build(node) {
    const input = node.poseInput("pose") ?? node.bindPose();
    const { delta } = input;
    const reflect = node.reflection(delta !== undefined);
    if (!reflect) return passThrough(node, input);
    const reflectFull = delta ? node.reflection(false) : undefined;
    const enabled = node.input("enabled");
    const { poses, world } = node;
    world.isMirrored ??= mirroredNodes(world);
    const inputReference = reflect.needsReference && delta?.reference();

    // A mirrored delta is a difference from the mirrored reference, which is kept if a model-space blend asks for it.
    let reference: { from: Address; to: Address } | undefined;
    const mirroredDelta = delta && {
      reference: () => (reference ??= { from: delta.reference(), to: poses.privatePose() }).to,
    };
    const partners = node.mirroredMarkers();
    const markers = node.slot(0);
    const renamed = node.slot(...new Float64Array(1 + 2 * node.mostMarkers));
    const timing = { ...timingOf(input), markers };
    const out = node.poseOutput({ timing, travel: node.slot(...NO_ROOT_MOTION), delta: mirroredDelta });
    return {
      measure(state) {
        const table = state[input.markers] | 0;
        const renames = table !== 0 && state[enabled] !== 0;
        if (renames) renameMarkers(state, renamed, table, partners);
        state[markers] = renames ? renamed : table;
      },
      advance: (state) => forwardRequest(state, input, out),
      collect: (state) => (state[enabled] === 0 ? copyRootMotion : mirrorRootMotion)(state, out.travel, input.travel),
      curves(state, mix) {
        if (state[enabled] !== 0) mix.mirror();
      },
      pose(state) {
        if (state[enabled] === 0) {
          poses.copy(out.buffer, input.buffer);
          if (reference) poses.copy(reference.to, reference.from);
        } else {
          reflect(out.buffer, input.buffer, inputReference);
          if (reference) reflectFull?.(reference.to, reference.from);
        }
      },
    };
  },
});
