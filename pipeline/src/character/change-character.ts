import type { Animation, Rig } from "@animgraph/runtime";
import { catalog, compileTolerant } from "@animgraph/runtime/authoring";
import {
  carryClips,
  carryJoints,
  carryRagdoll,
  guessSettings,
  isSameSkeleton,
  type PlacedRig,
  refitClipFiles,
  scaleVelocities,
  strideRatio,
} from "@animgraph/runtime/fit";
import { unlistedAnimations } from "../clips/clip-groups.ts";
import { animationTitle, type RigFile } from "../clips/clip-names.ts";
import { toDocument, toPlayableDocument } from "../document/convert.ts";
import { setCharacter, setEntry, setSetting, withSettings } from "../document/edits/settings.ts";
import { asObject, getKey, type JsonObject, withKey } from "../document/json.ts";
import { applyEdits, customNodesOf, type Edit, type Model } from "../document/model.ts";
import { jointNames } from "../document/morph-keys.ts";
import { typeOf } from "../document/nodes/node-data.ts";
import { withPlayableDocument } from "../document/nodes/update-nodes.ts";
import { usesIn } from "../document/references/uses.ts";
import { clipFilePaths, namedCharacter, storedScale, storedStance } from "../document/stored-settings.ts";
import { fileKey } from "../files/paths.ts";
import { MANNEQUIN_FILE } from "../project/project-files.ts";
import { movingAnimations, nameOwnClips } from "./add-clips.ts";
import { fillSettings } from "./guess-settings.ts";
import { isSameCharacter } from "./re-export.ts";

export interface CharacterChange {
  /** Undefined while the graph's character is missing. */
  readonly former: RigFile | undefined;
  readonly next: RigFile;
  /** The rig of a clip file that the document names, if it is at hand. */
  readonly rigAt: (path: string) => Rig | undefined;
}

export interface Changed {
  readonly model: Model;
  /** The former character's joints and morph targets that the graph used, and the new one has no match for. */
  readonly lost: readonly string[];
  /** The clips that now play another recording, the new character's own. */
  readonly replaced: readonly string[];
  /** The former character's animations that the graph had no use for, and no longer has. */
  readonly leftBehind: readonly string[];
}

type PlacedFile = RigFile & PlacedRig;

function placed(file: RigFile, settings: JsonObject): PlacedFile {
  return { ...file, stance: storedStance(settings), scale: storedScale(settings) };
}

export function refersToGraphs(model: Model): boolean {
  return [...model.nodes.values()].some((node) => typeOf(node) === "reference");
}

function withCarriedJoints(model: Model, former: Rig, next: Rig): Pick<Changed, "model" | "lost"> {
  const types = new Map([...catalog, ...customNodesOf(model).map((node) => [node.type, node] as const)]);
  const { document, lost } = carryJoints({ ...toPlayableDocument(model) }, former, next, types);
  return { model: withPlayableDocument(model, document), lost };
}

/** The new character's own version of an animation. `mixamo.com` in two files is not the same one. */
function counterpartIn({ animations }: Rig, { name }: Animation): Animation | undefined {
  const title = animationTitle(name);
  if (title === undefined) return undefined;
  return animations.find((own) => own.name === name) ?? animations.find((own) => animationTitle(own.name) === title);
}

/** The former character's animations that no node or clip plays, and the new one lacks. The built-in one's do not count. */
function spareAnimations(model: Model, { former, next }: CharacterChange, used: readonly { name: string }[]): string[] {
  if (!former || fileKey(former.path) === MANNEQUIN_FILE) return [];
  const unlisted = new Set(unlistedAnimations(model.settings, former.rig));
  return movingAnimations(former.rig)
    .filter(
      (each) => unlisted.has(each) && !used.some(({ name }) => name === each.name) && !counterpartIn(next.rig, each),
    )
    .map(({ name }) => name);
}

/** Clips that came from the new character's file are now its own. */
function adoptClipsOf({ path }: RigFile): Edit {
  return (model) =>
    Object.entries(asObject(model.settings.clips)).reduce((result, [id, clip]) => {
      const file = getKey(clip, "file");
      if (typeof file !== "string" || fileKey(file) !== fileKey(path)) return result;
      const own = withKey(withKey(clip, "file", undefined), "skeleton", undefined);
      return setEntry("clips", id, Object.keys(own).length > 0 ? own : undefined)(result);
    }, model);
}

