import type { Rig } from "@animgraph/runtime";
import { guessGrounding } from "@animgraph/runtime/fit";
import { animationIn, fileOf } from "../clips/clip-data.ts";
import { animationTitle, nameClips, type RigFile } from "../clips/clip-names.ts";
import { findStrayFirstFrame } from "../clips/first-frame.ts";
import { setClipKey } from "../document/edits/clips/clip-settings.ts";
import { trimClip } from "../document/edits/clips/clip-trim.ts";
import { clipIds } from "../document/edits/clips/clips.ts";
import { setEntry } from "../document/edits/settings.ts";
import { asObject, getKey, type JsonObject } from "../document/json.ts";
import { applyEdits, type Edit } from "../document/model.ts";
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
    const entries = nameClips(files, taken).map(({ id, path, animation }) =>
      setEntry("clips", id, { file: path, ...(animation !== id && { animation }) }),
    );
    const fits = character && files.flatMap((file) => [fitClipFile(file.path, file.rig, character), groundClips(file)]);
    return applyEdits(model, [...entries, ...(fits ?? []), ...files.map(trimFirstFrames)]);
  };
}

/** Names those of the character's own animations whose names say nothing after its file, and trims stray first frames. */
export function nameOwnClips({ path, rig }: RigFile): Edit {
  return (model) => {
    const animations = movingAnimations(rig).filter(({ name }) => animationTitle(name) === undefined);
    const taken = [...clipIds(model), ...rig.animations.map(({ name }) => name)];
    const named = nameClips([{ path, rig: { ...rig, animations } }], taken);
    const entries = named.map(({ id, animation }) => setEntry("clips", id, { animation }));
    return applyEdits(model, [...entries, trimFirstFrames({ path: "", rig })]);
  };
}

/** The clips of a file whose animations start with a stray frame. An empty path means the character's own. */
export function strayFirstFrames(settings: JsonObject, { path, rig }: RigFile) {
  const stored = Object.entries(asObject(settings.clips)).filter(([, clip]) => fileOf(asObject(clip)) === path);
  return rig.animations.flatMap((animation) => {
    const stray = findStrayFirstFrame(rig, animation);
    if (!stray) return [];
    const clips = stored.filter(([id, clip]) => animationIn(rig, getKey(clip, "animation") ?? id) === animation);
    const isImplicit = clips.length === 0 && path === "" && getKey(settings.clips, animation.name) === undefined;
    const found = isImplicit ? [[animation.name, undefined] as const] : clips;
    return found.map(([id, clip]) => ({ id, trim: getKey(clip, "trim"), duration: animation.duration, ...stray }));
  });
}

/** The frame stays in the file, where a T-pose shows how the skeleton stands. */
function trimFirstFrames(file: RigFile): Edit {
  return (model) => {
    const untrimmed = strayFirstFrames(model.settings, file).filter(({ trim }) => trim === undefined);
    const trims = untrimmed.map(({ id, start, duration }) =>
      trimClip(id, { start, end: duration }, { duration, leadIn: 0 }),
    );
    return applyEdits(model, trims);
  };
}

/** Guesses the grounding of a file's retargeted clips. */
function groundClips({ path, rig }: RigFile): Edit {
  return (model) =>
    clipsOfFile(model.settings, path)
      .filter(([, clip]) => getKey(clip, "skeleton") !== undefined && getKey(clip, "grounding") === undefined)
      .reduce((result, [id]) => setClipKey(id, "grounding", guessGrounding(rig, id))(result), model);
}
