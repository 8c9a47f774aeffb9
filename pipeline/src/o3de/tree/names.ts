import { quote, type Tell } from "../xml/remarks.ts";

/** Hands out names that differ from each other. A name that was fine in the file is never taken by a corrected one. */
export class Names {
  private readonly reserved: ReadonlySet<string>;
  private readonly given = new Set<string>();
  private readonly lastNumbers = new Map<string, number>();

  constructor(stored: Iterable<string> = []) {
    this.reserved = new Set(stored);
  }

  take(stored: string, corrected = stored): string {
    let name = corrected;
    let number = this.lastNumbers.get(corrected) ?? 1;
    while (this.given.has(name) || (name !== stored && this.reserved.has(name))) name = `${corrected} ${++number}`;
    this.lastNumbers.set(corrected, number);
    this.given.add(name);
    return name;
  }
}

export function tellRenamed(stored: string, name: string, tell: Tell): void {
  if (stored === "") tell("It had no name, and was given this one.");
  else if (stored !== name) tell(`Renamed from ${quote(stored)}, which is taken or not allowed here.`);
}
