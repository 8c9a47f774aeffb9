import type { Rig } from "@animgraph/runtime";
import type { Feet, Side } from "@animgraph/runtime/fit";
import type { JsonObject } from "../../document/json.ts";
import { durationOf, type FileRigs } from "../clip-data.ts";
import { sampleClip } from "../sample-clip.ts";

export type Position = readonly [x: number, y: number, z: number];
/** Where one joint is at evenly spaced times, from the clip's start to its end. */
export type Path = readonly Position[];

export interface FootPaths extends Record<Side, readonly Path[]> {
  readonly duration: number;
  /** The skeleton's height, against which small and slow are judged. */
  readonly size: number;
}

const SAMPLES_PER_SECOND = 120;
const MOST_SAMPLES = 4000;

/** The indices of a joint and of all below it. */
function jointsFrom(rig: Rig, name: string): number[] {
  const found: number[] = [];
  for (const [index, joint] of rig.joints.entries()) {
    if (joint.name === name || found.includes(joint.parent)) found.push(index);
  }
  return found;
}

export function positionOf(matrices: Float32Array, joint: number): Position {
  const [x = 0, y = 0, z = 0] = matrices.subarray(16 * joint + 12, 16 * joint + 15);
  return [x, y, z];
}

/** Traces each ankle and its toes through a clip, in metres. Undefined for a clip that is missing or has no length. */
export function traceFeet(
  rig: Rig,
  settings: JsonObject,
  clip: string,
  feet: Feet,
  files: FileRigs = {},
): FootPaths | undefined {
  const duration = durationOf(settings, clip, rig, files);
  if (!duration) return undefined;
  const steps = Math.min(Math.max(Math.round(duration * SAMPLES_PER_SECOND), 2), MOST_SAMPLES);
  const frames = sampleClip({ rig, settings, id: clip, files }, steps, "modelMatrices");
  const pathOf = (joint: number) => frames.map((matrices) => positionOf(matrices, joint));
  const heights = frames.slice(0, 1).flatMap((first) => rig.joints.map((_, joint) => positionOf(first, joint)[1]));
  return {
    duration,
    size: Math.max(...heights) - Math.min(...heights),
    left: jointsFrom(rig, feet.left).map(pathOf),
    right: jointsFrom(rig, feet.right).map(pathOf),
  };
}
