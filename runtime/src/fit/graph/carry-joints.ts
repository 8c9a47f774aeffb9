import { type Change, changeNodeValues, renaming } from "../../format/change-values.ts";
import { FOOT_LOCK, isObject } from "../../format/document.ts";
import { asObject, getKey, type JsonObject, withInnerKey, withKey } from "../../format/json.ts";
import type { Catalog } from "../../format/node-type.ts";
import { morphKeys } from "../../graph/poses/joint-names.ts";
import type { Rig } from "../../rig/rig.ts";
import { indicesByName, lineage } from "../body/hierarchy.ts";
import { readBody } from "../body/read-body.ts";
import type { MirrorPair } from "../body/sides.ts";
import { matchJoints } from "../guess/match-joints.ts";
import { guessMirrorPairs } from "../guess/mirror.ts";
import { guessSettings } from "../guess/settings.ts";

function changeNodes(node: unknown, catalog: Catalog, change: Change): unknown {
  const [type, children] = [catalog.get(getKey(node, "type") as string), getKey(node, "nodes")];
  const changed = type ? changeNodeValues(node, type.attributes, change) : node;
  if (!isObject(children)) return changed;
  const nodes = Object.entries(children).map(([name, child]) => [name, changeNodes(child, catalog, change)]);
  return { ...asObject(changed), nodes: Object.fromEntries(nodes) };
}

/**
 * Rewrites masks, root motion, mirror pairs and the joints that nodes and the Foot Lock name, for another character. `lost` lists the
 * joints and morph targets that the graph used, and that the new one has no match for.
 */
export function carryJoints(
  document: JsonObject,
  former: Rig,
  next: Rig,
  catalog: Catalog,
): { document: JsonObject; lost: string[] } {
  const match = matchJoints(next, former);
  const successors = new Map([...match].reverse().map(([joint, was]) => [was, joint]));
  const formerJoints = indicesByName(former);
  const lost = new Set<string>();

  const follow = (name: string) => {
    if (formerJoints.has(name) && !successors.has(name)) lost.add(name);
    return successors.get(name) ?? name;
  };

  const { spine, neck } = readBody(former);
  /** Bodies divide their trunks differently, so a joint of the spine or neck always has a stand-in. */
  const standIn = (name: string, orAbove = false) => {
    const joint = formerJoints.get(name) ?? -1;
    const line = orAbove || [...spine, ...neck].includes(joint) ? lineage(former, joint) : [];
    return line.map((each) => former.joints[each]!.name).findLast((each) => successors.has(each)) ?? name;
  };

  const [formerMorphs, nextMorphs] = [morphKeys(former), morphKeys(next)];
  const carryMask = (mask: unknown) => {
    // A mask that names other joints was not made for the former character.
    if (!isObject(mask) || !Object.keys(mask).every((name) => formerJoints.has(name) || formerMorphs.has(name)))
      return mask;
    for (const name of Object.keys(mask)) follow(standIn(name));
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
  const change: Change = (field, value) => {
    if (field.kind === "mask") return carryMask(value);
    const followJoint = (name: string) => follow(standIn(name, field.kind === "reference" && field.orAbove));
    return renaming("morph", noteMorph)(field, renaming("joint", followJoint)(field, value));
  };

  const { masks, rootMotion, footLock, mirror, root } = document;
  const kept = Object.entries(asObject(getKey(mirror, "joints"))).flatMap((pair): MirrorPair[] => {
    const names = pair.map((name) => (typeof name === "string" ? name : ""));
    const [one, other] = names.every((name) => formerJoints.has(name))
      ? names.map((name) => successors.get(name))
      : names;
    return one !== undefined && other !== undefined ? [[one, other]] : [];
  });
  const pairs = getKey(mirror, "joints") === undefined ? [] : [...kept, ...guessMirrorPairs(next, kept)];
  const carriedMasks = Object.entries(asObject(masks)).map(([name, mask]) => [name, carryMask(mask)]);
  const changes = {
    masks: isObject(masks) ? Object.fromEntries(carriedMasks) : masks,
    rootMotion: carryRootMotion(rootMotion, former, next, successors),
    footLock: getKey(changeNodes({ type: FOOT_LOCK, attributes: footLock }, catalog, change), "attributes"),
    root: changeNodes(root, catalog, change),
  };
  const mirrored = withInnerKey(document, "mirror", "joints", pairs.length > 0 ? Object.fromEntries(pairs) : undefined);
  const carried = Object.entries(changes).reduce((result, [key, value]) => withKey(result, key, value), mirrored);
  return { document: carried, lost: [...lost] };
}

/** A joint that was the obvious one gives way to the new character's obvious one. The axes that the user chose stay. */
function carryRootMotion(stored: unknown, former: Rig, next: Rig, successors: ReadonlyMap<string, string>): unknown {
  const joint = getKey(stored, "joint");
  if (typeof joint !== "string" || !indicesByName(former).has(joint)) return stored;
  const [was, guess] = [guessSettings(former).rootMotion, guessSettings(next).rootMotion];
  const successor = successors.get(joint);
  const wasObvious = joint === was?.joint || joint === former.joints[readBody(former).root ?? -1]?.name;
  if (successor !== undefined && !(wasObvious && guess)) return withKey(stored, "joint", successor);
  if (!guess) return undefined;
  const yaw = getKey(stored, "yaw");
  return withKey(withKey(stored, "joint", guess.joint), "yaw", yaw === was?.yaw ? guess.yaw : yaw);
}
