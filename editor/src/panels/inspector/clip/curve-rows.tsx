import { curvesOf, readKeys } from "@animgraph/pipeline/document/curves.ts";
import { removeCurve, setCurve } from "@animgraph/pipeline/document/edits/clips/curves.ts";
import { edit } from "../../../state/workspace.ts";
import { AddCurve } from "./add-curve.tsx";
import { CurveFields } from "./curve-fields.tsx";
import { CurveLane } from "./timeline/curve-lane.tsx";
import { joinRows, type RowContext, type Rows, selectedIn } from "./timeline/rows.ts";

/** It is keyed by its `place`, so that a rename leaves the focus where the user put it. */
function rowOf(context: RowContext, name: string, stored: unknown, place: number): Rows {
  const { id, duration, seek, select } = context;
  const keys = readKeys(stored);
  const selected = selectedIn(context, "curve", name);

  function remove() {
    edit(removeCurve(id, name));
    select(undefined);
  }

  return {
    lanes: (
      <CurveLane
        key={place}
        {...{ name, keys, duration }}
        isSelected={selected !== undefined}
        selectedKey={selected?.index}
        onSelect={(index) => select({ kind: "curve", lane: name, index })}
        onChange={(changed, gesture) => edit(setCurve(id, name, changed), gesture)}
        onRemove={remove}
        onSeek={seek}
      />
    ),
    fields: selected && (
      <CurveFields
        key={place}
        clip={id}
        {...{ name, keys, duration }}
        index={selected.index}
        isNew={selected.isNew === true}
        onSelect={(lane, index) => select({ kind: "curve", lane, index })}
        onRemove={remove}
      />
    ),
  };
}

export function curveRows(context: RowContext): Rows {
  const { id, clip, select } = context;
  const curves = Object.entries(curvesOf(clip));
  const { lanes, fields } = joinRows(curves.map(([name, stored], place) => rowOf(context, name, stored, place)));

  /** A clip without the curve counts as 0, so one that starts at 0 changes nothing. */
  function add(name: string, isNew: boolean) {
    edit(setCurve(id, name, [{ time: 0, value: 0 }]));
    select({ kind: "curve", lane: name, index: 0, isNew });
  }

  return {
    lanes: (
      <>
        <AddCurve clip={clip} onAdd={add} />
        {lanes}
      </>
    ),
    fields,
  };
}
