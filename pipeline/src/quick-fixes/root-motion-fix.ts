import { characterStore } from "../../../editor/src/character/store.ts";
import { setSetting } from "../document/edits/settings.ts";
import { asObject } from "../document/json.ts";
import type { Problem } from "../document/locate.ts";
import type { Model } from "../document/model.ts";
import { isBelow } from "../../../runtime/src/fit/body/hierarchy.ts";
import { readBody } from "../../../runtime/src/fit/body/read-body.ts";
import { type Cure, cure } from "./mistake-fixes.ts";

export function fixRootMotion({ suggestion: joint }: Problem, { settings }: Model): Cure[] {
  const rig = characterStore.getState().character?.rig;
  if (!rig || joint === undefined) return [];
  const { root, hips } = readBody(rig);
  const index = rig.joints.findIndex(({ name }) => name === joint);
  // Hips twist with every step, which is no change of heading.
  const twists = hips !== undefined && index !== root && !isBelow(rig, hips, index);
  const rootMotion = { ...(twists && { yaw: false }), ...asObject(settings.rootMotion), joint };
  return cure(`Take root motion from ${joint}`, setSetting("rootMotion", rootMotion));
}
