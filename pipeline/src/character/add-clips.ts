import type { Rig } from "@animgraph/runtime";
import { guessGrounding } from "@animgraph/runtime/fit";
import { animationTitle, nameClips, type RigFile } from "../clips/clip-names.ts";
import { setClipKey } from "../document/edits/clips/clip-settings.ts";
import { clipIds } from "../document/edits/clips/clips.ts";
import { setEntry } from "../document/edits/settings.ts";
import { getKey } from "../document/json.ts";
import { applyEdits, type Edit, type Model } from "../document/model.ts";
import { clipsOfFile, fitClipFile } from "./fit-clips.ts";

/** A Mixamo body comes with its rest pose as an animation of two frames. */
const LONGEST_POSE_SECONDS = 0.1;

export function hasClips(rig: Rig): boolean {
  return rig.animations.some(({ tracks }) => tracks.length > 0);
}

export function movingAnimations(rig: Rig): Rig["animations"] {
  return rig.animations.filter(({ tracks, duration }) => tracks.length > 0 && duration > LONGEST_POSE_SECONDS);
}

/** A file without the animations that clips play from it already. */
function lessAdded({ path, rig }: RigFile, { settings }: Model): RigFile {
  const added = new Set(clipsOfFile(settings, path).map(([id, clip]) => getKey(clip, "animation") ?? id));
  return {
    path,
    rig: { ...rig, animations: rig.animations.filter(({ name }, at) => !added.has(name) && !added.has(at)) },
  };
}

/** Gives each new animation of the files a clip that fits the character. Without a character, none is fitted. */
export function addClipFiles(files: readonly RigFile[], character: Rig | undefined): Edit {
  return (model) => {
    const taken = [...clipIds(model), ...(character?.animations ?? []).map(({ name }) => name)];
    const entries = nameClips(
      files.map((file) => lessAdded(file, model)),
      taken,
    ).map(({ id, path, animation }) => setEntry("clips", id, { file: path, ...(animation !== id && { animation }) }));
    const fits = character && files.flatMap((file) => [fitClipFile(file.path, file.rig, character), groundClips(file)]);
    return applyEdits(model, [...entries, ...(fits ?? [])]);
  };
}

/** Names those of the character's own animations whose names say nothing after its file. */
export function nameOwnClips({ path, rig }: RigFile): Edit {
  return (model) => {
    const animations = movingAnimations(rig).filter(({ name }) => animationTitle(name) === undefined);
    const taken = [...clipIds(model), ...rig.animations.map(({ name }) => name)];
    const named = nameClips([{ path, rig: { ...rig, animations } }], taken);
    return named.reduce((result, { id, animation }) => setEntry("clips", id, { animation })(result), model);
  };
}

/** Guesses the grounding of a file's retargeted clips. */
function groundClips({ path, rig }: RigFile): Edit {
  return (model) =>
    clipsOfFile(model.settings, path)
      .filter(([, clip]) => getKey(clip, "skeleton") !== undefined && getKey(clip, "grounding") === undefined)
      .reduce((result, [id]) => setClipKey(id, "grounding", guessGrounding(rig, id))(result), model);
}
