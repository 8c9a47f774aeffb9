import { type ClipRecipe, packedClips } from "../../rig/clips/bake-clip.ts";
import { type ClipSource, withoutRetargeting } from "../../rig/clips/clip-source.ts";
import type { Extraction } from "../../rig/clips/root-motion.ts";
import type { Clip } from "../clips/clip-library.ts";
import type { ClipOptions } from "../node/definition.ts";

/** Added to a variant, for the pose that an additive clip is a difference from. */
export const REFERENCE_POSE = 4;

/** A number for the options that change a clip's keys. Packed clips store it. */
export function variantOf({ keepTravel, skipRetargeting }: ClipOptions): number {
  return (keepTravel ? 1 : 0) + (skipRetargeting ? 2 : 0);
}

/** What to bake for one use of a clip. An additive one's `reference` is left out if that is the bind pose. */
export function recipesOf(
  clip: Clip,
  options: ClipOptions,
  rootMotion: Extraction | undefined,
): { own: ClipRecipe; reference?: { recipe: ClipRecipe; time: number } } {
  const { settings } = clip;
  const fitted = (source: ClipSource) => (options.skipRetargeting ? withoutRetargeting(source) : source);
  const source = fitted(clip.source);
  const reference = clip.reference && {
    ...clip.reference,
    source: clip.reference.source && fitted(clip.reference.source),
  };
  const packed = packedClips.get(source.animation);
  if (packed) {
    const own = { source, extraction: undefined, reference, variant: variantOf(options) };
    const recipe = { source, extraction: undefined, variant: own.variant + REFERENCE_POSE };
    return packed.has(recipe.variant) ? { own, reference: { recipe, time: 0 } } : { own };
  }
  const shared = options.keepTravel ? undefined : rootMotion;
  const extraction = shared && settings.captureHeight ? { ...shared, y: true } : shared;
  const added = !options.keepTravel && { velocity: settings.velocity, turnRate: settings.turnRate };
  const own = { source, extraction, ...added, reference };
  if (!reference?.source) return { own };
  return { own, reference: { recipe: { source: reference.source, extraction }, time: reference.time } };
}
