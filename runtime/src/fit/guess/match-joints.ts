import type { Rig } from "../../rig/rig.ts";
import { landmarksByName } from "../body/by-name.ts";
import { indicesByName, isBelow, lineage, nameOf } from "../body/hierarchy.ts";
import { labelsOf, plainName } from "../body/joint-labels.ts";
import { fingerNames, type Limbs, limbParts, type Parts, sides } from "../body/parts.ts";
import { readBody } from "../body/read-body.ts";

/** By a character's joint, the joint of the source that drives it. */
export type JointMatch = ReadonlyMap<string, string>;

type Pair = readonly [character: number | undefined, source: number | undefined];

/** Telling namesakes apart costs the square of their number. */
const MOST_NAMESAKES = 16;

/** Pairs the ends of two chains, and spreads the shorter one's other joints along the longer. */
function spread(own: readonly number[], source: readonly number[]): Pair[] {
  const count = Math.min(own.length, source.length);
  const at = (chain: readonly number[], step: number) =>
    chain[Math.round((step * (chain.length - 1)) / Math.max(count - 1, 1))];
  return Array.from({ length: count }, (_, step) => [at(own, step), at(source, step)]);
}

function fingerPairs({ fingers: own }: Limbs, { fingers: source }: Limbs): Pair[] {
  return fingerNames.flatMap((finger) => {
    const standIns = finger === "thumb" ? [] : finger === "mitten" ? [source.middle, source.index] : [source.mitten];
    const chain = [source[finger], ...standIns].find((each) => each?.length) ?? [];
    return (own[finger] ?? []).map((joint, index): Pair => [joint, chain[index]]);
  });
}

function partPairs(own: Parts, source: Parts): Pair[] {
  return [
    ...(["root", "hips", "head"] as const).map((part): Pair => [own[part], source[part]]),
    // A spine of one joint carries the shoulders, so it turns as the source's chest does.
    ...spread(own.spine, own.spine.length === 1 ? source.spine.slice(-1) : source.spine),
    ...spread(own.neck, source.neck),
    ...sides.flatMap((side) => [
      ...limbParts.map((part): Pair => [own[side][part], source[side][part]]),
      ...fingerPairs(own[side], source[side]),
    ]),
  ];
}

function groupsOf(keys: readonly string[]): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const [joint, key] of keys.entries()) {
    if (key !== "" && !groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(joint);
  }
  return groups;
}

const plainNames = (rig: Rig) => rig.joints.map(({ name }) => plainName(name));
const looseNames = (rig: Parameters<typeof labelsOf>[0]) =>
  labelsOf(rig).map(({ side = "", stem }) => stem && `${side} ${stem}`);

/**
 * Whether two rigs are one skeleton in other proportions: each has the other's limbs under the same names and parents.
 * Which of a dog's five leg bones is the shin may be read otherwise in a fox, so their names are the better guide.
 */
function areBuiltAlike(character: Rig, source: Rig): boolean {
  const [own, other] = [readBody(character), readBody(source)];
  const indices = indicesByName(source);
  const namesakeOf = (joint: number) => indices.get(nameOf(character, joint) ?? "") ?? -1;
  const hasNamesake = (joint: number) =>
    plainName(nameOf(character, joint) ?? "") !== "" &&
    namesakeOf(joint) >= 0 &&
    source.joints[namesakeOf(joint)]!.parent === namesakeOf(character.joints[joint]!.parent);
  return (
    own.legs.length > 2 &&
    own.legs.length === other.legs.length &&
    own.legs.every(
      ({ joints }, at) =>
        joints.every(hasNamesake) && joints.some((joint) => other.legs[at]!.joints.includes(namesakeOf(joint))),
    )
  );
}

