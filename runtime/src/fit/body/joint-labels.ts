import type { Joint, Rig } from "../../rig/rig.ts";
import { nameWords, type Side, sideOfWord } from "./sides.ts";

/** What a joint's name says, once prefixes, separators and letter case are out of the way. */
export interface JointLabel {
  readonly side: Side | undefined;
  /** Its words and numbers less the side, such as `upperarm` or `spine1`. Empty for a joint with no name. */
  readonly stem: string;
  /** The stem's letters, less words such as `jnt`. */
  readonly letters: string;
  /** Whether it only steers, twists or ends another joint. */
  readonly isHelper: boolean;
  /** Whether it only marks where a bone ends. */
  readonly isEnd: boolean;
}

const PREFIXES = /^(mixamorig|def|bip|valvebiped|j|b|c|cc|base|bn|jnt|\d+)$/;
const HELPERS =
  /^(ik|fk|ctrl|ctl|control|pole|target|roll|twist|mch|org|vb|end|nub|tweak|socket|slot|handslot|sec|adj|share)$/;
/** Words that only say that this is a joint, or one in the middle. */
const FILLERS = /^(jnt|jt|joint|bone|bind|m)$/;
/** A first word that this share of the joints have is the rig's own prefix. */
const PREFIX_SHARE = 0.6;
const FEWEST_WITH_PREFIX = 6;

/** A name as its file has it, without the `#index` that makes it unique. */
export function plainName(name: string): string {
  return name.replace(/#\d+$/, "");
}

function wordsIn(name: string): string[] {
  const local = plainName(name).normalize().split(/[:|]/).at(-1) ?? "";
  const words = nameWords(local);
  const start = words.findIndex((word) => !PREFIXES.test(word));
  // Nothing marks the side's end in `leftfoot`.
  return words.slice(Math.max(start, 0)).flatMap((word) => word.split(/(?<=^left|^right)|(?=left$|right$)/));
}

function withoutSharedPrefix(names: readonly string[][]): readonly string[][] {
  const counts = new Map<string | undefined, number>();
  for (const [first, ...rest] of names) {
    if (rest.some((word) => /\D/.test(word))) counts.set(first, (counts.get(first) ?? 0) + 1);
  }
  const enough = Math.max(FEWEST_WITH_PREFIX, PREFIX_SHARE * names.length);
  const prefix = [...counts].find(([word = "", count]) => count >= enough && !sideOfWord(word))?.[0];
  if (prefix === undefined) return names;
  return withoutSharedPrefix(names.map((words) => (words[0] === prefix && words.length > 1 ? words.slice(1) : words)));
}

export function labelsOf(rig: { readonly joints: readonly Pick<Joint, "name">[] }): JointLabel[] {
  return withoutSharedPrefix(rig.joints.map(({ name }) => wordsIn(name))).map((words) => {
    const sideAt = words.findIndex(sideOfWord);
    const rest = words.filter((_, index) => index !== sideAt);
    return {
      side: sideOfWord(words[sideAt] ?? ""),
      stem: rest.join(""),
      letters: rest
        .filter((word) => !FILLERS.test(word))
        .join("")
        .replaceAll(/\d/g, ""),
      isHelper: words.some((word) => HELPERS.test(word)),
      isEnd: words.some((word) => /^(end|nub)$/.test(word)),
    };
  });
}

const UNNAMED: JointLabel = { side: undefined, stem: "", letters: "", isHelper: false, isEnd: false };

/** A rig's labels, or none if most joints that are named as left and right partners hang from unlike parents. */
export function credibleLabels(rig: Rig): JointLabel[] {
  const labels = labelsOf(rig);
  const parentOf = (joint: number) => labels[rig.joints[joint]!.parent]?.letters;
  const lefts = new Map(labels.flatMap(({ side, stem }, joint) => (side === "left" ? [[stem, joint] as const] : [])));
  const areAlike = labels.flatMap(({ side, stem }, joint) =>
    side === "right" && lefts.has(stem) ? parentOf(joint) === parentOf(lefts.get(stem)!) : [],
  );
  const unlike = areAlike.filter((isAlike) => !isAlike).length;
  return unlike > 2 && 2 * unlike > areAlike.length ? labels.map(() => UNNAMED) : labels;
}
