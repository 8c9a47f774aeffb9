import { refuseName } from "../../format/nearest-name.ts";
import type { Instance } from "../../graph/instance/instance.ts";
import { playedClips } from "./played-clips.ts";
import { traceMix } from "./trace-mix.ts";

/** One clip's part in a joint's local transform. */
export interface JointShare {
  /** Undefined for the bind pose. */
  readonly clip: string | undefined;
  /** Whether it is added on top. The shares of the others sum to 1. */
  readonly isAdded: boolean;
  /** Below 0 for a clip that Pose Subtract takes away. */
  readonly weight: number;
  /** The path of the node that plays it with the most weight, where one says so. */
  readonly node: string | undefined;
}

/** Less than this is rounding. */
const FAINTEST = 1e-6;

/**
 * Which clips make a joint's pose now, through masks, layers, mirrors, blend spaces, slots and transitions: the mixed
 * ones first, then the added ones, each by weight. What controllers and inertialization do afterwards is not counted.
 * It leaves the instance as it is. For tools: it allocates, and does the character's pose work again.
 *
 * @param joint A joint's name. An unknown one throws.
 */
export function jointShares(instance: Instance, joint: string): JointShare[] {
  const names = instance.graph.rig.joints.map(({ name }) => name);
  if (!names.includes(joint)) refuseName("The character has no joint", joint, names);
  const played = playedClips(instance).sort((a, b) => b.weight - a.weight);
  const shares = new Map<string, JointShare>();
  for (const { player, isAdded, weight } of traceMix(instance)(names.indexOf(joint))) {
    // A difference from the bind pose is just the clip's own movement.
    if (!player && isAdded) continue;
    const [clip, key] = [player?.id, JSON.stringify([player?.id, isAdded])];
    shares.set(key, {
      clip,
      isAdded,
      weight: weight + (shares.get(key)?.weight ?? 0),
      node: played.find((each) => each.clip === clip)?.node,
    });
  }
  return [...shares.values()]
    .filter(({ weight }) => Math.abs(weight) > FAINTEST)
    .sort((a, b) => Number(a.isAdded) - Number(b.isAdded) || b.weight - a.weight);
}
