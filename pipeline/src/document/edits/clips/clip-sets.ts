import { clipSetNames } from "../../clip-sets.ts";
import { asObject, getKey, isObject, type JsonObject, withKey, withRenamedKey } from "../../json.ts";
import type { Edit } from "../../model.ts";
import { nameProblem } from "../../names.ts";
import { setEntry, setSetting } from "../settings.ts";

/** Adds an empty set, or a copy of another. */
export function addClipSet(name: string, original?: string): Edit {
  return (model) => {
    if (nameProblem("clip set", name, clipSetNames(model.settings))) return model;
    const cells = original === undefined ? {} : asObject(getKey(model.settings.clipSets, original));
    return setEntry("clipSets", name, cells)(model);
  };
}

export function removeClipSet(name: string): Edit {
  return setEntry("clipSets", name, undefined);
}

export function renameClipSet(from: string, to: string): Edit {
  return (model) => {
    const names = clipSetNames(model.settings);
    if (!names.includes(from) || nameProblem("clip set", to, names)) return model;
    return setSetting("clipSets", withRenamedKey(model.settings.clipSets, from, to))(model);
  };
}

/** Fills cells of one set. An empty replacement, or the clip itself, clears its cell. */
export function setReplacements(set: string, cells: Iterable<readonly [clip: string, replacement: string]>): Edit {
  return (model) => {
    const filled = [...cells].reduce(
      (all, [clip, replacement]) => withKey(all, clip, ["", clip].includes(replacement) ? undefined : replacement),
      asObject(getKey(model.settings.clipSets, set)),
    );
    return setEntry("clipSets", set, filled)(model);
  };
}

function updateSets(change: (cells: JsonObject) => JsonObject): Edit {
  return (model) => {
    if (!isObject(model.settings.clipSets)) return model;
    const sets = Object.entries(model.settings.clipSets);
    const changed = sets.map(([name, cells]) => [name, isObject(cells) ? change(cells) : cells]);
    return setSetting("clipSets", Object.fromEntries(changed))(model);
  };
}

/** Gives a clip's replacements to its new id. With `keepsFormer`, the former id has them too. */
export function renameReplacedClip(from: string, to: string, keepsFormer: boolean): Edit {
  return updateSets((cells) => {
    if (!Object.hasOwn(cells, from)) return cells;
    return keepsFormer ? withKey(cells, to, cells[from]) : withRenamedKey(withKey(cells, to, undefined), from, to);
  });
}

/** Clears every cell that replaces one of these clips, or plays one. */
export function removeFromClipSets(ids: readonly string[]): Edit {
  const gone = new Set<unknown>(ids);
  return updateSets((cells) =>
    Object.fromEntries(Object.entries(cells).filter((cell) => !cell.some((id) => gone.has(id)))),
  );
}
