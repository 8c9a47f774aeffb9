// Chooses the pose that a clip becomes a difference from. Adding the clip to a base gives base + (clip − reference), so
// a good reference is like the base, and like the clip wherever that makes no gesture. The bind pose seldom is either.
import type { Rig } from "@animgraph/runtime";
import { boneLengths, readBody } from "@animgraph/runtime/fit";
import type { JsonObject } from "../document/json.ts";
import { allClipIds, durationOf, type FileRigs } from "./clip-data.ts";
import { jointAngle, sampleClip } from "./sample-clip.ts";

const FRAMES = 9;
// These are mean angles over joints, in degrees.
/** A clip that strays less from its first frame is a held pose, of which that frame would leave nothing. */
const HELD = 0.1;
/** A clip that strays less is a stance, such as an idle. A walk's first frame is in mid-stride. */
const CALM = 8;
/** Legs that differ more stand in another way, as in a crouch, which would be added along with the gesture. */
const LIKE_LEGS = 32;
const SAME_POSE = 5;

const IDLE = /idle/i;
/** Being like the base counts so many times as much as being like the clip. */
const BASE_WEIGHT = 2;
/** A stance is no better than the clip's own first frame if it is over so many times as far from the base. */
const FURTHEST = 1.1;

/** A `localPose()`. */
type Frame = Float32Array;

interface Sampled {
  readonly id: string;
  readonly first: Frame;
  readonly frames: readonly Frame[];
  /** How far it strays from its first frame. */
  readonly motion: number;
}

/** The weighted mean of the angles between two frames' joints. */
function difference(a: Frame, b: Frame, weights: readonly number[]): number {
  let [sum, total] = [0, 0];
  for (const [joint, weight] of weights.entries()) {
    sum += weight * jointAngle(a, b, joint);
    total += weight;
  }
  return total > 0 ? sum / total : 0;
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);
}

export class ReferenceChooser {
  readonly #weights: readonly number[];
  readonly #legWeights: readonly number[];
  readonly #clips: readonly Sampled[];
  readonly #base: readonly string[];
  /** Per clip, how far its first frame is from the base. */
  readonly #fromBase: ReadonlyMap<Sampled, number>;

  /** @param base The clips that the layer is added to. With none, all clips stand for it. */
  constructor(rig: Rig, settings: JsonObject, files: FileRigs, base: readonly string[]) {
    this.#base = base;
    // Fingers count for little, and IK targets for nothing.
    const weights = (this.#weights = boneLengths(rig));
    const { left, right } = readBody(rig);
    const legs = new Set([left.upperLeg, left.lowerLeg, right.upperLeg, right.lowerLeg]);
    this.#legWeights = weights.map((_, joint) => Number(legs.has(joint)));
    const playable = allClipIds(settings, rig).filter((id) => durationOf(settings, id, rig, files) !== undefined);
    this.#clips = playable.map((id) => {
      const frames = sampleClip({ rig, settings, id, files }, FRAMES - 1, "localPose");
      const first = frames[0]!;
      return { id, first, frames, motion: Math.max(...frames.map((frame) => difference(frame, first, weights))) };
    });
    const named = this.#named(base);
    const frames = named.length > 0 ? named.flatMap((clip) => clip.frames) : this.#clips.map(({ first }) => first);
    // A sample of them keeps the work in proportion to the number of clips.
    const some = frames.filter((_, index) => index % Math.ceil(frames.length / (4 * FRAMES)) === 0);
    this.#fromBase = new Map(
      this.#clips.map((clip) => [clip, mean(some.map((frame) => difference(clip.first, frame, weights)))]),
    );
  }

  /**
   * The clip whose first frame suits all of these as a reference. It may be one of them.
   * Undefined if there is only a held pose, and no other clip.
   */
  common(ids: readonly string[], isAllowed: (id: string) => boolean = () => true): string | undefined {
    const layers = this.#named(ids);
    const unlike = (clip: Sampled, weights: readonly number[]) =>
      mean(layers.map(({ first }) => difference(clip.first, first, weights)));
    const fromBase = (clip: Sampled) => this.#fromBase.get(clip) ?? 0;
    const best = (clips: readonly Sampled[]) => {
      const costs = clips.map((clip) => unlike(clip, this.#weights) + BASE_WEIGHT * fromBase(clip) + clip.motion);
      return clips[costs.indexOf(Math.min(...costs))];
    };
    const leavesNothing = ({ first }: Sampled) =>
      layers.length > 0 &&
      layers.every((layer) => layer.motion < HELD && difference(first, layer.first, this.#weights) < HELD);

    const candidates = this.#clips.filter((clip) => isAllowed(clip.id) && !leavesNothing(clip));
    const stances = candidates.filter(({ motion }) => motion < CALM);
    const own = best(candidates.filter((clip) => layers.includes(clip) && clip.motion >= HELD));
    const idles = stances.filter(({ id }) => IDLE.test(id) || this.#base.includes(id));
    const fitting = (clips: readonly Sampled[], most: number) =>
      best(clips.filter((clip) => unlike(clip, this.#legWeights) < most));
    const stance = fitting(idles, LIKE_LEGS) ?? fitting(stances, SAME_POSE);
    if (!own || !stance) return (own ?? stance ?? best(idles) ?? best(stances) ?? best(candidates))?.id;
    // The first frame of a clip that starts in mid-gesture would take the gesture away.
    const startsInGesture = difference(own.first, stance.first, this.#weights) > SAME_POSE;
    return (startsInGesture && fromBase(stance) < FURTHEST * fromBase(own) ? stance : own).id;
  }

  /** A reference for each clip. Held poses share one, as those of an aim offset must. */
  each(ids: readonly string[]): Map<string, string | undefined> {
    const held = this.#named(ids).flatMap(({ id, motion }) => (motion < HELD ? id : []));
    const shared = held.length > 0 ? this.common(held) : undefined;
    return new Map(ids.map((id) => [id, held.includes(id) ? shared : this.common([id])]));
  }

  #named(ids: readonly string[]): Sampled[] {
    return this.#clips.filter(({ id }) => ids.includes(id));
  }
}
