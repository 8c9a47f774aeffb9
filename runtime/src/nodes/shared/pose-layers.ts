import { type Fields, field, type MaskData } from "../../format/fields/fields.ts";
import type { Behaviour, NodeBuilder } from "../../graph/node/definition.ts";
import type { Mask } from "../../graph/poses/joint-names.ts";
import { ask, copyRange, type PoseLink, timingOf } from "../../graph/playback/pose-link.ts";
import { ONE, type State } from "../../graph/state/state.ts";
import { copyRootMotion, mixRootMotion, NO_ROOT_MOTION } from "../../graph/playback/root-motion.ts";
import { rootShareOf } from "./two-pose-blend.ts";

/** A pose that replaces the joints of its mask, or with no mask the whole pose. */
export interface Layer {
  readonly input: PoseLink;
  readonly mask: Mask | undefined;
  readonly emits: boolean;
}

export const LAYER_PORTS = ["pose0", "pose1", "pose2", "pose3"] as const;

/** A mask and an events switch for each layer, numbered from `first`. */
export function layerAttributes(first: number, { emptyMeansNone }: { readonly emptyMeansNone: boolean }): Fields {
  const whenEmpty = `While it is empty, that pose ${emptyMeansNone ? "is ignored" : "replaces everything"}.`;
  const entries = LAYER_PORTS.flatMap((_, port) => [
    [
      `mask${first + port}`,
      { ...field.mask(`Mask ${first + port}`, `The joints to take from Pose ${port}. ${whenEmpty}`), emptyMeansNone },
    ],
    [
      `outputEvents${first + port}`,
      field.boolean(`Output Events ${first + port}`, `Lets Pose ${port}'s events through.`, true),
    ],
  ]);
  return Object.fromEntries(entries) as Fields;
}

/** The wired layers, in port order. */
export function readLayers(node: NodeBuilder, first: number): Layer[] {
  return LAYER_PORTS.flatMap((port, index) => {
    const id = `mask${first + index}`;
    const mask = node.mask(node.attributes[id] as MaskData | string | undefined, [id]);
    const input = node.poseInput(port);
    return input ? [{ input, mask, emits: node.attributes[`outputEvents${first + index}`] === true }] : [];
  });
}

/** Lays poses over the bind pose in turn, so that later ones win. `timed` gives the timing and takes sync from above. */
export function buildLayers(node: NodeBuilder, layers: readonly Layer[], timed: PoseLink | undefined): Behaviour {
  const rooted = layers.flatMap(({ input, mask }) => {
    const share = rootShareOf(node, mask);
    return share > 0 ? [{ travel: input.travel, share: node.slot(share) }] : [];
  });
  const hasRootMotion = rooted.some(({ travel }) => travel !== node.noTravel);
  const base = layers[0]?.mask ? undefined : layers[0]?.input;
  const out = node.poseOutput({
    timing: timed ? timingOf(timed) : {},
    travel: hasRootMotion ? node.slot(...NO_ROOT_MOTION) : undefined,
    delta: base?.delta,
    over: base,
  });
  const { poses, noTravel } = node;
  const collect = (state: State) => {
    copyRootMotion(state, out.travel, noTravel);
    for (let index = 0; index < rooted.length; index++) {
      mixRootMotion(state, out.travel, out.travel, rooted[index]!.travel, rooted[index]!.share);
    }
  };
  return {
    advance(state) {
      for (let index = 0; index < layers.length; index++)
        ask(state, layers[index]!.input, out, ONE, layers[index]!.emits);
      if (!timed) return;
      copyRange(state, timed, out);
      state[timed.synced] = state[out.synced];
    },
    collect: hasRootMotion ? collect : undefined,
    pose(state) {
      if (!base) poses.copy(out.buffer, poses.bind);
      for (let index = 0; index < layers.length; index++) {
        const { input, mask } = layers[index]!;
        if (mask) poses.blend(state, out.buffer, out.buffer, input.buffer, ONE, mask);
        else poses.copy(out.buffer, input.buffer);
      }
    },
  };
}
