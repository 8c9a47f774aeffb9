import { storedClip } from "@animgraph/pipeline/clips/clip-data.ts";
import { unlistedAnimations } from "@animgraph/pipeline/clips/clip-groups.ts";
import { type ClipSetColumn, suggestReplacements } from "@animgraph/pipeline/clips/suggest-replacements.ts";
import { clipSetNames, replacementsIn } from "@animgraph/pipeline/document/clip-sets.ts";
import { asObject, type JsonObject } from "@animgraph/pipeline/document/json.ts";
import type { Model } from "@animgraph/pipeline/document/model.ts";
import { playedClips, referencedClips } from "@animgraph/pipeline/project/played-clips.ts";
import type { ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";
import type { Rig } from "@animgraph/runtime";
import { useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { currentModel, useFiles, useModel, useRig } from "../../state/workspace.ts";

export interface Row {
  readonly id: string;
  /** Otherwise only a set names it. */
  readonly isPlayed: boolean;
  /** The path of the referenced graph that plays it, if this graph does not. */
  readonly graph: string | undefined;
}

export interface Column extends ClipSetColumn {
  /** For empty cells, by the clip of their row. */
  readonly suggestions: ReadonlyMap<string, string>;
}

/** The ids that a cell can choose from. A replacement has to be of the same kind as its row's clip. */
export interface Candidates {
  readonly full: readonly string[];
  readonly additive: readonly string[];
}

const byName = new Intl.Collator(undefined, { numeric: true });

function playedRows(model: Model, files: ProjectFiles): Row[] {
  const own = new Set(playedClips(model));
  const referenced = [...referencedClips(model, files)].filter(([id]) => !own.has(id));
  return [...[...own].map((id) => [id, undefined] as const), ...referenced]
    .map(([id, graph]) => ({ id, graph, isPlayed: true }))
    .sort((a, b) => byName.compare(a.id, b.id));
}

function idsOfKind(settings: JsonObject, rig: Rig | undefined, isAdditive: boolean): string[] {
  const ids = [...Object.keys(asObject(settings.clips)), ...unlistedAnimations(settings, rig).map(({ name }) => name)];
  return ids.filter((id) => (storedClip(settings, id).additive !== undefined) === isAdditive);
}

function tableOf(settings: JsonObject, played: readonly Row[], candidates: Candidates) {
  const [ids, additive] = [played.map(({ id }) => id), new Set(candidates.additive)];
  const columns = clipSetNames(settings).map((name): Column => {
    const set = { name, replacements: replacementsIn(settings, name) };
    const suggested = [
      ...[...suggestReplacements(set, ids, candidates.full)].filter(([clip]) => !additive.has(clip)),
      ...[...suggestReplacements(set, ids, candidates.additive)].filter(([clip]) => additive.has(clip)),
    ];
    return { ...set, suggestions: new Map(suggested) };
  });
  const unplayed = new Set(columns.flatMap(({ replacements }) => [...replacements.keys()]));
  for (const id of ids) unplayed.delete(id);
  const rows = [...played, ...[...unplayed].map((id): Row => ({ id, isPlayed: false, graph: undefined }))];
  return { rows, columns, candidates };
}

/** It stays the same object through edits that change no name, such as the drag of a node or of a clip's event. */
export function useTable(): { rows: readonly Row[]; columns: readonly Column[]; candidates: Candidates } {
  const [clipSets, nodes] = [useModel(({ settings }) => settings.clipSets), useModel(({ nodes }) => nodes)];
  const [rig, files] = [useRig(), useFiles(({ files }) => files)];
  const full = useModel(useShallow(({ settings }) => idsOfKind(settings, rig, false)));
  const additive = useModel(useShallow(({ settings }) => idsOfKind(settings, rig, true)));
  const played = useMemo(() => playedRows({ ...currentModel(), nodes }, files), [nodes, files]);
  return useMemo(() => tableOf({ clipSets }, played, { full, additive }), [clipSets, played, full, additive]);
}