function refit(former: PlacedFile | undefined, { next, rigAt }: CharacterChange): Edit {
  const fileAt = (path: string) => {
    const rig = rigAt(path);
    return path === former?.path ? former : rig && { rig };
  };
  return (model) => withSettings(model, refitClipFiles(model.settings, next.rig, fileAt));
}

function moveRagdoll(next: Rig, earlierExport: Rig | undefined): Edit {
  return (model) => withSettings(model, carryRagdoll(model.settings, next, earlierExport));
}

/** Whether a change gave the ragdoll other shapes, and did not only rename its joints. */
export function refitsRagdoll(before: Model, after: Model): boolean {
  const radii = ({ settings }: Model) =>
    Object.values(asObject(getKey(settings.ragdoll, "bodies"))).map((body) => getKey(body, "radius"));
  return JSON.stringify(radii(before)) !== JSON.stringify(radii(after));
}

/** Puts another character under a graph, so that the graph plays on it as it did on the former. */
export function changeCharacter(model: Model, change: CharacterChange): Changed {
  const { former, next } = change;
  const settle = [setCharacter(next.path), fillSettings(next.rig)];
  if (!former)
    return {
      // It may be the character that was missing, so a ragdoll whose joints it has stays.
      model: applyEdits(model, [
        ...settle,
        refit(undefined, change),
        nameOwnClips(next),
        moveRagdoll(next.rig, next.rig),
      ]),
      lost: [],
      replaced: [],
      leftBehind: [],
    };

  // A graph that names no character only borrowed the former, so its settings are not that one's.
  const wasNamed = namedCharacter(model.settings) !== undefined;
  const was = placed(former, wasNamed ? model.settings : guessSettings(former.rig));
  const forget = wasNamed ? ["scale", "up", "facing"].map((key) => setSetting(key, undefined)) : [];
  const joints = withCarriedJoints(model, former.rig, next.rig);
  const settled = applyEdits(joints.model, [...forget, ...settle]);
  const is = placed(next, settled.settings);
  // A referenced graph may play any of the character's animations.
  const used = refersToGraphs(model) ? former.rig.animations : usesIn(model, "clip");
  const spare = wasNamed ? spareAnimations(model, change, used) : [];
  // The former file serves as a library if the new body has no clips, has its skeleton, or only swaps roles with it.
  const isSwap = clipFilePaths(model.settings).some((path) => fileKey(path) === fileKey(next.path));
  const takesSpare = isSwap || movingAnimations(next.rig).length === 0 || isSameSkeleton(next.rig, former.rig);
  const { document, replaced } = carryClips(settled.settings, {
    former: was,
    next: is,
    undeclared: [...used.map(({ name }) => name), ...(takesSpare ? spare : [])],
    counterpart: (animation) => counterpartIn(next.rig, animation),
  });
  const growth = wasNamed ? (strideRatio(next.rig, former.rig) * is.scale) / was.scale : 1;
  const carried = withSettings(settled, scaleVelocities(document, growth));
  // A ragdoll is in metres, so it no longer fits once the character has another size.
  const earlierExport = Math.abs(growth - 1) < 0.01 && isSameCharacter(former.rig, next.rig) ? former.rig : undefined;
  const rest = [adoptClipsOf(next), refit(was, change), nameOwnClips(next), moveRagdoll(next.rig, earlierExport)];
  return { model: applyEdits(carried, rest), lost: joints.lost, replaced, leftBehind: takesSpare ? [] : spare };
}

function missesJoints(model: Model, former: Rig, next: Rig): boolean {
  const kept = jointNames(next);
  if (former.joints.every(({ name }) => kept.has(name))) return false;
  // The former may be a namesake from another project, and the graph made for this one all along.
  const { graph, diagnostics } = compileTolerant(toDocument(model), next);
  graph.dispose();
  return diagnostics.some(({ code }) => code === "unknown-joint");
}

/** Follows a character that was exported again with joints renamed or removed. Undefined if the graph misses none. */
export function followExport(model: Model, change: CharacterChange): Changed | undefined {
  const { former, next } = change;
  if (!former) return undefined;
  const moved = moveRagdoll(next.rig, former.rig)(model);
  const changed = { model: moved, lost: [], replaced: [], leftBehind: [] };
  if (!missesJoints(moved, former.rig, next.rig)) return moved === model ? undefined : changed;
  const joints = withCarriedJoints(moved, former.rig, next.rig);
  return { ...changed, model: refit(undefined, change)(joints.model), lost: joints.lost };
}
