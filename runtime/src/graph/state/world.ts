import type { Address } from "../../pose/heap.ts";
import type { Slot, Span, State, Step } from "./state.ts";

/** Where a placement's parts start. The position comes first. */
export const PLACED_ROTATION = 3 as Slot;
export const PLACED_SCALE = 7 as Slot;
export const PLACEMENT_SIZE = 8;

/** A segment in world space, and room for where it meets the ground. It is reused by the next query. */
export interface GroundRay {
  readonly from: Float64Array;
  readonly to: Float64Array;
  /** For the query to fill in on a hit. */
  readonly point: Float64Array;
  /** The same. It starts as +Y. */
  readonly normal: Float64Array;
}

/**
 * Finds the first static surface along a segment, and returns whether there is one. It is called during pose work, so it
 * must not update or pose any character.
 */
export type GroundQuery = (ray: GroundRay) => boolean;

/** A query may cast its ray at a character, whose postponed pose must not be worked out in the middle of another. */
export const groundQueries = { running: 0 };

/** A graph's pose: the step that works it out, and where that leaves it. */
interface FinishedPose {
  readonly behaviour: { readonly pose?: Step | undefined };
  readonly link: { readonly buffer: Address };
}

/** How a graph's nodes reach the world around a character. */
export interface World {
  /** Set while compiling by a node that works in world space, so that bindings keep the placement up to date. */
  isUsed: boolean;
  /** Set while compiling by a node that can move or scale a joint past what the clips do. */
  movesJointsFreely: boolean;
  /** Each takes the slot of a step's root motion, after all blends and fades, and returns where it has put its own. */
  readonly rootMotionFilters: ((state: State, rootMotion: Slot) => Slot)[];
  /** Each inertialized cut raises these slots to the seconds over which it is hidden. */
  readonly cutListeners: Slot[];
  /** Each placing clears these slots, even with the same numbers. So a node can tell what has happened since. */
  readonly placeListeners: Slot[];
  /** See `feeds.ts`. */
  readonly feeds: Map<string, Span>;
  /** Set by Mirror Pose: whether a node's result is reversed, so that it has to work in the world's mirror image. */
  isMirrored?: (state: State, path: string) => boolean;
  /** What the ragdoll nodes share. Only they know its type. */
  ragdoll?: unknown;
  /** Set while compiling by a node that corrects the graph's pose, after all blends and fades. */
  finishPose?: <Pose extends FinishedPose>(pose: Pose) => Pose;
  /** The query of the character whose steps are running. */
  ground: GroundQuery | undefined;
}

/** Whether these numbers are a position, a rotation that can be normalised, and a scale above 0. */
export function isPlacement(numbers: Float64Array): boolean {
  let turn = 0;
  for (let part = 0; part < PLACEMENT_SIZE; part++) {
    if (!Number.isFinite(numbers[part])) return false;
    if (part >= PLACED_ROTATION && part < PLACED_SCALE) turn += Math.abs(numbers[part]!);
  }
  return turn > 0 && numbers[PLACED_SCALE]! > 0;
}
