// Lets an editor shape long clips on another thread. It compiles once to learn which those are, and again when they are baked.
import { Allocations } from "../pose/allocations.ts";
import { adding, bakeClip, type ClipRecipe, measuring, type ShapedClip, shapeClip } from "../rig/clips/bake-clip.ts";
import type { ClipSource } from "../rig/clips/clip-source.ts";
import { measurePath, type RootPathMeasures } from "../rig/clips/root-path.ts";
import { PoseSpace } from "../rig/pose-space.ts";
import { fittedTracks } from "../rig/retarget/fit.ts";
import type { Rig } from "../rig/rig.ts";
import { rareFeatures } from "./rare-features.ts";

/** A clip that a graph needs. It survives a structured clone if the `apply` of each `fit` is left out. */
export interface ClipOrder {
  readonly rig: Rig;
  readonly recipe: ClipRecipe;
  /** Whether a node asked for the measures of its path, which take as long again. */
  isMeasured: boolean;
}

export interface ShapedKeys extends Omit<ShapedClip, "measure"> {
  readonly measures: RootPathMeasures | undefined;
}

/** A key takes about so many times as long to retarget as to copy. */
const RETARGETING_COST = 5;

function costOf(source: ClipSource | undefined): number {
  if (!source) return 0;
  const { animation, duration, fit } = source;
  const keys = animation.tracks.reduce((sum, { times }) => sum + times.length, 0);
  return keys * (duration / (animation.duration || 1)) * (fit?.retargeting ? RETARGETING_COST : 1);
}

/**
 * For one compile. It shapes clips until `budget` keys are spent, and gives the others no keys. If it has any `orders`,
 * dispose of that graph before the next compile, which would share its empty clips.
 */
export class DeferredClips {
  readonly orders: ClipOrder[] = [];
  private budget: number;

  constructor(budget: number) {
    this.budget = budget;
  }

  readonly shapeClip: typeof shapeClip = (rig, recipe, edits) => {
    const cost = costOf(recipe.source) + costOf(recipe.reference?.source);
    if (cost <= this.budget) {
      this.budget -= cost;
      return shapeClip(rig, recipe, edits);
    }
    const order = { rig, recipe, isMeasured: false };
    this.orders.push(order);
    const measure = () => {
      order.isMeasured = true;
      return measurePath();
    };
    return { tracks: [], path: undefined, measure };
  };
}

/** The work of the other thread. */
export function shapeOrder({ rig, recipe, isMeasured }: ClipOrder): ShapedKeys {
  const whole = (source: ClipSource) => ({ ...source, fit: source.fit && { ...source.fit, apply: fittedTracks } });
  const { source, reference } = recipe;
  const base = reference && { ...reference, source: reference.source && whole(reference.source) };
  const { tracks, path, measure } = shapeClip(rig, { ...recipe, source: whole(source), reference: base }, rareFeatures);
  return { tracks, path, measures: isMeasured ? measure() : undefined };
}

/** It is a function of its own so that the result keeps no tracks alive. */
function measureOf({ rig, recipe }: ClipOrder, measures: RootPathMeasures | undefined) {
  const { source, extraction, velocity = [0, 0, 0], turnRate = 0 } = recipe;
  return measures
    ? () => measures
    : measuring(rig, source, extraction, adding(velocity, turnRate, source.duration, rareFeatures));
}

/** Bakes a clip for the graphs to come, and keeps it until the returned function is called. */
export function keepBaked(order: ClipOrder, { tracks, path, measures }: ShapedKeys): () => void {
  const allocations = new Allocations();
  const shaped = { tracks, path, measure: measureOf(order, measures) };
  bakeClip(PoseSpace.of(order.rig, allocations), order.recipe, allocations, {
    ...rareFeatures,
    shapeClip: () => shaped,
  });
  return allocations.release.bind(allocations);
}
