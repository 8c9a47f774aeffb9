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
