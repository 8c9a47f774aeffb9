import { quote } from "../../format/diagnostics.ts";
import type { Transition } from "../../graph/machine/transition.ts";

/** Which transition is meant. */
export interface TransitionName {
  /** Its machine's path. That of the root is "". */
  readonly machine: string;
  /** Its place in the document's list, or -1 for a fade that `crossFade` started. */
  readonly index: number;
  /** The name of its source. Undefined for one from any state. */
  readonly from: string | undefined;
  readonly to: string;
}

export function nameTransition(machine: string, { listed, from, to }: Transition): TransitionName {
  return { machine, index: listed, from: from?.node.name, to: to.node.name };
}

export function describeTransition({ index, from, to }: TransitionName): string {
  if (index < 0) return `the game's crossFade to ${quote(to)}`;
  return `${from === undefined ? "any state" : quote(from)} → ${quote(to)}`;
}
