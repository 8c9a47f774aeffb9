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

interface ClipSource extends RigFile {
  /** The export that this one replaces. Those of its animations that have no clip were not wanted. */
  readonly former?: Rig;
}

/** A file without the animations that clips play from it already. */
function lessAdded({ path, rig, former }: ClipSource, { settings }: Model): RigFile {
  const played = clipsOfFile(settings, path).map(([id, clip]) => getKey(clip, "animation") ?? id);
  const added = new Set([...played, ...(former?.animations ?? []).map(({ name }) => name)]);
  return {
    path,
    rig: { ...rig, animations: rig.animations.filter(({ name }, at) => !added.has(name) && !added.has(at)) },
  };
}

/** Gives each new animation of the files a clip that fits the character. Without a character, none is fitted. */
export function addClipFiles(files: readonly ClipSource[], character: Rig | undefined): Edit {
  return (model) => {
    const taken = [...clipIds(model), ...(character?.animations ?? []).map(({ name }) => name)];
    const fresh = files.map((file) => lessAdded(file, model));
    const entries = nameClips(fresh, taken).map(({ id, path, animation }) =>
      setEntry("clips", id, { file: path, ...(animation !== id && { animation }) }),
    );
    // What the user chose for earlier clips stays, a removed trim or grounding included.
    const isNew = (id: string) => getKey(model.settings.clips, id) === undefined;
    const fits = character
      ? files.flatMap((file) => [fitClipFile(file.path, file.rig, character), groundClips(file, isNew)])
      : [];
    return applyEdits(model, [...entries, ...fits, ...files.map((file) => trimFirstFrames(file, isNew))]);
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
function trimFirstFrames(file: RigFile, isNew = (_id: string) => true): Edit {
  return (model) => {
    const untrimmed = strayFirstFrames(model.settings, file).filter(({ id, trim }) => trim === undefined && isNew(id));
    const trims = untrimmed.map(({ id, start, duration }) =>
      trimClip(id, { start, end: duration }, { duration, leadIn: 0 }),
    );
    return applyEdits(model, trims);
  };
}

/** Guesses the grounding of a file's retargeted clips. */
function groundClips({ path, rig }: RigFile, isNew: (id: string) => boolean): Edit {
  return (model) =>
    clipsOfFile(model.settings, path)
      .filter(([id, clip]) => getKey(clip, "skeleton") !== undefined && isNew(id))
      .reduce((result, [id]) => setClipKey(id, "grounding", guessGrounding(rig, id))(result), model);
}
