import type { CurveKey } from "@animgraph/pipeline/document/curves.ts";
import { curveNameProblem, renameCurve, setCurve } from "@animgraph/pipeline/document/edits/clips/curves.ts";
import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { Trash2, X } from "lucide-react";
import { currentModel, edit } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { NumberField } from "../../../ui/controls/number-field.tsx";
import { Property } from "../../../ui/controls/property.tsx";
import { TextField } from "../../../ui/controls/text-field.tsx";

interface CurveFieldsProps {
  readonly clip: string;
  readonly name: string;
  readonly keys: readonly CurveKey[];
  /** Of the selected key, if there is one. */
  readonly index: number | undefined;
  /** Just added, so its name is ready to be typed. */
  readonly isNew: boolean;
  readonly duration: number;
  readonly onSelect: (name: string, index: number | undefined) => void;
  readonly onRemove: () => void;
}

/** The curve that is selected on the timeline, and its selected key. */
export function CurveFields({ clip, name, keys, index, isNew, duration, onSelect, onRemove }: CurveFieldsProps) {
  const key = keys[index ?? -1];
  const others = keys.filter((each) => each !== key);

  function rename(to: string) {
    edit(renameCurve(name, to));
    onSelect(to, index);
  }

  /** A typed time may pass other keys, and the selection goes with it. */
  function change(changed: CurveKey, gesture?: Gesture) {
    const sorted = keys.map((each) => (each === key ? changed : each)).sort((a, b) => a.time - b.time);
    edit(setCurve(clip, name, sorted), gesture);
    onSelect(name, sorted.indexOf(changed));
  }

  function removeKey() {
    edit(setCurve(clip, name, others));
    onSelect(name, undefined);
  }

  return (
    <div className="clip-details property-list">
      <Property label="Curve" help="What code and Curve nodes call it. A new name applies to every clip that has it.">
        <TextField
          label="Curve name"
          value={name}
          startFocused={isNew}
          problemWith={(text) => curveNameProblem(currentModel(), name, text)}
          onCommit={rename}
        />
        <IconButton icon={Trash2} label={`Remove the curve ${name}`} onClick={onRemove} />
      </Property>
      {key && (
        <Property label="Time, value" help="Of the selected key. Two keys at one time make a step.">
          <NumberField
            label="Key time"
            value={key.time}
            min={0}
            max={duration}
            step={0.01}
            unit="s"
            onChange={(time, gesture) => change({ ...key, time }, gesture)}
          />
          <NumberField
            label="Key value"
            value={key.value}
            onChange={(value, gesture) => change({ ...key, value }, gesture)}
          />
          <IconButton icon={X} label="Remove the key" onClick={removeKey} />
        </Property>
      )}
    </div>
  );
}
