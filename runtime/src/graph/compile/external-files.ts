import { checkExpansion } from "../../format/check/check-expansion.ts";
import { resolvePath } from "../../format/linked-files.ts";
import { byPath } from "../../format/by-path.ts";
import type { Rig } from "../../rig/rig.ts";
import { Skeletons } from "../clips/skeletons.ts";
import type { ExternalFiles } from "./compilation.ts";
import { compileReference } from "./compile-reference.ts";

/** Lets a graph use other files' clips and other graphs. Each is given under its path from the first document. */
export function externalFiles(
  files: Readonly<Record<string, Rig>>,
  graphs: Readonly<Record<string, unknown>>,
): ExternalFiles {
  return {
    graphs,
    rigOf: (from, file) => byPath(files, resolvePath(from, file)),
    Skeletons,
    checkExpansion,
    compileReference,
  };
}
