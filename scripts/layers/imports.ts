import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";

/** One source file's use of another in its package. Paths start at the package's `src`. */
export interface Import {
  readonly from: string;
  readonly to: string;
}

const SOURCE = /\.tsx?$/;
const TEST = /\.test\.tsx?$|(^|\/)testing\//;
const RELATIVE_IMPORT = /(?:\bfrom|\bimport|\bnew URL)\s*\(?\s*"(\.\.?\/[^"]+)"/g;

/** Every relative import, also of types, styles and workers. Tests may import what they like. */
export function importsUnder(folder: string): Import[] {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll("\\", "/"));
  return files
    .filter((path) => SOURCE.test(path) && !TEST.test(path))
    .flatMap((from) =>
      [...readFileSync(join(folder, from), "utf8").matchAll(RELATIVE_IMPORT)].map(([, path]) => ({
        from,
        to: posix.join(posix.dirname(from), path!),
      })),
    );
}
