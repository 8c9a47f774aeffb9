import { isObject } from "./document.ts";

/** A path that one document gives, as seen from the document that refers to it. `file` is that one's own path. */
export function resolvePath(file: string, path: string): string {
  if (file === "" || /^([a-z]+:|\/)/i.test(path)) return path;
  const parts: string[] = [];
  for (const part of [...file.split(/[\\/]/).slice(0, -1), ...path.split(/[\\/]/)]) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

function valuesOf(value: unknown): unknown[] {
  return isObject(value) ? Object.values(value) : [];
}

/** Every node of a document that has not been checked, at any depth. */
export function nodesIn(document: unknown): Readonly<Record<string, unknown>>[] {
  const nodes = new Set([isObject(document) && document.root].filter(isObject));
  for (const node of nodes) for (const child of valuesOf(node.nodes).filter(isObject)) nodes.add(child);
  return [...nodes];
}

/**
 * The other files that a document needs, under the keys that `compile` looks them up by: graphs in its `graphs` option
 * and clip files in `files`. For a referenced graph, pass its own key as `file`.
 */
export function linkedFiles(document: unknown, file = ""): { graphs: string[]; clipFiles: string[] } {
  const keysOf = (paths: unknown[]) => [
    ...new Set(paths.flatMap((path) => (typeof path === "string" && path !== "" ? resolvePath(file, path) : []))),
  ];
  if (!isObject(document)) return { graphs: [], clipFiles: [] };
  const references = nodesIn(document).filter(({ type }) => type === "reference");
  return {
    graphs: keysOf(references.map(({ attributes }) => isObject(attributes) && attributes.animGraph)),
    clipFiles: keysOf(valuesOf(document.clips).map((clip) => isObject(clip) && clip.file)),
  };
}

export function hasCurvesOrClipSets(document: unknown): boolean {
  if (!isObject(document)) return false;
  const hasCurves = valuesOf(document.clips).some((clip) => isObject(clip) && Boolean(clip.curves));
  return hasCurves || Boolean(document.clipSets) || nodesIn(document).some(({ type }) => type === "curve");
}

/** Whether it may use any of `graph/rare-features.ts`, or have additive poses. A node that is not common may. */
export function needsRareFeatures(document: unknown, isCommon: (type: unknown) => boolean): boolean {
  const under = (key: string, values: unknown[]) =>
    values.flatMap((value) => (isObject(value) ? (value[key] ?? []) : []));
  const nodes = nodesIn(document);
  const transitions = under("transitions", nodes);
  const clips = under("clips", [document]).flatMap(valuesOf);
  const machines = nodes.filter(({ type }) => type === "state-machine");
  const uses = [
    under("additive", clips),
    under("closeLoop", clips),
    under("turnRate", clips),
    under("mirrorMotion", under("attributes", nodes)),
    under("pose", under("inputs", machines)),
    under("mask", transitions),
  ];
  return (
    !nodes.every(({ type }) => isCommon(type)) ||
    uses.flat().some(Boolean) ||
    under("type", under("conditions", transitions)).some((type) => type !== "parameter" && type !== "state")
  );
}

export function hasFootLock(document: unknown): boolean {
  return isObject(document) && document.footLock !== undefined;
}

/** Whether it has a reference, a skeleton to retarget from, or a clip from another file. */
export function needsExternalFiles(document: unknown): boolean {
  if (!isObject(document)) return false;
  const borrows = valuesOf(document.clips).some((clip) => isObject(clip) && Boolean(clip.file || clip.skeleton));
  return (
    borrows || valuesOf(document.skeletons).length > 0 || nodesIn(document).some(({ type }) => type === "reference")
  );
}
