import type { Rig } from "@animgraph/runtime";
import { guessSettings } from "@animgraph/runtime/fit";
import { fillPairs } from "../document/edits/mirror-pairs.ts";
import { setSetting } from "../document/edits/settings.ts";
import { getKey } from "../document/json.ts";
import { applyEdits, type Edit } from "../document/model.ts";

/** Guesses those of `scale`, `up`, `facing`, `rootMotion` and the mirror pairs that the document leaves out. */
export function fillSettings(rig: Rig): Edit {
  return (model) => {
    const guesses = Object.entries(guessSettings(rig));
    const fills = guesses.map(([key, guess]) => setSetting(key, getKey(model.settings, key) ?? guess));
    return applyEdits(model, [...fills, fillPairs(rig)]);
  };
}
