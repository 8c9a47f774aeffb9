import { isObject } from "@animgraph/pipeline/document/json.ts";
import { preferences } from "../preferences.ts";

/** Each panel's share of a split, in percent, by its id. */
type Sizes = Record<string, number>;

const keyOf = (split: string) => `animgraph.panels.${split}`;

/** Undefined if none are stored, or what is stored makes no sense. */
export function storedPanelSizes(split: string): Sizes | undefined {
  try {
    const sizes: unknown = JSON.parse(preferences.getItem(keyOf(split)) ?? "");
    const isShare = (size: unknown) => typeof size === "number" && size >= 0 && size <= 100;
    return isObject(sizes) && Object.values(sizes).every(isShare) ? (sizes as Sizes) : undefined;
  } catch {
    return undefined;
  }
}

export function storePanelSizes(split: string, sizes: Sizes): void {
  preferences.setItem(keyOf(split), JSON.stringify(sizes));
}
