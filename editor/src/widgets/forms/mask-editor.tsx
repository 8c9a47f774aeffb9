import { removeMask, renameMask } from "@animgraph/pipeline/document/edits/masks.ts";
import { setEntry } from "@animgraph/pipeline/document/edits/settings.ts";
import { asObject, getKey, isObject } from "@animgraph/pipeline/document/json.ts";
import { morphKeys } from "@animgraph/pipeline/document/morph-keys.ts";
import { freeName, nameProblem } from "@animgraph/pipeline/document/names.ts";
import { counted } from "@animgraph/pipeline/files/report.ts";
import type { Rig } from "@animgraph/runtime";
import { OTHER_MORPHS } from "@animgraph/runtime/authoring";
import { ListTree, Share2, Trash2 } from "lucide-react";
import { useEffect, useId } from "react";
import { flushSync } from "react-dom";
import { openedStore, useOpened } from "../../state/opened.ts";
import { viewportStore } from "../../state/page/viewport.ts";
import { edit, useModel, useRig } from "../../state/workspace.ts";
import { IconButton } from "../../ui/controls/button.tsx";
import { Property } from "../../ui/controls/property.tsx";
import { Select } from "../../ui/controls/select.tsx";
import { TextField } from "../../ui/controls/text-field.tsx";
import { SeverityIcon } from "../../ui/severity-icon.tsx";
import type { FieldOf, FieldProps } from "../fields/field-props.ts";
import { onRenameKey } from "../uses/rename-field.tsx";
import { UsesButton } from "../uses/uses-button.tsx";
import { JointWeights } from "./joint-weights.tsx";

/** Sets the names of shared masks apart from the other options. */
const SHARED = "shared:";

/** What a mask with nothing ticked does, in short and in full. It depends on where the mask is used. */
const WHEN_EMPTY = {
  all: {
    summary: "whole body",
    hint: "Nothing is ticked, so this mask takes the whole body. Tick joints to narrow it.",
  },
  none: {
    summary: "pose ignored",
    hint: "Nothing is ticked, so this mask's pose is ignored. Tick the joints to take.",
  },
};

function summarize(weights: unknown, rig: Rig | undefined, whenEmpty: string): string {
  const [keys, morphs] = [Object.keys(asObject(weights)), morphKeys(rig)];
  if (keys.length === 0) return `Empty: ${whenEmpty}`;
  const morphCount = keys.filter((key) => morphs.has(key)).length;
  const joints = counted(keys.length - morphCount, "joint");
  if (morphCount === 0) return joints;
  return `${joints}, ${keys.includes(OTHER_MORPHS) ? "morphs" : counted(morphCount, "morph")}`;
}

function bringIntoView(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest" });
}

export function MaskEditor({ field, label, value, onChange }: FieldProps<FieldOf<"mask">>) {
  const masks = asObject(useModel((model) => model.settings.masks));
  const rig = useRig();
  const id = useId();
  const open = useOpened(({ mask }) => mask === id);
  const setOpen = (opens: boolean) => openedStore().setState({ mask: opens ? id : undefined });
  const shared = typeof value === "string" ? value : undefined;
  const weights = asObject(shared === undefined ? value : getKey(masks, shared));
  const names = new Set([...Object.keys(masks), ...(shared === undefined ? [] : [shared])]);
  const whenEmpty = WHEN_EMPTY[field.emptyMeansNone ? "none" : "all"];
  const isEmpty = Object.keys(weights).length === 0 && (shared === undefined || Object.hasOwn(masks, shared));
  const options = [
    { value: "none", label: `No mask: ${whenEmpty.summary}` },
    { value: "own", label: isObject(value) ? summarize(value, rig, whenEmpty.summary) : "Choose joints…" },
    ...[...names].map((name) => ({
      value: SHARED + name,
      label: `${name} (${Object.hasOwn(masks, name) ? summarize(masks[name], rig, whenEmpty.summary) : "missing"})`,
    })),
  ];

  useEffect(() => {
    if (!open) return undefined;
    viewportStore.setState({ litJoints: weights });
    return () => viewportStore.setState({ litJoints: undefined });
  }, [open, weights]);

  function choose(option: string) {
    if (!option.startsWith(SHARED)) setOpen(option === "own");
    onChange(option === "none" ? undefined : option === "own" ? weights : option.slice(SHARED.length));
  }

  function share() {
    const [name, gesture] = [freeName("Mask", names), {}];
    edit(setEntry("masks", name, weights), gesture);
    onChange(name, gesture);
    setOpen(true);
  }

  function startRenaming() {
    flushSync(() => setOpen(true));
    document.getElementById(id)?.querySelector<HTMLElement>("input.text-field")?.focus();
  }

  return (
    <div
      className="mask-field property-list"
      id={id}
      role="presentation"
      onKeyDown={shared === undefined ? undefined : onRenameKey(startRenaming)}
    >
      <Property label={label} help={field.help}>
        <Select
          label={label}
          value={shared === undefined ? (isObject(value) ? "own" : "none") : SHARED + shared}
          options={options}
          onChange={choose}
        />
        {isObject(value) && <IconButton icon={Share2} label={`Name and share ${label}`} onClick={share} />}
        <IconButton icon={ListTree} label={`Joints of ${label}`} pressed={open} onClick={() => setOpen(!open)} />
      </Property>
      {open && (
        <div className="field-box property-list" ref={bringIntoView}>
          {shared !== undefined && (
            <Property label="Shared as" help="Changes reach every node that uses this mask.">
              <TextField
                label="Shared mask name"
                value={shared}
                problemWith={(name) => nameProblem("mask", name, names)}
                onCommit={(name) => edit(renameMask(shared, name))}
              />
              <IconButton
                icon={Trash2}
                label={`Delete ${shared}. Its nodes keep their joints`}
                onClick={() => edit(removeMask(shared))}
              />
            </Property>
          )}
          {shared !== undefined && (
            <Property label="Used by">
              <UsesButton kind="mask" name={shared} />
            </Property>
          )}
          <JointWeights
            weights={weights}
            onChange={(next, gesture) =>
              shared === undefined ? onChange(next, gesture) : edit(setEntry("masks", shared, next), gesture)
            }
          />
          {isEmpty && (
            <output className="mask-empty">
              <SeverityIcon severity="warning" />
              {whenEmpty.hint}
            </output>
          )}
        </div>
      )}
    </div>
  );
}
