import { documentFields } from "@animgraph/runtime/authoring";
import { asObject, getKey, withKey, withRenamedKey } from "../../json.ts";
import { applyEdits, type Edit, type Model } from "../../model.ts";
import { freeName, nameProblem } from "../../names.ts";
import { replaceReferences } from "../../nodes/references.ts";
import { replaceEverywhere } from "../../references/node-references.ts";
import { setEntry, withSettings } from "../settings.ts";
import { removeFromClipSets, renameReplacedClip } from "./clip-sets.ts";
import { moveCutOff } from "./cut-off.ts";

export function clipIds(model: Model): string[] {
  return Object.keys(asObject(model.settings.clips)).sort();
}

/** `animations` are the character's: an entry with one's name would take over the nodes that play it. */
export function clipNameProblem(model: Model, id: string, name: string, animations: readonly string[]) {
  const { file, animation: played = id } = asObject(getKey(model.settings.clips, id));
  const own = file ? undefined : played;
  return nameProblem("clip", name, [...clipIds(model), ...animations.filter((animation) => animation !== own)]);
}

/** The id that a new entry for an animation gets: the animation's own name, if that is free. */
export function newClipId(model: Model, animation: string, reserved: readonly string[] = []): string {
  return freeName(animation, [...clipIds(model), ...reserved]);
}

/** A clip from a file fits the character as the other clips of that file do. */
export function addClip(id: string, animation: string, file = ""): Edit {
  return (model) => {
    if (file === "") return setEntry("clips", id, { animation })(model);
    const sibling = Object.values(asObject(model.settings.clips)).find((clip) => getKey(clip, "file") === file);
    return setEntry("clips", id, withKey({ file, animation }, "skeleton", getKey(sibling, "skeleton")))(model);
  };
}

/**
 * Nodes that play them keep the names, and are listed in Problems. Clip sets lose them. The character's own animations
 * only lose their settings.
 */
export function removeClips(ids: readonly string[]): Edit {
  return (model) => {
    const gone = ids.filter((id) => {
      const { file, animation = id } = asObject(getKey(model.settings.clips, id));
      return Boolean(file) || animation !== id;
    });
    const removals = ids.flatMap((id) => [setEntry("clips", id, undefined), moveCutOff(id, undefined)]);
    return applyEdits(model, [...removals, removeFromClipSets(gone)]);
  };
}

/**
 * An animation that had no entry gets one.
 *
 * @param isReferenced Whether a referenced graph plays it. That goes on using the former id, so clip sets keep both.
 */
export function renameClip(from: string, to: string, isReferenced = false): Edit {
  return (model) => {
    const clip = getKey(model.settings.clips, from);
    if (from === to || nameProblem("clip", to, clipIds(model))) return model;
    const follow = (name: string) => (name === from ? to : name);
    // The id was standing in for the animation's name.
    const pinned = withKey(clip, "animation", getKey(clip, "animation") ?? from);
    const clips = withRenamedKey(withKey(model.settings.clips, from, pinned), from, to);
    const settings = replaceReferences(documentFields, { ...model.settings, clips }, "clip", follow);
    const followers = [moveCutOff(from, to), renameReplacedClip(from, to, isReferenced)];
    return replaceEverywhere(applyEdits(withSettings(model, settings), followers), "clip", from, to);
  };
}
