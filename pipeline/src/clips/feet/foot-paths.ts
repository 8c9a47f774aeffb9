import type { Rig } from "@animgraph/runtime";
import { branches, centreOf, clamp, type Vector3 } from "@animgraph/runtime/authoring";
import type { JsonObject } from "../../document/json.ts";
import { durationOf, type FileRigs } from "../clip-data.ts";
import { sampleOverFloor } from "../sample-clip.ts";
import type { Foot } from "./feet.ts";

/** Where one joint is at evenly spaced times, from the clip's start to its end. */
export type Path = readonly Vector3[];

export interface FootPaths {
  /** Each has its ankle's path first, then those of the joints below it. */
  readonly feet: readonly { readonly name: string; readonly joints: readonly Path[] }[];
  /** The middle of all the joints. */
  readonly body: Path;
  readonly duration: number;
  /** The skeleton's height, against which small and slow are judged. */
  readonly size: number;
}

const SAMPLES_PER_SECOND = 120;
const MOST_SAMPLES = 4000;

export function positionOf(matrices: Float32Array, joint: number): Vector3 {
  const [x = 0, y = 0, z = 0] = matrices.subarray(16 * joint + 12, 16 * joint + 15);
  return [x, y, z];
}

/** Traces each ankle and its toes through a clip, in metres. Undefined for a clip that is missing or has no length. */
export function traceFeet(
  rig: Rig,
  settings: JsonObject,
  clip: string,
  feet: readonly Foot[],
  files: FileRigs = {},
): FootPaths | undefined {
  const duration = durationOf(settings, clip, rig, files);
  if (!duration) return undefined;
  const steps = clamp(Math.round(duration * SAMPLES_PER_SECOND), 2, MOST_SAMPLES);
  const frames = sampleOverFloor({ rig, settings, id: clip, files }, steps, duration);
  const pathOf = (joint: number) => frames.map((matrices) => positionOf(matrices, joint));
  const jointsIn = (matrices: Float32Array) => rig.joints.map((_, joint) => positionOf(matrices, joint));
  const heights = jointsIn(frames[0]!).map(([, y]) => y);
  return {
    body: frames.map((matrices) => centreOf(jointsIn(matrices))),
    duration,
    size: Math.max(...heights) - Math.min(...heights),
    feet: feet
      .map(({ name, joint }) => ({
        name,
        joints: branches(rig, [rig.joints.findIndex((each) => each.name === joint)]).map(pathOf),
      }))
      .filter(({ joints }) => joints.length > 0),
  };
}
