import {
  changeMoment,
  type MomentList,
  removeMoment,
  updateMoments,
} from "@animgraph/pipeline/document/edits/clips/clip-settings.ts";
import { asList } from "@animgraph/pipeline/document/json.ts";
import { readMoment } from "@animgraph/pipeline/document/moments.ts";
import { freeName } from "@animgraph/pipeline/document/names.ts";
import { Plus } from "lucide-react";
import { edit } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { MomentFields } from "./moment-fields.tsx";
import { Lane } from "./timeline/lane.tsx";
import { joinRows, type RowContext, type Rows, selectedIn } from "./timeline/rows.ts";
import { withinClip } from "./timeline/scale.ts";
import { playheadTime } from "./timeline/use-clip-preview.ts";

function rowOf(context: RowContext, list: MomentList, title: string, kind: "event" | "marker"): Rows {
  const { id, clip, duration, seek, select } = context;
  const items = asList(clip[list]).map(readMoment);
  const { index = -1, isNew } = selectedIn(context, "moment", list) ?? {};
  const stored = asList(clip[list])[index];

  function add(time: number) {
    const names = items.map(({ name }) => name);
    const moment = { name: freeName(kind, names), time: withinClip(time, duration) };
    edit(updateMoments(id, list, (moments) => [...moments, moment]));
    select({ kind: "moment", lane: list, index: items.length, isNew: true });
    seek(time);
  }

  function remove(at: number) {
    edit(removeMoment(id, list, at));
    select(undefined);
  }

  return {
    lanes: (
      <Lane
        key={list}
        {...{ title, kind, duration, items }}
        selected={index}
        action={<IconButton icon={Plus} label={`Add ${kind} at the playhead`} onClick={() => add(playheadTime())} />}
        onSelect={(at) => select({ kind: "moment", lane: list, index: at })}
        onMove={(at, { time, end }, gesture) => edit(changeMoment(id, list, at, { time, end }), gesture)}
        onRemove={remove}
        onAdd={add}
        onSeek={seek}
      />
    ),
    fields: stored !== undefined && (
      <MomentFields
        key={`${list} ${index}`}
        clip={id}
        {...{ list, index, isNew, stored, duration }}
        onRemove={() => remove(index)}
      />
    ),
  };
}

export function momentRows(context: RowContext): Rows {
  return joinRows([rowOf(context, "events", "Events", "event"), rowOf(context, "markers", "Markers", "marker")]);
}
