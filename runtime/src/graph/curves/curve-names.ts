import { quote } from "../../format/diagnostics.ts";
import { limits } from "../../format/limits.ts";
import type { Compilation } from "../compile/compilation.ts";

/** The curves of all the documents' clips, played or not, so that each clip set has the same. Partners count too. */
export function curveNames({ registry, mirror, report }: Compilation): string[] {
  const declared = registry.documents.flatMap(({ settings }) =>
    Object.values(settings.clips).flatMap(({ curves }) => Object.keys(curves)),
  );
  const names = [...new Set(declared.flatMap((name) => [name, mirror.nameOf(name)]))].sort();
  if (names.length <= limits.curves) return names;
  const message = `The clips name ${names.length} curves, past the limit of ${limits.curves}. Remove some, such as ${quote(names.at(-1))}.`;
  report.error("limit-exceeded", ["clips"], message);
  return [];
}
