import { FINGER_JOINTS, fingerOf, isMetacarpal } from "./by-name.ts";
import type { Chain, Figure } from "./figure.ts";
import { best, distance } from "./measure.ts";
import type { Finger, Limbs } from "./parts.ts";

const FROM_THUMB: readonly Finger[] = ["index", "middle", "ring", "little"];

/** The chains below a joint that end without branching. */
function digitsOf({ children }: Figure, wrist: number): Chain[] {
  const digits: Chain[] = [];
  const starts = [...children[wrist]!];
  for (const start of starts) {
    const chain = [start];
    while (children[chain.at(-1)!]!.length === 1) chain.push(children[chain.at(-1)!]![0]!);
    const below = children[chain.at(-1)!]!;
    if (below.length === 0) digits.push(chain);
    starts.push(...below);
  }
  return digits;
}

/** A metacarpal starts nearer to the wrist than it is long. */
function withoutMetacarpal({ at }: Figure, wrist: number, digit: Chain): Chain {
  const [start, next] = digit.map((joint) => at[joint]!);
  return digit.length > 2 && distance(start!, next!) > 1.2 * distance(at[wrist]!, start!) ? digit.slice(1) : digit;
}

function byName(figure: Figure, wrist: number, digits: readonly Chain[]): Limbs["fingers"] | undefined {
  const { labels } = figure;
  const named = digits.flatMap((digit) => {
    const joints = digit.filter((joint) => !labels[joint]!.isHelper && !isMetacarpal(labels[joint]!));
    const [name, ...others] = new Set(joints.map((joint) => fingerOf(labels[joint]!)));
    return name && others.length === 0 ? [{ name, joints }] : [];
  });
  const isComplete = 2 * named.length > Math.min(5, digits.filter(({ length }) => length > 1).length);
  if (!isComplete) return undefined;
  const fingers = named.toReversed().map(({ name, joints }) => {
    const mayHaveMetacarpal = name !== "thumb" && joints.length > FINGER_JOINTS;
    return [
      name,
      (mayHaveMetacarpal ? withoutMetacarpal(figure, wrist, joints) : joints).slice(0, FINGER_JOINTS),
    ] as const;
  });
  return Object.fromEntries(fingers);
}

/** The thumb ends nearest to the wrist, and the others follow in a row.  */
function byShape(figure: Figure, wrist: number, all: readonly Chain[]): Limbs["fingers"] {
  const { at } = figure;
  const digits = all.filter(({ length }) => length > 1);
  if (digits.length < 2) return {};
  const between = (a: number | undefined, b: number | undefined) => distance(at[a!]!, at[b!]!);
  const fromKnuckle = (digit: Chain) => withoutMetacarpal(figure, wrist, digit);
  const lengthOf = (digit: Chain) =>
    digit.reduce((sum, joint, index) => sum + between(digit[index - 1] ?? wrist, joint), 0);
  const thumb = best(digits, (digit) => -lengthOf(digit) - between(wrist, fromKnuckle(digit)[0]))!;
  const others = digits
    .filter((digit) => digit !== thumb)
    .map(fromKnuckle)
    .sort((a, b) => between(a[0], thumb[1]) - between(b[0], thumb[1]));
  const fingers = FROM_THUMB.slice(0, others.length).map((name, index) => [name, others[index]!] as const);
  return Object.fromEntries(
    [["thumb", thumb] as const, ...fingers].map(([name, joints]) => [name, joints.slice(0, FINGER_JOINTS)]),
  );
}

/** @param wrist The hand, or the forearm of a rig that has none. */
export function findFingers(figure: Figure, wrist: number): Limbs["fingers"] {
  const digits = digitsOf(figure, wrist);
  return byName(figure, wrist, digits) ?? byShape(figure, wrist, digits);
}
