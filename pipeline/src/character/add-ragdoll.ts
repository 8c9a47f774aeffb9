import type { Rig } from "@animgraph/runtime";
import { fitRagdoll } from "@animgraph/runtime/fit";
import { setSetting } from "../document/edits/settings.ts";
import type { Edit } from "../document/model.ts";
import { storedScale, storedStance } from "../document/stored-settings.ts";

/** Gives the document a ragdoll that fits its character, in place of any that it has. It throws for a rig with no bones. */
export function addRagdoll(rig: Rig): Edit {
  return (model) => {
    const settings = { scale: storedScale(model.settings), ...storedStance(model.settings) };
    return setSetting("ragdoll", fitRagdoll(rig, settings))(model);
  };
}
