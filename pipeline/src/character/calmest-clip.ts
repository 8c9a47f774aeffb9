import type { Rig } from "@animgraph/runtime";
import { animationTitle } from "../clips/clip-names.ts";
import { asObject } from "../document/json.ts";
import type { Model } from "../document/model.ts";
import { movingAnimations } from "./add-clips.ts";

const CALM_CLIPS = [/^idle(_loop)?$/i, /idle|survey/i, /walk/i, /./];

/** The clip to show a character with, before the user has chosen any. */
export function calmestClip(model: Model, character: Rig): string | undefined {
  const ids = [...Object.keys(asObject(model.settings.clips)), ...movingAnimations(character).map(({ name }) => name)];
  return CALM_CLIPS.map((pattern) => ids.find((id) => pattern.test(animationTitle(id) ?? id))).find(Boolean);
}
