import { field } from "../../format/fields/fields.ts";
import type { InputPort } from "../../format/ports.ts";

export const mask = field.mask("Mask", "The joints that Pose 2 affects, each by its weight. Empty means all.");

export const rotationSpace = field.choice(
  "Rotation Space",
  "In model space a joint aims the same way however its parents lean.",
  "local",
  { local: "Local", model: "Model" },
);

export function weightInput(help: string): InputPort {
  return { type: "float", label: "Weight", help };
}
