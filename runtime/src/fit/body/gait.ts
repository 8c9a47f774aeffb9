// What a rig's clips show of where it is going.
import { cross, dot, minus, unit } from "../../rig/math.ts";
import type { Vector3 } from "../../rig/rig.ts";
import type { Figure } from "./figure.ts";
import type { Standing } from "./legs.ts";
import { mean, spanOf, strength, total } from "./measure.ts";
import { forwardClips, trace } from "./trace.ts";

/** The area that a foot's path encloses in a plain step, in leg lengths squared. */
const STEP_AREA = 0.015;

/**
 * From -1 to 1: whether the feet swing forward while lifted and back while planted, taking the first side of each pair
 * for the left. It holds for clips in place, and for those that face another way than the rest pose.
 */
export function stepsForward({ rig }: Figure, { legs, up }: Standing): number {
  const [first] = legs;
  if (!first) return 0;
  const hips = first.chains.map((chain, side) => chain[first.segments[side]!.upper]!);
  const feet = legs.slice(0, 2).flatMap(({ chains }) => chains.map((chain) => chain.at(-1)!));
  const votes = forwardClips(rig).map((animation) => {
    const frames = trace(rig, animation, [...hips, ...feet]).map(([left, right, ...places]) => {
      const forward = unit(cross(minus(left!, right!), up));
      return places.map((place) => ({ ahead: dot(minus(place, left!), forward), height: dot(place, up) }));
    });
    const areas = feet.map((_, foot) => {
      const path = frames.map((frame) => frame[foot]!);
      const level = mean(path.map(({ height }) => height));
      const steps = path
        .slice(1)
        .map((to, at) => (to.ahead - path[at]!.ahead) * ((to.height + path[at]!.height) / 2 - level));
      return strength(total(steps), STEP_AREA * first.length ** 2);
    });
    // Feet that move together may be hopping, or only dangling.
    const alternation = spanOf(frames.map(([left, right]) => left!.ahead - right!.ahead));
    return mean(areas) * Math.max(0.15, strength(alternation, 0.3 * first.length));
  });
  return total(votes) / Math.max(1, total(votes.map(Math.abs)));
}

/** From -1 to 1: whether the clips carry a joint along a direction. */
export function travelsAlong({ rig, size }: Figure, joint: number, direction: Vector3): number {
  const votes = forwardClips(rig).map((animation) => {
    const frames = trace(rig, animation, [joint]);
    return strength(dot(minus(frames.at(-1)![0]!, frames[0]![0]!), direction), size);
  });
  return mean(votes);
}
