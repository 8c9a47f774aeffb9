import type { Instance } from "@animgraph/runtime";

/** A card and each wire into it ask for the same readings, which are therefore kept until something changes. */
export function createReadings<Readings>(inspect: (instance: Instance, path: string) => Readings | undefined) {
  const kept = new Map<string, Readings | undefined>();
  return {
    at: (instance: Instance, path: string | undefined): Readings | undefined => {
      if (path === undefined) return undefined;
      if (!kept.has(path)) kept.set(path, inspect(instance, path));
      return kept.get(path);
    },
    forget: () => kept.clear(),
  };
}