/** Matches the parts of two bodies, and then other joints by name where they hang from joints that match. */
export function matchJoints(character: Rig, source: Rig): JointMatch {
  const match = new Map<number, number>();
  const parts = areBuiltAlike(character, source) ? [] : partPairs(readBody(character), readBody(source));
  for (const [own, other] of parts) {
    if (own !== undefined && other !== undefined) match.set(own, other);
  }
  const taken = new Set(match.values());
  const anchorOf = (joint: number) => match.get(lineage(character, joint).findLast((each) => match.has(each)) ?? -1);
  const sourceAnchorOf = (joint: number) => lineage(source, joint).findLast((each) => taken.has(each));

  for (const keysOf of [plainNames, looseNames]) {
    const [keys, candidates] = [keysOf(character), groupsOf(keysOf(source))];
    const namesakes = groupsOf(keys);
    for (const [joint, key] of keys.entries()) {
      const [free, rivals = []] = [candidates.get(key)?.filter((each) => !taken.has(each)) ?? [], namesakes.get(key)];
      if (match.has(joint) || free.length === 0 || Math.max(free.length, rivals.length) > MOST_NAMESAKES) continue;
      const anchor = anchorOf(joint);
      const isRepeated = free.length > 1 || rivals.length > 1;
      const fitting = free.filter((each) =>
        isRepeated ? sourceAnchorOf(each) === anchor : anchor === undefined || isBelow(source, each, anchor),
      );
      const hasRival = rivals.some((each) => each !== joint && !match.has(each) && anchorOf(each) === anchor);
      const [found] = fitting;
      if (found === undefined || fitting.length > 1 || hasRival) continue;
      match.set(joint, found);
      taken.add(found);
    }
  }
  const inOrder = [...match].sort(([a], [b]) => a - b);
  return new Map(inOrder.map(([own, other]) => [nameOf(character, own) ?? "", nameOf(source, other) ?? ""]));
}

/** The parts that names alone tell. They must be sorted, which puts `Spine1` after `Spine`. */
function bodyOfNames(joints: readonly { readonly name: string }[]): Parts {
  const labels = labelsOf({ joints });
  const all = (pattern: RegExp) =>
    labels.flatMap(({ letters, side }, at) => (!side && pattern.test(letters) ? at : []));
  return {
    ...landmarksByName(labels),
    root: all(/^root$/)[0],
    hips: all(/^(hips?|pelvis)$/)[0],
    spine: [...all(/^spine$/), ...all(/^(upper)?chest$/)],
    neck: all(/^neck$/),
    legs: [],
  };
}

/** By each name from a skeleton that is not at hand, the character's joint that it seems to mean. */
export function matchNames(character: Rig, names: readonly string[]): Map<string, string> {
  const joints = names.toSorted().map((name) => ({ name }));
  const own = groupsOf(looseNames(character));
  const namesakes = looseNames({ joints }).map((key, at): Pair => [own.get(key)?.[0], at]);
  // Unless the skeletons are named alike, a part counts for more than a name: Mixamo's "Leg" is the shin.
  const isAlike = namesakes.every(([joint]) => joint !== undefined);
  const pairs = isAlike ? namesakes : [...partPairs(readBody(character), bodyOfNames(joints)), ...namesakes];
  const match = new Map<string, string>();
  for (const [joint, at] of pairs) {
    const [name, meant] = [joints[at ?? -1]?.name, nameOf(character, joint)];
    if (name !== undefined && meant !== undefined && !match.has(name)) match.set(name, meant);
  }
  return match;
}

/** The character's joints whose name alone does not tell which is meant, because one of the files repeats it. */
export function ambiguousJoints(character: Rig, source: Rig): string[] {
  const [keys, others] = [looseNames(character), groupsOf(looseNames(source))];
  const [own, isNumbered] = [groupsOf(keys), (name = "") => plainName(name) !== name];
  return character.joints.flatMap(({ name }, joint) => {
    const [key = "", candidates = []] = [keys[joint], others.get(keys[joint] ?? "")];
    const repeatsHere = isNumbered(name) && (own.get(key)?.length ?? 0) > 1;
    const repeatsThere = candidates.some((each) => isNumbered(nameOf(source, each)));
    return candidates.length > 0 && (repeatsHere || repeatsThere) ? name : [];
  });
}
