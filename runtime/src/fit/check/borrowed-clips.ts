import { readFields } from "../../format/check/read-field.ts";
import { documentFields, type Settings } from "../../format/document-fields.ts";
import { asObject } from "../../format/json.ts";
import { Report } from "../../format/report.ts";
import { composeNames } from "../../format/spelling.ts";
import { byPath } from "../../format/by-path.ts";
import { type Clip, ClipLibrary } from "../../graph/clips/clip-library.ts";
import { Skeletons } from "../../graph/clips/skeletons.ts";
import { uprightRotation } from "../../rig/correction.ts";
import type { Rig } from "../../rig/rig.ts";
import { indicesByName } from "../body/hierarchy.ts";

/** The settings that decide a fit. A mistake gives way to the default, since compiling reports it. */
export function fitSettings(document: unknown): Settings {
  const { scale, up, facing, clips, skeletons } = asObject(document);
  const composed = composeNames({ scale, up, facing, clips, skeletons }, () => {});
  return readFields(documentFields, composed, [], new Report(), "A graph");
}

/** The whole poses that come from another file or through a skeleton, resolved as compiling does it. */
export function borrowedClips(character: Rig, settings: Settings, files: Readonly<Record<string, Rig>>): Clip[] {
  const [indices, report] = [indicesByName(character), new Report()];
  const names = { joint: (name: string) => indices.get(name) };
  const skeletons = new Skeletons(settings.skeletons, character, uprightRotation(settings), names, report);
  const shared = { rig: character, markerNumbers: new Map<string, number>() };
  const library = new ClipLibrary(settings, shared, (file) => byPath(files, file), skeletons, report);
  return Object.keys(settings.clips)
    .flatMap((id) => library.find(id, []) ?? [])
    .filter(({ source, reference }) => !reference && source.fit?.sources.some((joint) => joint >= 0))
    .filter(({ source }) => source.animation.tracks.some(({ channel }) => channel !== "morph"));
}
