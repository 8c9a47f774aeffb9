import type { Rig } from "@animgraph/runtime";
import { OTHER_MORPHS } from "@animgraph/runtime/authoring";
import { addRagdoll } from "../../character/add-ragdoll.ts";
import { fillSettings } from "../../character/guess-settings.ts";
import { fileOf, storedClip } from "../../clips/clip-data.ts";
import { setCharacter, setEntry } from "../../document/edits/settings.ts";
import { asObject, isObject, type JsonObject, withKey } from "../../document/json.ts";
import { applyEdits, type Edit, type Model } from "../../document/model.ts";
import { typeOf } from "../../document/nodes/node-data.ts";
import { type Change, renaming } from "../../document/nodes/references.ts";
import { withNodes } from "../../document/nodes/update-nodes.ts";
import { withChangedValues } from "../../document/references/node-references.ts";
import type { Candidate } from "./clip-rows.ts";

export interface Assignment {
  /** By clip id. Undefined takes its animation away. */
  readonly clips: ReadonlyMap<string, Candidate | undefined>;
  /** By the name in the graph, the character's joint. Undefined takes the name out of masks. */
  readonly joints: ReadonlyMap<string, string | undefined>;
}

/** The clip keeps its events and other settings, and fits the character as that animation's other clips do. */
function assigned({ settings }: Model, id: string, candidate: Candidate | undefined): JsonObject {
  const ofFile = Object.entries(asObject(settings.clips))
    .map(([other, clip]): JsonObject => ({ animation: other, ...asObject(clip) }))
    .filter((clip) => candidate?.file && fileOf(clip) === candidate.file);
  const twin = ofFile.find(({ animation }) => animation === candidate?.animation);
  const keys = {
    file: candidate?.file || undefined,
    animation: candidate?.animation,
    skeleton: (twin ?? ofFile[0])?.skeleton,
    grounding: twin?.grounding,
    trim: twin?.trim,
  };
  return Object.entries(keys).reduce((clip, [key, value]) => withKey(clip, key, value), storedClip(settings, id));
}

function followingJoints(joints: Assignment["joints"]): Change {
  const follow = renaming("joint", (name) => joints.get(name) ?? name);
  return (field, value) => {
    if (field.kind !== "mask" || !isObject(value)) return follow(field, value);
    const entries = Object.entries(value).flatMap(([name, weight]) => {
      const joint = joints.has(name) ? joints.get(name) : name;
      return joint === undefined ? [] : [[joint, weight] as const];
    });
    // An empty mask means every joint. The old one is left for the Problems list to point at.
    return entries.some(([name]) => name !== OTHER_MORPHS) ? Object.fromEntries(entries) : value;
  };
}

export function applyAssignment({ clips, joints }: Assignment): Edit {
  return (model) => {
    const change = followingJoints(joints);
    const nodes = [...model.nodes.values()].map((node) => withChangedValues(node, change));
    const entries = [...clips].map(([id, candidate]) => setEntry("clips", id, assigned(model, id, candidate)));
    return applyEdits(withNodes(model, nodes), entries);
  };
}

/** Names the character, and guesses what O3DE keeps with its actor: root motion, mirror pairs, how it stands, and its ragdoll. */
export function settleOn(path: string, character: Rig): Edit {
  return (model) => {
    const isActivated = [...model.nodes.values()].some((node) => typeOf(node) === "activate-ragdoll-joints");
    const lacksRagdoll = isActivated && model.settings.ragdoll === undefined && character.joints.length > 0;
    return applyEdits(model, [
      setCharacter(path),
      fillSettings(character),
      ...(lacksRagdoll ? [addRagdoll(character)] : []),
    ]);
  };
}
