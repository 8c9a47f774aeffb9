import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { Failure } from "./failure.ts";

/** Systems disagree on how accents are composed, and programs on the case of an extension. */
function plainName(name: string): string {
  return name.normalize().replace(/(\.\w+)+$/, (extension) => extension.toLowerCase());
}

/** A path as the disk spells it, or as it is given if nothing is there. */
export async function findOnDisk(path: string): Promise<string> {
  if (existsSync(path) || dirname(path) === path) return path;
  const [folder, name] = [await findOnDisk(dirname(path)), basename(path)];
  if (existsSync(join(folder, name))) return join(folder, name);
  const names = await readdir(folder).catch(() => []);
  const alike = names.filter((each) => plainName(each) === plainName(name));
  if (alike.length > 1) {
    const cause = "differ only in how their accents are composed, or in the case of their extension";
    throw new Failure(`${path}: error: ${alike.length} names in its folder ${cause}. Rename or remove all but one.`);
  }
  if (alike[0] !== undefined) return join(folder, alike[0]);
  const otherCase = names.find((each) => each.normalize().toLowerCase() === name.normalize().toLowerCase());
  if (otherCase === undefined) return path;
  throw new Failure(`${path}: error: On disk it is "${otherCase}", and capitals count here. Correct the path.`);
}
