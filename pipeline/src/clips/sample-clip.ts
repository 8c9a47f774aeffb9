import type { Rig } from "@animgraph/runtime";
import { compileTolerant } from "@animgraph/runtime/authoring";
import type { JsonObject } from "../document/json.ts";
import type { FileRigs } from "./clip-data.ts";
import { frameDocument } from "./clip-documents.ts";

/** In a local pose, a joint has ten numbers, and its rotation starts at the fourth. */
const [JOINT_SIZE, ROTATION_AT] = [10, 3];

/** A clip's poses at `steps + 1` evenly spaced times from its start to its end, with its root motion left in. */
export function sampleClip(
  clip: { rig: Rig; settings: JsonObject; id: string; files: FileRigs },
  steps: number,
  output: "localPose" | "modelMatrices",
): Float32Array[] {
  const { graph } = compileTolerant(frameDocument(clip.settings, clip.id), clip.rig, { files: clip.files });
  const instance = graph.createInstance();
  const frames = Array.from({ length: steps + 1 }, (_, step) => {
    instance.set("phase", step / steps);
    instance.update(0);
    return instance[output]().slice();
  });
  instance.dispose();
  graph.dispose();
  return frames;
}

/** The degrees between one joint's rotations in two local poses. */
export function jointAngle(a: Float32Array, b: Float32Array, joint: number): number {
  const at = JOINT_SIZE * joint + ROTATION_AT;
  const [p, q] = [a.subarray(at, at + 4), b.subarray(at, at + 4)];
  const dot = p.reduce((sum, value, part) => sum + value * q[part]!, 0);
  return (360 / Math.PI) * Math.acos(Math.min(1, Math.abs(dot) / (Math.hypot(...p) * Math.hypot(...q))));
}
