import { allClipIds, storedClip } from "@animgraph/pipeline/clips/clip-data.ts";
import { unlistedAnimations } from "@animgraph/pipeline/clips/clip-groups.ts";
import { type ClipSetColumn, suggestReplacements } from "@animgraph/pipeline/clips/suggest-replacements.ts";
import { clipSetNames, replacementsIn } from "@animgraph/pipeline/document/clip-sets.ts";
import { clipIds } from "@animgraph/pipeline/document/edits/clips/clips.ts";
import type { JsonObject } from "@animgraph/pipeline/document/json.ts";
import type { Model } from "@animgraph/pipeline/document/model.ts";
import { playedClips, referencedClips } from "@animgraph/pipeline/project/played-clips.ts";
import type { ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";
import type { Rig } from "@animgraph/runtime";
import { useMemo } from "react";
import { currentModel, useFiles, useModel, useRig } from "../../state/workspace.ts";

export interface Row {
  readonly id: string;
  /** Otherwise only a set names it. */
  readonly isPlayed: boolean;
  /** The path of the referenced graph that plays it, if this graph does not. */
  readonly graph: string | undefined;
  /** Whether it is a clip of this graph or of the character, which the inspector can show. */
  readonly isOwn: boolean;
}

export interface Column extends ClipSetColumn {
  /** For empty cells, by the clip of their row. */
  readonly suggestions: ReadonlyMap<string, string>;
}

export interface Table {
  readonly rows: readonly Row[];
  readonly columns: readonly Column[];
  readonly settings: JsonObject;
  /** The clips that could replace one: those that are additive if it is, and full poses if it is not. */
  readonly candidatesFor: (clip: string) => readonly string[];
}

const byName = new Intl.Collator(undefined, { numeric: true });

function tableOf(model: Model, rig: Rig | undefined, files: ProjectFiles): Table {
  const { settings } = model;
  const [played, referenced] = [new Set(playedClips(model)), referencedClips(model, files)];
  const sets = clipSetNames(settings).map((name) => ({ name, replacements: replacementsIn(settings, name) }));
  const playing = [...new Set([...played, ...referenced.keys()])].sort((a, b) => byName.compare(a, b));
  const own = new Set(allClipIds(settings, rig));
  const rows = [...new Set([...playing, ...sets.flatMap(({ replacements }) => [...replacements.keys()])])].map(
    (id) => ({
      id,
      isPlayed: played.has(id) || referenced.has(id),
      graph: played.has(id) ? undefined : referenced.get(id),
      isOwn: own.has(id),
    }),
  );

  const isAdditive = (id: string) => storedClip(settings, id).additive !== undefined;
  const all = [...clipIds(model), ...unlistedAnimations(settings, rig).map(({ name }) => name)];
  const [additive, full] = [all.filter(isAdditive), all.filter((id) => !isAdditive(id))];
  const columns = sets.map((set) => {
    const suggested = [false, true].flatMap((adds) =>
      [...suggestReplacements(set, playing, adds ? additive : full)].filter(([clip]) => isAdditive(clip) === adds),
    );
    return { ...set, suggestions: new Map(suggested) };
  });
  return { rows, columns, settings, candidatesFor: (clip) => (isAdditive(clip) ? additive : full) };
}

export function useTable(): Table {
  const [settings, nodes] = [useModel(({ settings }) => settings), useModel(({ nodes }) => nodes)];
  const [rig, files] = [useRig(), useFiles(({ files }) => files)];
  // Moving a node changes none of these, and so costs nothing here.
  return useMemo(() => tableOf({ ...currentModel(), settings, nodes }, rig, files), [settings, nodes, rig, files]);
}
