import type { GraphDocument, Instance, Rig } from "@animgraph/runtime";
import { compileTolerant } from "@animgraph/runtime/authoring";
import type { JsonObject } from "../document/json.ts";
import type { FileRigs } from "./clip-data.ts";
import { frameDocument, playOnceDocument, previewDocument } from "./clip-documents.ts";

/** In a local pose, a joint has ten numbers, and its rotation starts at the fourth. */
const [JOINT_SIZE, ROTATION_AT] = [10, 3];
/** Enough to follow a curve, and too few for the sway of the hips to add much. */
const PATH_STEPS = 4;

interface SampledClip {
  readonly rig: Rig;
  readonly settings: JsonObject;
  readonly id: string;
  readonly files: FileRigs;
}

function sampleSteps<Sample>(
  document: GraphDocument,
  { rig, files }: SampledClip,
  steps: number,
  sample: (instance: Instance, step: number) => Sample,
): Sample[] {
  const { graph } = compileTolerant(document, rig, { files });
  const instance = graph.createInstance();
  const samples = Array.from({ length: steps + 1 }, (_, step) => sample(instance, step));
  instance.dispose();
  graph.dispose();
  return samples;
}

/** A clip's poses at `steps + 1` evenly spaced times from its start to its end, with its root motion left in. */
export function sampleClip(clip: SampledClip, steps: number, output: "localPose" | "modelMatrices"): Float32Array[] {
  return sampleSteps(frameDocument(clip.settings, clip.id), clip, steps, (instance, step) => {
    instance.set("phase", step / steps);
    instance.update(0);
    return instance[output]().slice();
  });
}

/**
 * As `sampleClip`, the model matrices in the axes that the clip's `velocity` is given in. Those are the clip's own if it
 * has root motion. If it has none they are the character's, as it plays.
 */
export function sampleOverFloor(clip: SampledClip, steps: number, duration: number): Float32Array[] {
  const played = sampleSteps(playOnceDocument(clip.settings, clip.id), clip, steps, (instance, step) => {
    instance.update(step === 0 ? 0 : duration / steps);
    const { t, r } = instance.rootMotion;
    return { matrices: instance.modelMatrices().slice(), moves: [...t, r[1]].some((part) => part !== 0) };
  });
  if (played.some(({ moves }) => moves)) return sampleClip(clip, steps, "modelMatrices");
  return played.map(({ matrices }) => matrices);
}

/** How fast a clip's root motion takes the character, its `velocity` included: in metres a second along its path. */
export function speedOf(clip: SampledClip, duration: number): number {
  if (duration === 0) return 0;
  const document = previewDocument(clip.settings, clip.id, clip.rig, clip.files);
  const legs = sampleSteps(document, clip, PATH_STEPS, (instance, step) => {
    instance.update(step === 0 ? 0 : duration / PATH_STEPS);
    return Math.hypot(...instance.rootMotion.t);
  });
  return legs.reduce((sum, leg) => sum + leg) / duration;
}

/** The degrees between one joint's rotations in two local poses. */
export function jointAngle(a: Float32Array, b: Float32Array, joint: number): number {
  const at = JOINT_SIZE * joint + ROTATION_AT;
  const [p, q] = [a.subarray(at, at + 4), b.subarray(at, at + 4)];
  const dot = p.reduce((sum, value, part) => sum + value * q[part]!, 0);
  return (360 / Math.PI) * Math.acos(Math.min(1, Math.abs(dot) / (Math.hypot(...p) * Math.hypot(...q))));
}
