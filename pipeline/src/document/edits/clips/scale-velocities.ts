import { scaleVelocities as scaleInSettings } from "@animgraph/runtime/fit";
import type { Edit } from "../../model.ts";
import { withSettings } from "../settings.ts";

export function scaleVelocities(factor: number): Edit {
  return (model) => withSettings(model, scaleInSettings(model.settings, factor));
}
