import { changeSection } from "@animgraph/pipeline/document/edits/clips/sections.ts";
import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import type { JsonObject } from "@animgraph/pipeline/document/json.ts";
import type { GraphNode } from "@animgraph/pipeline/document/model.ts";
import { nameProblem } from "@animgraph/pipeline/document/names.ts";
import type { Section } from "@animgraph/pipeline/document/nodes/sections.ts";
import { Crosshair, Trash2 } from "lucide-react";
import { revealNode } from "../../../state/canvas-view.ts";
import { edit } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { NumberField } from "../../../ui/controls/number-field.tsx";
import { Property } from "../../../ui/controls/property.tsx";
import { Select } from "../../../ui/controls/select.tsx";
import { TextField } from "../../../ui/controls/text-field.tsx";

/** Sets a section's name apart from the other choices of what follows. */
const TO = "to ";

interface SectionFieldsProps {
  readonly slot: GraphNode;
  readonly clip: string;
  readonly sections: readonly Section[];
  readonly index: number;
  /** Just added, so its name is ready to be typed. */
  readonly isNew: boolean;
  readonly duration: number;
  readonly onRemove: () => void;
}

/** The section that is selected on the timeline. */
export function SectionFields({ slot, clip, sections, index, isNew, duration, onRemove }: SectionFieldsProps) {
  const { name, time, next, ends } = sections[index]!;
  const names = sections.map((section) => section.name);
  const change = (keys: JsonObject, gesture?: Gesture) => edit(changeSection(slot.id, clip, index, keys), gesture);
  const targets = [...new Set([...names, next])].filter(Boolean);
  const options = [
    { value: "on", label: "Play on" },
    { value: "end", label: "End the clip" },
    ...targets.map((target) => ({ value: TO + target, label: target === name ? "Loop" : `Go to ${target}` })),
  ];
  const follow = (choice: string) =>
    change({ next: choice.startsWith(TO) ? choice.slice(TO.length) : undefined, ends: choice === "end" || undefined });
  return (
    <div className="clip-details property-list">
      <Property label="Section" help={`What code and events call this part of the clip, in ${slot.name}.`}>
        <TextField
          label="Section name"
          value={name}
          startFocused={isNew}
          problemWith={(text) => nameProblem("section", text, names)}
          onCommit={(text) => change({ name: text })}
        />
        <IconButton icon={Crosshair} label={`Go to ${slot.name}`} onClick={() => revealNode(slot.id)} />
        <IconButton icon={Trash2} label={`Remove ${name}`} onClick={onRemove} />
      </Property>
      <Property label="Start, then" help="When it starts, and what follows it unless code links it to another.">
        <NumberField
          label="Section start"
          value={time}
          min={0}
          max={duration}
          step={0.01}
          unit="s"
          onChange={(value, gesture) => change({ time: value }, gesture)}
        />
        <Select label="Then" value={ends ? "end" : next ? TO + next : "on"} options={options} onChange={follow} />
      </Property>
    </div>
  );
}
