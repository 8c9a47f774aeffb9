import { Unreadable } from "./basics/load-error.ts";
import { nodeModule } from "./basics/node-modules.ts";

/** Systems disagree on how accents are composed, and programs on the case of an extension. */
function plainName(name: string): string {
  return name.normalize().replace(/(\.\w+)+$/, (extension) => extension.toLowerCase());
}

/**
 * In Node, a path as the disk spells its accents and extension, or as it is given if nothing is there. It rejects a
 * path that could be two files, or that differs from one in capitals.
 */
export async function findOnDisk(path: string): Promise<string> {
  const [fs, paths] = [nodeModule("fs"), nodeModule("path")];
  if (fs.existsSync(path) || paths.dirname(path) === path) return path;
  const [folder, name] = [await findOnDisk(paths.dirname(path)), paths.basename(path)];
  if (fs.existsSync(paths.join(folder, name))) return paths.join(folder, name);
  const names = await fs.promises.readdir(folder).catch(() => []);
  const alike = names.filter((each) => plainName(each) === plainName(name));
  if (alike.length > 1) {
    const cause = "differ only in how their accents are composed, or in the case of their extension";
    throw new Unreadable(`${alike.length} names in its folder ${cause}. Rename or remove all but one.`);
  }
  if (alike[0] !== undefined) return paths.join(folder, alike[0]);
  const otherCase = names.find((each) => each.normalize().toLowerCase() === name.normalize().toLowerCase());
  if (otherCase === undefined) return path;
  throw new Unreadable(`On disk it is "${otherCase}", and capitals count here. Correct the path.`);
}
