import type { Rig } from "@animgraph/runtime";
import { guessGrounding } from "@animgraph/runtime/fit";
import { setClipKey } from "../document/edits/clips/clip-settings.ts";
import { clipIds } from "../document/edits/clips/clips.ts";
import { setEntry } from "../document/edits/settings.ts";
import { getKey } from "../document/json.ts";
import type { Edit } from "../document/model.ts";
import { animationTitle, nameClips, type RigFile } from "../clips/clip-names.ts";
import { clipsOfFile, fitClipFile } from "./fit-clips.ts";

/** A Mixamo body comes with its rest pose as an animation of two frames. */
const LONGEST_POSE_SECONDS = 0.1;

export function hasClips(rig: Rig): boolean {
  return rig.animations.some(({ tracks }) => tracks.length > 0);
}

export function movingAnimations(rig: Rig): Rig["animations"] {
  return rig.animations.filter(({ tracks, duration }) => tracks.length > 0 && duration > LONGEST_POSE_SECONDS);
}

/** Gives each animation of the files a clip that fits the character. Without a character, none is fitted. */
export function addClipFiles(files: readonly RigFile[], character: Rig | undefined): Edit {
  return (model) => {
    const taken = [...clipIds(model), ...(character?.animations ?? []).map(({ name }) => name)];
    const added = nameClips(files, taken).reduce(
      (result, { id, path, animation }) =>
        setEntry("clips", id, { file: path, ...(animation !== id && { animation }) })(result),
      model,
    );
    if (!character) return added;
    return files.reduce(
      (result, file) => groundClips(file)(fitClipFile(file.path, file.rig, character)(result)),
      added,
    );
  };
}

/** Names those of the character's own animations whose names say nothing after its file. */
export function nameOwnClips({ path, rig }: RigFile): Edit {
  return (model) => {
    const animations = movingAnimations(rig).filter(({ name }) => animationTitle(name) === undefined);
    const taken = [...clipIds(model), ...rig.animations.map(({ name }) => name)];
    return nameClips([{ path, rig: { ...rig, animations } }], taken).reduce(
      (result, { id, animation }) => setEntry("clips", id, { animation })(result),
      model,
    );
  };
}

/** Guesses the grounding of a file's retargeted clips. */
function groundClips({ path, rig }: RigFile): Edit {
  return (model) =>
    clipsOfFile(model.settings, path)
      .filter(([, clip]) => getKey(clip, "skeleton") !== undefined && getKey(clip, "grounding") === undefined)
      .reduce((result, [id]) => setClipKey(id, "grounding", guessGrounding(rig, id))(result), model);
}
