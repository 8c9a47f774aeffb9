// Nodes have ids. Parameters, clips, masks and clip sets have only names, so each compile gives them ids that outlast a rename.
import { asObject } from "@animgraph/pipeline/document/json.ts";
import type { Model } from "@animgraph/pipeline/document/model.ts";
import { playedClips } from "@animgraph/pipeline/project/played-clips.ts";
import type { Rename } from "@animgraph/runtime/debug";

export type NameKind = Parameters<Rename>[0];

/** Of each kind, the names by id. A deleted name keeps its id, which Undo brings back. */
export type Names = Readonly<Record<NameKind, ReadonlyMap<string, string>>>;

interface Named {
  readonly model: Model;
  readonly names: Names;
}

type Table = "parameters" | "clips" | "masks" | "clipSets";

let idsMade = 0;

function namesIn({ settings, nodes }: Model, table: Table): Set<string> {
  // A clip of the character's own has no entry until it is renamed.
  const played = table === "clips" ? playedClips({ nodes }) : [];
  return new Set([...Object.keys(asObject(settings[table])), ...played]);
}

/** An edit of the table that takes one name away and adds one is a rename, or the undoing of one. */
function followTable(table: Table, before: Model, after: Model, known: ReadonlyMap<string, string> = new Map()) {
  const ids = new Map([...known].map(([id, name]) => [name, id]));
  const [then, now] = [namesIn(before, table), namesIn(after, table)];
  const [gone, ...alsoGone] = [...then].filter((name) => !now.has(name));
  const [added, ...alsoAdded] = [...now].filter((name) => !then.has(name));
  const isOneForOne = alsoGone.length + alsoAdded.length === 0 && before.settings[table] !== after.settings[table];
  if (isOneForOne && gone !== undefined && added !== undefined) {
    ids.set(added, ids.get(gone) ?? String(++idsMade));
    ids.delete(gone);
  }
  for (const name of now) if (!ids.has(name)) ids.set(name, String(++idsMade));
  return new Map([...ids].map(([name, id]) => [id, name]));
}

export function followNames(before: Named | undefined, model: Model, paths: Names["node"]): Names {
  const follow = (table: Table, kind: NameKind) =>
    followTable(table, before?.model ?? model, model, before?.names[kind]);
  return {
    node: paths,
    parameter: follow("parameters", "parameter"),
    clip: follow("clips", "clip"),
    mask: follow("masks", "mask"),
    "clip set": follow("clipSets", "clip set"),
  };
}

const changesBetween = new WeakMap<Names["node"], { to: Names["node"]; changes: Map<string, string> }>();

/** The new name of each thing that has one, by its old name. A timeline asks for every name in every frame. */
function changedNames(from: Names["node"], to: Names["node"]): ReadonlyMap<string, string> {
  const known = changesBetween.get(from);
  if (known?.to === to) return known.changes;
  const changes = new Map(
    [...from].flatMap(([id, name]) => ((to.get(id) ?? name) === name ? [] : [[name, to.get(id)!]])),
  );
  changesBetween.set(from, { to, changes });
  return changes;
}

export function hasRenames(from: Names, to: Names): boolean {
  return Object.entries(from).some(([kind, names]) => changedNames(names, to[kind as NameKind]).size > 0);
}

/** What a name of one compile is called in another. */
export function nameIn(to: Names, kind: NameKind, name: string, from: Names): string {
  const changes = changedNames(from[kind], to[kind]);
  if (changes.size === 0 || kind !== "node") return changes.get(name) ?? name;
  // A node of a referenced file has no id here, and follows its Reference.
  for (let end = name.length; end > 0; end = name.lastIndexOf("/", end - 1)) {
    const path = changes.get(name.slice(0, end));
    if (path !== undefined) return path + name.slice(end);
  }
  return name;
}
