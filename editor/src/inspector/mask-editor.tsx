import { ListTree } from "lucide-react";
import { useState } from "react";
import { useStore } from "zustand";
import { setEntry } from "../document/edits/settings.ts";
import { asObject, getKey, isObject } from "../document/json.ts";
import { documentStore, edit } from "../document/store.ts";
import type { FieldOf, FieldProps } from "../fields/field-props.ts";
import { IconButton } from "../ui/button.tsx";
import { Property } from "../ui/property.tsx";
import { Select } from "../ui/select.tsx";
import { JointWeights } from "./joint-weights.tsx";

/** Sets the names of shared masks apart from the other options. */
const SHARED = "shared:";

function countJoints(weights: unknown): string {
  const count = Object.keys(asObject(weights)).length;
  return `${count} ${count === 1 ? "joint" : "joints"}`;
}

function bringIntoView(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest" });
}

export function MaskEditor({ field, label, value, onChange }: FieldProps<FieldOf<"mask">>) {
  const masks = asObject(useStore(documentStore, ({ model }) => model.settings.masks));
  const [open, setOpen] = useState(false);
  const shared = typeof value === "string" ? value : undefined;
  const weights = asObject(shared === undefined ? value : getKey(masks, shared));
  const names = new Set([...Object.keys(masks), ...(shared === undefined ? [] : [shared])]);
  const options = [
    { value: "none", label: "Whole body" },
    { value: "own", label: isObject(value) ? countJoints(value) : "Choose joints…" },
    ...[...names].map((name) => ({ value: SHARED + name, label: `${name} (${countJoints(getKey(masks, name))})` })),
  ];

  function choose(option: string) {
    if (option === "own") setOpen(true);
    onChange(option === "none" ? undefined : option === "own" ? weights : option.slice(SHARED.length));
  }

  return (
    <>
      <Property label={label} help={field.help}>
        <Select
          label={label}
          value={shared === undefined ? (isObject(value) ? "own" : "none") : SHARED + shared}
          options={options}
          onChange={choose}
        />
        <IconButton icon={ListTree} label={`Joints of ${label}`} pressed={open} onClick={() => setOpen(!open)} />
      </Property>
      {open && (
        <div className="field-box property-list" ref={bringIntoView}>
          {shared !== undefined && <p className="hint">Changes reach every node that uses this mask.</p>}
          <JointWeights
            weights={weights}
            onChange={(next, gesture) =>
              shared === undefined ? onChange(next, gesture) : edit(setEntry("masks", shared, next), gesture)
            }
          />
        </div>
      )}
    </>
  );
}
