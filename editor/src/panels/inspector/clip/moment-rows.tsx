import {
  changeMoment,
  type MomentList,
  removeMoment,
  updateMoments,
} from "@animgraph/pipeline/document/edits/clips/clip-settings.ts";
import { asList } from "@animgraph/pipeline/document/json.ts";
import { readMoment } from "@animgraph/pipeline/document/moments.ts";
import { freeName } from "@animgraph/pipeline/document/names.ts";
import { EXCLUDE, stretchNames } from "@animgraph/pipeline/document/nodes/matching.ts";
import { Plus } from "lucide-react";
import { useShallow } from "zustand/react/shallow";
import { edit, useModel } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { MomentFields } from "./moment-fields.tsx";
import { Lane } from "./timeline/lane.tsx";
import { joinRows, type RowContext, type Rows, selectedIn } from "./timeline/rows.ts";
import { withinClip } from "./timeline/scale.ts";
import { playheadTime } from "./timeline/use-clip-preview.ts";

/** A new stretch is this share of its clip, so that each end can be dragged. */
const STRETCH_SHARE = 0.1;

interface Row {
  readonly list: MomentList;
  readonly title: string;
  readonly kind: "event" | "marker" | "stretch";
  /** Which of the list's moments are in this lane. */
  readonly holds: (name: string) => boolean;
  /** The name of every range in a lane of stretches. */
  readonly stretch?: string;
}

function rowOf(context: RowContext, { list, title, kind, holds, stretch }: Row): Rows {
  const { id, clip, duration, seek, select } = context;
  const items = asList(clip[list]).map(readMoment);
  const shown = [...items.keys()].filter((at) => holds(items[at]!.name));
  const { index = -1, isNew } = selectedIn(context, "moment", list) ?? {};
  const stored = asList(clip[list])[index];

  function add(time: number) {
    const names = items.map(({ name }) => name);
    const length = STRETCH_SHARE * duration;
    const start = withinClip(Math.min(time, duration - length), duration);
    const moment = stretch
      ? { name: stretch, time: start, end: withinClip(start + length, duration) }
      : { name: freeName(kind, names), time: withinClip(time, duration) };
    edit(updateMoments(id, list, (moments) => [...moments, moment]));
    select({ kind: "moment", lane: list, index: items.length, isNew: !stretch });
    seek(time);
  }

  function remove(at: number) {
    edit(removeMoment(id, list, at));
    select(undefined);
  }

  return {
    lanes: (
      <Lane
        key={`${list} ${stretch}`}
        {...{ title, kind, duration }}
        label={title}
        items={shown.map((at) => items[at]!)}
        selected={shown.indexOf(index)}
        action={
          <IconButton
            icon={Plus}
            label={`Add ${stretch ?? kind} at the playhead`}
            onClick={() => add(playheadTime())}
          />
        }
        onSelect={(at) => select({ kind: "moment", lane: list, index: shown[at] })}
        onMove={(at, { time, end }, gesture) => edit(changeMoment(id, list, shown[at]!, { time, end }), gesture)}
        onRemove={(at) => remove(shown[at]!)}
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

/** The events that exclude or tag stretches for motion matching have a lane for each name. */
export function useMomentRows(context: RowContext): Rows {
  const stretches = useModel(useShallow((model) => stretchNames(model, context.id)));
  const rows: Row[] = [
    ...stretches.map((stretch): Row => {
      const title = stretch === EXCLUDE ? "Exclude" : stretch;
      return { list: "events", title, kind: "stretch", stretch, holds: (name) => name === stretch };
    }),
    { list: "events", title: "Events", kind: "event", holds: (name) => !stretches.includes(name) },
    { list: "markers", title: "Markers", kind: "marker", holds: () => true },
  ];
  return joinRows(rows.map((row) => rowOf(context, row)));
}
