import { changeMoment, type MomentList } from "@animgraph/pipeline/document/edits/clips/clip-settings.ts";
import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { getKey, type JsonObject } from "@animgraph/pipeline/document/json.ts";
import { readMoment } from "@animgraph/pipeline/document/moments.ts";
import { nameProblem } from "@animgraph/pipeline/document/names.ts";
import { field } from "@animgraph/runtime";
import { Trash2 } from "lucide-react";
import { edit } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { NumberField } from "../../../ui/controls/number-field.tsx";
import { Property } from "../../../ui/controls/property.tsx";
import { TextField } from "../../../ui/controls/text-field.tsx";
import { FieldEditor } from "../../../widgets/forms/field-editor.tsx";
import { withinClip } from "./timeline/scale.ts";

const payload = field.json("Payload", "Any JSON, handed to the game with the event.");

interface MomentFieldsProps {
  readonly clip: string;
  readonly list: MomentList;
  readonly index: number;
  /** Just added, so its name is ready to be typed. */
  readonly isNew?: boolean;
  readonly stored: unknown;
  readonly duration: number;
  readonly onRemove: () => void;
}

/** The event or marker that is selected on the timeline. */
export function MomentFields({ clip, list, index, isNew = false, stored, duration, onRemove }: MomentFieldsProps) {
  const { name, time, end } = readMoment(stored);
  const isEvent = list === "events";
  const kind = isEvent ? "Event" : "Marker";
  const change = (keys: JsonObject, gesture?: Gesture) => edit(changeMoment(clip, list, index, keys), gesture);
  // An end of a range that passes the other takes it along, so the two can be typed in either order.
  const length = (end ?? time) - time;
  const startingAt = (at: number) =>
    end !== undefined && at > end ? { time: at, end: withinClip(at + length, duration) } : { time: at };
  const endingAt = (at: number) => (at < time ? { time: withinClip(at - length, duration), end: at } : { end: at });
  const seconds = { step: 0.01, unit: "s" };
  return (
    <div className="clip-details property-list">
      <Property label={kind} help={isEvent ? "What the game hears." : "The same in every clip that lines up here."}>
        <TextField
          label={`${kind} name`}
          value={name}
          startFocused={isNew}
          problemWith={(text) => nameProblem(isEvent ? "clip's event" : "marker", text, [])}
          onCommit={(text) => change({ name: text })}
        />
        <IconButton icon={Trash2} label={`Remove ${name}`} onClick={onRemove} />
      </Property>
      <Property label={isEvent ? "Time, end" : "Time"} help={isEvent ? "An end makes the event a range." : undefined}>
        <NumberField
          label="Time"
          value={time}
          min={0}
          max={duration}
          {...seconds}
          onChange={(value, gesture) => change(startingAt(value), gesture)}
        />
        {isEvent && (
          <NumberField
            label="End"
            value={end}
            placeholder="No end"
            min={0}
            max={duration}
            {...seconds}
            unit={end === undefined ? undefined : "s"}
            onChange={(value, gesture) => change(endingAt(value), gesture)}
            onClear={() => change({ end: undefined })}
          />
        )}
      </Property>
      {isEvent && (
        <FieldEditor
          field={payload}
          label={payload.label}
          value={getKey(stored, "payload")}
          onChange={(value) => change({ payload: value })}
        />
      )}
    </div>
  );
}
