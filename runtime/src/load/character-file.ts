import type { FileBytes } from "./basics/bytes.ts";
import type { CharacterFile } from "./options.ts";

/** Other graphs share the file, so the game gets a copy. That is made only if it asks. */
export function characterFile(url: string, shared: FileBytes): CharacterFile {
  let [bytes, isCopy] = [shared, false];
  return {
    url,
    get bytes() {
      if (!isCopy) [bytes, isCopy] = [bytes.slice(), true];
      return bytes;
    },
  };
}
