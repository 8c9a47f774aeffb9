import type { Rig } from "@animgraph/runtime";
import { guessSettings, type MirrorPair, matchJoints, readBody } from "@animgraph/runtime/fit";
import { pairsOf, setPairs } from "../document/edits/mirror-pairs.ts";
import { setSetting } from "../document/edits/settings.ts";
import { asObject, getKey, isObject, withKey } from "../document/json.ts";
import { applyEdits, type Model } from "../document/model.ts";
import { jointNames, morphKeys } from "../document/morph-keys.ts";
import { type Change, renaming } from "../document/nodes/references.ts";
import { withNodes } from "../document/nodes/update-nodes.ts";
import { withChangedValues } from "../document/references/node-references.ts";

export interface Carried {
  readonly model: Model;
  /** The former character's joints and morph targets that the graph used, and the new one has no match for. */
  readonly lost: readonly string[];
}

/** Rewrites masks, root motion, mirror pairs and the joints that nodes name, for another character. */
export function carryJoints(model: Model, former: Rig, next: Rig): Carried {
  const match = matchJoints(next, former);
  const successors = new Map([...match].reverse().map(([joint, was]) => [was, joint]));
  const formerJoints = jointNames(former);
  const lost = new Set<string>();

  const follow = (name: string) => {
    if (formerJoints.has(name) && !successors.has(name)) lost.add(name);
    return successors.get(name) ?? name;
  };

  const [formerMorphs, nextMorphs] = [morphKeys(former), morphKeys(next)];
  const carryMask = (mask: unknown) => {
    // A mask that names other joints was not made for the former character.
    if (!isObject(mask) || !Object.keys(mask).every((name) => formerJoints.has(name) || formerMorphs.has(name)))
      return mask;
    for (const name of Object.keys(mask)) follow(name);
    const ofMorphs = Object.entries(mask).filter(([name]) => formerMorphs.has(name));
    for (const [name] of ofMorphs) if (!nextMorphs.has(name)) lost.add(name);
    const weights: unknown[] = [];
    for (const { name, parent } of next.joints) {
      const was = match.get(name);
      weights.push(was === undefined ? weights[parent] : getKey(mask, was));
    }
    const entries = next.joints.flatMap(({ name }, joint) =>
      weights[joint] === undefined ? [] : [[name, weights[joint]]],
    );
    // An empty mask means every joint. The old one is left for the Problems list to point at.
    return entries.length > 0
      ? Object.fromEntries([...entries, ...ofMorphs.filter(([name]) => nextMorphs.has(name))])
      : mask;
  };

  const morphs = new Set(next.morphs.map(({ name }) => name));
  const noteMorph = (name: string) => {
    if (!morphs.has(name)) lost.add(name);
    return name;
  };
  const change: Change = (field, value) =>
    field.kind === "mask"
      ? carryMask(value)
      : renaming("morph", noteMorph)(field, renaming("joint", follow)(field, value));

  const { masks, rootMotion } = model.settings;
  const pairs = pairsOf(model.settings, "joints").flatMap((pair): MirrorPair[] => {
    if (!pair.every((name) => formerJoints.has(name))) return [pair];
    const [one, other] = pair.map((name) => successors.get(name));
    return one !== undefined && other !== undefined ? [[one, other]] : [];
  });
  const carriedMasks = Object.entries(asObject(masks)).map(([name, mask]) => [name, carryMask(mask)]);
  const edits = [
    setSetting("masks", isObject(masks) ? Object.fromEntries(carriedMasks) : masks),
    setSetting("rootMotion", carryRootMotion(rootMotion, former, next, successors)),
    setPairs("joints", pairs),
  ];
  const nodes = [...model.nodes.values()].map((node) => withChangedValues(node, change));
  return { model: applyEdits(withNodes(model, nodes), edits), lost: [...lost] };
}

/** A joint that was the obvious one gives way to the new character's obvious one. The axes that the user chose stay. */
function carryRootMotion(stored: unknown, former: Rig, next: Rig, successors: ReadonlyMap<string, string>): unknown {
  const joint = getKey(stored, "joint");
  if (typeof joint !== "string" || !jointNames(former).has(joint)) return stored;
  const [was, guess] = [guessSettings(former).rootMotion, guessSettings(next).rootMotion];
  const successor = successors.get(joint);
  const wasObvious = joint === was?.joint || joint === former.joints[readBody(former).root ?? -1]?.name;
  if (successor !== undefined && !(wasObvious && guess)) return withKey(stored, "joint", successor);
  if (!guess) return undefined;
  const yaw = getKey(stored, "yaw");
  return withKey(withKey(stored, "joint", guess.joint), "yaw", yaw === was?.yaw ? guess.yaw : yaw);
}
