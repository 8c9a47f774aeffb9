import type { ClipWeight } from "../../graph/node/definition.ts";
import type { Instance } from "../../graph/instance/instance.ts";
import { isShown } from "../../graph/playback/pose-link.ts";
import { identityOf } from "../../rig/identity.ts";

/** Its weight is its share of the character's pose. */
export interface PlayedClip extends ClipWeight {
  readonly node: string;
  /** Tells it from the same clip in another place or clip set. */
  readonly key: string;
  readonly loops: boolean;
}

export function playedClips(instance: Instance): PlayedClip[] {
  const state = instance.shown();
  const set = identityOf(instance.program);
  const played: PlayedClip[] = [];
  for (const [node, { pose, behaviour }] of instance.program.registry.probes) {
    if (!pose || !isShown(state, pose)) continue;
    for (const { clip, listed, weight, phase } of behaviour.clips?.(state) ?? []) {
      const [key, loops] = [`${set} ${listed} ${node}`, state[pose.loops] !== 0];
      if (weight > 0) played.push({ clip, listed, phase, node, key, loops, weight: weight * state[pose.weight] });
    }
  }
  return played;
}
