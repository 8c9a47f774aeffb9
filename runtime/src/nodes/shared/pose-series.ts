import type { InputPort, Ports } from "../../format/ports.ts";
import { poseInput } from "./ports.ts";

/** The inputs Pose 0 to Pose 9. */
export const poseSeries: Ports<InputPort> = Object.fromEntries(
  Array.from({ length: 10 }, (_, index) => [
    `pose${index}`,
    { ...poseInput(`Pose ${index}`, "One of the poses."), series: true },
  ]),
);
