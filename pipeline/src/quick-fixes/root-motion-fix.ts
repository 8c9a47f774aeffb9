import type { Rig } from "@animgraph/runtime";
import { rootMotionFrom } from "@animgraph/runtime/fit";
import { setSetting } from "../document/edits/settings.ts";
import { asObject } from "../document/json.ts";
import type { Problem } from "../document/locate.ts";
import type { Model } from "../document/model.ts";
import { type QuickFix, quickFix } from "./quick-fix.ts";

export function fixRootMotion({ suggestion: joint }: Problem, { settings }: Model, rig: Rig | undefined): QuickFix[] {
  if (!rig || joint === undefined) return [];
  const rootMotion = { ...rootMotionFrom(rig, joint), ...asObject(settings.rootMotion), joint };
  return quickFix(`Take root motion from ${joint}`, setSetting("rootMotion", rootMotion));
}
