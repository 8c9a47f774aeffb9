import type { Rig } from "@animgraph/runtime";
import { nameWords, readBody, type Side } from "@animgraph/runtime/fit";

export interface Foot {
  /** Its side and its pair, such as `left`, `leftHind` or `left3`. The names of its events and markers start with it. */
  readonly name: string;
  /** The ankle or paw. Empty until one is chosen. */
  readonly joint: string;
}

/** What the pairs are called from front to back, for up to three. More are numbered. */
const PAIR_NAMES = [[""], ["Front", "Hind"], ["Front", "Middle", "Hind"]];

function pairNames(count: number): string[] {
  return PAIR_NAMES[count - 1] ?? Array.from({ length: count }, (_, pair) => String(pair + 1));
}

/** The name of a foot's pair: `Hind` for `leftHind`, and empty for a biped's. */
export function pairOf(foot: string): string {
  return foot.replace(/^(left|right)/, "");
}

export function feetOfPair(pair: string): string[] {
  return [`left${pair}`, `right${pair}`];
}

/** Names feet that are listed from front to back. */
export function nameFeet(feet: readonly { readonly side: Side; readonly joint: string }[]): Foot[] {
  const onSide = (side: Side) => feet.filter((foot) => foot.side === side);
  const pairs = pairNames(Math.max(onSide("left").length, onSide("right").length));
  return feet.map((foot) => ({ name: foot.side + pairs[onSide(foot.side).indexOf(foot)], joint: foot.joint }));
}

export function feetOf(rig: Rig): Foot[] {
  return nameFeet(readBody(rig).legs.map(({ side, foot }) => ({ side, joint: rig.joints[foot]!.name })));
}

/** Adds a foot of the `body` that was removed, or else a new one with no joint. No other foot changes its name. */
export function addFoot(feet: readonly Foot[], body: readonly Foot[]): Foot[] {
  const isNumbered = feet.some(({ name }) => /\d/.test(name));
  const pairs = [...(body.length === 0 ? [""] : []), ...(isNumbered ? [] : ["Hind", "Middle"])];
  const numbers = Array.from({ length: feet.length + 1 }, (_, pair) => String(pair + (isNumbered ? 1 : 4)));
  const all = [...body, ...[...pairs, ...numbers].flatMap(feetOfPair).map((name) => ({ name, joint: "" }))];
  const placeOf = (foot: Foot) => all.findIndex(({ name }) => name === foot.name);
  const added = all.find((foot) => !feet.some(({ name }) => name === foot.name))!;
  return [...feet, added].sort((a, b) => placeOf(a) - placeOf(b));
}

/** `left hind` for `leftHind`. */
export function footWords(foot: string): string {
  return nameWords(foot).join(" ");
}

/** `Left hind` for `leftHind`, and `Left foot` for a biped's `left`. */
export function footTitle(foot: string): string {
  const words = pairOf(foot) === "" ? `${foot} foot` : footWords(foot);
  return words.charAt(0).toUpperCase() + words.slice(1);
}
