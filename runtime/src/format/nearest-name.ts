import { quote } from "./diagnostics.ts";

const LONGEST_COMPARED = 64;
const MOST_LISTED = 8;

function simplify(name: string): string {
  return name
    .slice(-LONGEST_COMPARED)
    .toLowerCase()
    .replace(/[\s_()-]/g, "");
}

function editDistance(a: string, b: string): number {
  const row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    let diagonal = i - 1;
    row[0] = i;
    for (let j = 1; j <= b.length; j++) {
      const above = row[j]!;
      row[j] = Math.min(above + 1, row[j - 1]! + 1, diagonal + (a[i - 1] === b[j - 1] ? 0 : 1));
      diagonal = above;
    }
  }
  return row[b.length]!;
}

/** The valid name that `name` was most likely meant to be, if any is near enough. */
export function nearestName(name: string, valid: Iterable<string>): string | undefined {
  const wanted = simplify(name);
  let nearest: string | undefined;
  let least = Math.max(2, wanted.length / 2) + 0.5;
  for (const candidate of valid) {
    const simple = simplify(candidate);
    const edits = editDistance(wanted, simple);
    // "Walk" is nearer to "Walk_Loop" than its five edits say; a name with too much in it, less surely so.
    const overlap = simple.includes(wanted) ? 1 : wanted.includes(simple) ? 2 : Infinity;
    const isTelling = Math.min(wanted.length, simple.length) > 2;
    const distance = isTelling ? Math.min(edits, overlap + edits / LONGEST_COMPARED) : edits;
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

/** The sentence that follows "there is no such name": the nearest one, or else the choice there is. */
export function adviseName(name: string, valid: Iterable<string>): { advice: string; suggestion?: string } {
  const names = [...valid];
  const suggestion = nearestName(name, names);
  const namesakes = names.filter((each) => each.startsWith(`${name}#`) && /^\d+$/.test(each.slice(name.length + 1)));
  if (name !== "" && namesakes.length > 1) {
    const accents = name === name.normalize("NFD") ? "" : ", perhaps with its accents composed differently";
    const choice = namesakes.slice(0, MOST_LISTED).map(quote).join(" or ");
    return { advice: `Several have that name${accents}. Did you mean ${choice}?`, suggestion: namesakes[0]! };
  }
  if (suggestion !== undefined) return { advice: `Did you mean ${quote(suggestion)}?`, suggestion };
  if (names.length === 0) return { advice: "There are none to choose from: add one, or remove this." };
  const rest = names.length > MOST_LISTED ? `, or one of ${names.length - MOST_LISTED} more` : "";
  return { advice: `Use one of ${names.slice(0, MOST_LISTED).map(quote).join(", ")}${rest}.` };
}

/** For a call from game code. `lack` reads as "The graph has no parameter". */
export function refuseName(lack: string, name: string, valid: Iterable<string>): never {
  throw new RangeError(`${lack} ${quote(name)}. ${adviseName(String(name), valid).advice}`);
}
