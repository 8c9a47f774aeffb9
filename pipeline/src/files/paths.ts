export function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? path;
}

/** Dropped files have no folders, and systems disagree on case and accents, so files are matched by this. */
export function fileKey(path: string): string {
  return baseName(path).normalize().toLowerCase();
}

/** A path with forward slashes, no root or drive, and `..` at its start only. */
export function cleanPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== "." && !part.endsWith(":")) parts.push(part);
  }
  return parts.join("/");
}

/** Where `path` leads from the folder that holds `file`. */
export function pathBeside(file: string, path: string): string {
  return cleanPath(`${file}/../${path}`);
}

/** A path as systems that ignore case and the spelling of accents see it. */
export function pathKey(path: string): string {
  return cleanPath(path).normalize().toLowerCase();
}

function sharedStart(a: readonly string[], b: readonly string[]): number {
  const differs = a.findIndex((part, at) => part !== b[at]);
  return differs < 0 ? a.length : differs;
}

/**
 * What `path`, written in `file`, means among some files. Failing the exact place it is the likeliest namesake: exports
 * name folders of their author's machine, and loose files have none.
 */
export function findBeside<Item>(files: ReadonlyMap<string, Item>, file: string, path: string): Item | undefined {
  const exact = files.get(pathBeside(file, path));
  if (exact !== undefined) return exact;
  const [name, wanted, paths] = [fileKey(path), pathKey(pathBeside(file, path)), [...files.keys()]];
  const namesakes = paths.filter((each) => fileKey(each) === name);
  const inPlace = namesakes.find((each) => pathKey(each) === wanted);
  if (inPlace !== undefined) return files.get(inPlace);

  // Another model's `scene.bin` would read as garbage.
  const folderOf = (each: string) => pathBeside(each, "");
  const otherModels = files.has(file) && name.endsWith(".bin") ? paths.filter((each) => /\.gltf$/i.test(each)) : [];
  const taken = new Set(otherModels.map(folderOf).filter((folder) => folder !== folderOf(file)));
  const [home, tail] = [pathKey(folderOf(file)).split("/"), pathKey(path).split("/").reverse()];
  const [best] = namesakes
    .filter((each) => !taken.has(folderOf(each)))
    .map((each) => {
      const parts = pathKey(each).split("/");
      return { each, near: sharedStart(home, parts), alike: sharedStart(tail, parts.toReversed()) };
    })
    .sort((a, b) => b.near - a.near || b.alike - a.alike);
  return best && files.get(best.each);
}

/** The path that leads to `target` from the folder that holds `file`. Both start in the same folder. */
export function pathFrom(file: string, target: string): string {
  const [from, to] = [file.split("/").slice(0, -1), target.split("/")];
  while (from.length > 0 && from[0] === to[0]) {
    from.shift();
    to.shift();
  }
  return [...from.map(() => ".."), ...to].join("/");
}

/** `hero` for `hero.animgraph.json`. */
export function stemOf(fileName: string): string {
  return fileName.replace(/(\.animgraph)?\.json$/i, "");
}
