// Decides the order of the API reference: what a game needs first comes first.
import { ApiDeclaredItem, type ApiItem, ApiItemKind } from "@microsoft/api-extractor-model";
import type { EntryPoint } from "./read-api.ts";

/** One declaration, which the page describes once however many entry points export it. */
export interface Topic {
  readonly item: ApiDeclaredItem;
  /** Its name, with its entry point if another declaration has that name too. */
  readonly heading: string;
  readonly entryPoints: readonly string[];
}

export interface Section {
  readonly heading: string;
  readonly summary: string;
  /** What its index links to. */
  readonly listed: readonly Topic[];
  /** Those of them that no earlier section describes. */
  readonly described: readonly Topic[];
}

const PACKAGE = "@animgraph/runtime";

/** Headings, in the order in which a game meets them. */
const EVERYDAY = [
  "loadGraph",
  "LoadedGraph",
  "Graph",
  "Instance",
  "bindModel (babylon)",
  "bindModel (three)",
  "EngineBinding",
  "GraphEvent",
  "RootMotion",
  "watchGraph",
];

/** In the page's order. An entry point that is not listed goes just before the last. */
const SUMMARIES = new Map([
  [`${PACKAGE}/load`, "Loading a graph with its files, and hot reload."],
  [`${PACKAGE}/babylon`, "Showing characters and crowds in Babylon.js."],
  [`${PACKAGE}/three`, "Showing characters and crowds in three.js."],
  [`${PACKAGE}/rapier`, "Ragdolls in a Rapier world."],
  [`${PACKAGE}/havok`, "Ragdolls in a Babylon.js scene with Havok."],
  [`${PACKAGE}/react`, "Showing characters in React Three Fiber."],
  [PACKAGE, "Compiling a graph, the types of graphs and their files, and writing custom nodes."],
  [`${PACKAGE}/gltf`, "Reading a character, for a game that fetches its own files."],
  [`${PACKAGE}/controllers`, "The IK, LookAt and spring nodes, for a game that calls `compile` itself."],
  [`${PACKAGE}/debug`, "Recording, replay, recorded tests and the live link to the editor."],
  [`${PACKAGE}/fit`, "Matching joints between skeletons, and guessing a character's settings."],
  [`${PACKAGE}/authoring`, "What the editor and the command line are built on. A game needs none of it."],
]);

const KINDS_IN_ORDER = [ApiItemKind.Function, ApiItemKind.Class, ApiItemKind.Variable];

export function declared(items: readonly ApiItem[]): ApiDeclaredItem[] {
  return items.filter((item) => item instanceof ApiDeclaredItem);
}

/** API Extractor adds a suffix to a name that is also a global's, as `Animation` is. A game imports it without. */
export function nameOf({ displayName }: ApiItem): string {
  return displayName.replace(/_\d+$/, "");
}

function entryPointRank({ name }: EntryPoint): number {
  return SUMMARIES.has(name) ? [...SUMMARIES.keys()].indexOf(name) : SUMMARIES.size - 1.5;
}

function byKindAndName({ item: a }: Topic, { item: b }: Topic): number {
  const rank = ({ kind }: ApiItem) =>
    KINDS_IN_ORDER.includes(kind) ? KINDS_IN_ORDER.indexOf(kind) : KINDS_IN_ORDER.length;
  return rank(a) - rank(b) || a.displayName.localeCompare(b.displayName, "en");
}

/** Each entry point is read on its own, so a declaration that two of them share is known by its text. */
function textOf(item: ApiDeclaredItem): string {
  return [item.tsdocComment?.emitAsTsdoc(), item.excerpt.text, ...declared(item.members).map(textOf)].join("\n");
}

function topicsOf(entryPoints: readonly EntryPoint[]): Topic[] {
  const byText = new Map<string, { item: ApiDeclaredItem; entryPoints: string[] }>();
  for (const { name, exports } of entryPoints) {
    for (const item of declared(exports)) {
      const text = textOf(item);
      if (!byText.has(text)) byText.set(text, { item, entryPoints: [] });
      byText.get(text)!.entryPoints.push(name);
    }
  }
  const all = [...byText.values()];
  return all.map(({ item, entryPoints: names }) => {
    const isAmbiguous = all.some((other) => other.item !== item && nameOf(other.item) === nameOf(item));
    const heading = isAmbiguous ? `${nameOf(item)} (${names[0]!.split("/").at(-1)})` : nameOf(item);
    return { item, heading, entryPoints: names };
  });
}

export function outline(entryPoints: readonly EntryPoint[]): Section[] {
  const ordered = entryPoints.toSorted((a, b) => entryPointRank(a) - entryPointRank(b));
  const topics = topicsOf(ordered).sort(byKindAndName);
  const everyday = EVERYDAY.map((heading) => {
    const topic = topics.find((each) => each.heading === heading);
    if (!topic) throw new Error(`No export has the heading "${heading}". Correct EVERYDAY in ${import.meta.url}.`);
    return topic;
  });
  const summary = "Load a graph, make an instance for each character, and show it on a model.";
  return [
    { heading: "Everyday calls", summary, listed: everyday, described: everyday },
    ...ordered.map(({ name }) => {
      const listed = topics.filter((topic) => topic.entryPoints.includes(name));
      const described = listed.filter((topic) => topic.entryPoints[0] === name && !everyday.includes(topic));
      return { heading: name, summary: SUMMARIES.get(name) ?? "", listed, described };
    }),
  ];
}
