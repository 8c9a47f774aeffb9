import type { Rig } from "@animgraph/runtime";
import { fitClipFile as fitInSettings } from "@animgraph/runtime/fit";
import { withSettings } from "../document/edits/settings.ts";
import type { Edit } from "../document/model.ts";

export { clipsOfFile, skeletonOfFile } from "@animgraph/runtime/fit";

export function fitClipFile(path: string, rig: Rig, character: Rig): Edit {
  return (model) => withSettings(model, fitInSettings(model.settings, { path, rig }, character));
}
