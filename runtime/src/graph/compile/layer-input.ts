// The `pose` input of a State Machine or a Reference, which the Pass Through states inside it show.
import type { PoseLink } from "../playback/pose-link.ts";
import type { GraphNode } from "./compilation.ts";
import type { Surroundings } from "./node-builder.ts";

export function isLayer({ type, ports }: GraphNode): boolean {
  return (type.container !== undefined || type.type === "reference") && ports.inputs.pose?.type === "pose";
}

export function onlyPose(link: PoseLink | undefined): Surroundings["poseInputs"] {
  return new Map(link && [["pose", { link, isFirst: true }]]);
}
