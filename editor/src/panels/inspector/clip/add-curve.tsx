import { curvesOf } from "@animgraph/pipeline/document/curves.ts";
import type { JsonObject } from "@animgraph/pipeline/document/json.ts";
import { freeName } from "@animgraph/pipeline/document/names.ts";
import { Plus } from "lucide-react";
import { useCompiledGraph } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { Combobox } from "../../../ui/controls/combobox.tsx";

interface AddCurveProps {
  readonly clip: JsonObject;
  /** `isNew` is false for a name that other clips' curves have. */
  readonly onAdd: (name: string, isNew: boolean) => void;
}

/** The row above a clip's curves. A curve blends with its namesakes, so it offers other clips' names for one. */
export function AddCurve({ clip, onAdd }: AddCurveProps) {
  const names = useCompiledGraph().curves;
  const elsewhere = names.filter((name) => !Object.hasOwn(curvesOf(clip), name));
  const fresh = freeName("curve", names);
  const groups = [
    { heading: "", options: [{ value: fresh, label: "New curve" }] },
    { heading: "In other clips", options: elsewhere.map((value) => ({ value })) },
  ];
  return (
    <div className="timeline-lane curves-heading">
      <span className="timeline-title">
        Curves
        {elsewhere.length === 0 ? (
          <IconButton icon={Plus} label="Add curve" onClick={() => onAdd(fresh, true)} />
        ) : (
          <Combobox searchLabel="Search curves" groups={groups} onChoose={(name) => onAdd(name, name === fresh)}>
            <IconButton icon={Plus} label="Add curve" />
          </Combobox>
        )}
      </span>
      {Object.keys(curvesOf(clip)).length === 0 && (
        <span className="hint truncate">Numbers that change over the clip</span>
      )}
    </div>
  );
}
