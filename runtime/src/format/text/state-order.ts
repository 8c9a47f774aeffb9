// States are written in the order of their names, but for those that the editor has anchored to another. Two people's
// new states then land in different places of the file, and merge in git, even if their names sort side by side.
import { asList, asObject, getKey } from "../json.ts";
import { limits } from "../limits.ts";

/** Stands in for a state's name in `layout.positions`. No node can have it, because of the dot. */
export const ANY_STATE_NAME = ".any";

/** A state is written before its anchor. Of those with one anchor, the highest rank is the nearest. */
interface Anchor {
  readonly name: string;
  readonly rank: number;
}

/** An entry of `layout.positions` is `[x, y]`, or `[x, y, anchor, rank]`. */
export function readAnchor(position: unknown): Anchor | undefined {
  const [, , name, rank] = asList(position);
  return typeof name === "string" && Number.isFinite(rank) ? { name, rank: rank as number } : undefined;
}

/** An anchor that is not among the keys counts as none, and keys that are anchored in a ring come first. */
function inAnchoredOrder(sorted: readonly string[], anchorOf: (key: string) => Anchor | undefined): string[] {
  const followers = new Map(sorted.map((key) => [key, [] as Anchor[]]));
  const waiting: string[] = [];
  for (const key of sorted) {
    const anchor = anchorOf(key);
    if (!anchor || !followers.get(anchor.name)?.push({ name: key, rank: anchor.rank })) waiting.push(key);
  }
  const backward = new Set<string>();
  for (let key = waiting.pop(); key !== undefined; key = waiting.pop()) {
    backward.add(key);
    for (const { name } of followers.get(key)!.sort((a, b) => a.rank - b.rank)) waiting.push(name);
  }
  return [...sorted.filter((key) => !backward.has(key)), ...[...backward].reverse()];
}

/** `prefix` is the machine's path with its slash. A state that is anchored to Any State comes last. */
export function orderStates(states: unknown, prefix: string, positions: unknown): string[] {
  const names = Object.keys(asObject(states)).sort();
  const hasMarkerName = names.includes(ANY_STATE_NAME);
  const anchorOf = (name: string) => readAnchor(getKey(positions, prefix + name));
  const ordered = inAnchoredOrder(hasMarkerName ? names : [...names, ANY_STATE_NAME], anchorOf);
  return ordered.filter((name) => hasMarkerName || name !== ANY_STATE_NAME);
}

/** The paths of `layout.positions`. What lies inside an anchored state goes with it. */
export function orderPositions(positions: unknown): string[] {
  return inAnchoredOrder(Object.keys(asObject(positions)).sort(), (path) => {
    const names = path.split("/", limits.levels + 1);
    for (let depth = names.length; depth > 0; depth--) {
      const owner = names.slice(0, depth).join("/");
      const anchor = readAnchor(getKey(positions, owner));
      if (anchor && depth < names.length) return { name: owner, rank: 0 };
      if (anchor) return { ...anchor, name: names.with(-1, anchor.name).join("/") };
    }
    return undefined;
  });
}
