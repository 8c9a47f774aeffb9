import type { Rig } from "@animgraph/runtime";
import { guessSettings } from "@animgraph/runtime/fit";
import { withSettings } from "../document/edits/settings.ts";
import { getKey, withKey } from "../document/json.ts";
import type { Edit } from "../document/model.ts";
import { fillPairs } from "../document/edits/mirror-pairs.ts";

/** Guesses those of `scale`, `up`, `facing`, `rootMotion` and the mirror pairs that the document leaves out. */
export function fillSettings(rig: Rig): Edit {
  return (model) => {
    const settings = Object.entries(guessSettings(rig)).reduce(
      (result, [key, value]) => withKey(result, key, getKey(result, key) ?? value),
      model.settings,
    );
    return fillPairs(rig)(withSettings(model, settings));
  };
}
