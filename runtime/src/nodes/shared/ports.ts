import type { InputPort, OutputPort } from "../../format/ports.ts";

export function poseInput(label: string, help: string): InputPort {
  return { type: "pose", label, help };
}

export const layerInput = { pose: poseInput("Input Pose", "What the Pass Through states inside show.") };

export function poseOutput(help: string, label = "Output Pose"): { pose: OutputPort } {
  return { pose: { type: "pose", label, help } };
}
