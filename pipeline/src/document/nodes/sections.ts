// A section is a named part of a clip. It belongs to that clip's entry in one Slot's list.
import { asList, asObject, getKey } from "../json.ts";
import type { GraphNode, Model } from "../model.ts";
import { readMoment } from "../moments.ts";
import { storedAttributes, typeOf } from "./node-data.ts";

export interface Section {
  readonly name: string;
  readonly time: number;
  /** Empty plays on. */
  readonly next: string;
  readonly ends: boolean;
}

/** A section, whatever the file holds in its place. */
export function readSection(stored: unknown): Section {
  const [{ name, time }, { next, ends }] = [readMoment(stored), asObject(stored)];
  return { name, time, next: typeof next === "string" ? next : "", ends: ends === true };
}

/** A Slot's list of clips, as the file has it. */
export function slotEntries(node: GraphNode | undefined): readonly unknown[] {
  return node && typeOf(node) === "slot" ? asList(storedAttributes(node).clips) : [];
}

/** As in the runtime, the first entry counts if a clip is listed twice. -1 if the node does not list it. */
export function entryIndex(slot: GraphNode | undefined, clip: string): number {
  return slotEntries(slot).findIndex((entry) => getKey(entry, "clip") === clip);
}

export function storedSections(slot: GraphNode | undefined, clip: string): readonly unknown[] {
  return asList(getKey(slotEntries(slot)[entryIndex(slot, clip)], "sections"));
}

export function slotsListing({ nodes }: Pick<Model, "nodes">, clip: string): GraphNode[] {
  return [...nodes.values()].filter((node) => entryIndex(node, clip) >= 0);
}
