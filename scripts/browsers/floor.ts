import { createRequire } from "node:module";
import type { CompatData, Identifier } from "@mdn/browser-compat-data";

/**
 * The oldest browsers that the runtime works in. Chrome compiles no more than 4 kB of WebAssembly on the main thread
 * before 115, and Safari has no SIMD before 16.4. Firefox has module workers from 114, and `toSorted` from 115.
 */
export const FLOOR = { chrome: 115, firefox: 115, safari: 16.4 } as const;

export const compatData = createRequire(import.meta.url)("@mdn/browser-compat-data") as CompatData;

/** Whether MDN says that one of those browsers lacks a feature, or has it only under a prefix or a flag. */
export function isTooNew(feature: Identifier | undefined): boolean {
  const support = feature?.__compat?.support;
  if (!support) return false;
  return Object.entries(FLOOR).some(
    ([browser, version]) =>
      ![support[browser as keyof typeof FLOOR] ?? []].flat().some((each) => {
        const [added, removed] = [each.version_added, each.version_removed].map((text) =>
          Number.parseFloat(String(text).replace("≤", "")),
        );
        return added! <= version && !(removed! <= version) && !each.flags && !each.prefix && !each.alternative_name;
      }),
  );
}
