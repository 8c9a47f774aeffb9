import {
  moveParameter,
  parameterNameProblem,
  removeParameter,
  renameParameter,
} from "@animgraph/pipeline/document/edits/parameters.ts";
import { getKey } from "@animgraph/pipeline/document/json.ts";
import { readParameter } from "@animgraph/pipeline/document/parameters.ts";
import { Settings2 } from "lucide-react";
import { type DragEvent, type KeyboardEvent, useEffect, useState } from "react";
import type { OpenedParameter } from "../../state/opened.ts";
import { dragTypes } from "../../state/page/drag.ts";
import { removeWithNotice } from "../../state/removal.ts";
import { currentModel, edit, useModel } from "../../state/workspace.ts";
import { IconButton } from "../../ui/controls/button.tsx";
import { onDeleteKey } from "../../ui/focus.ts";
import { PortGlyph } from "../../ui/graph-style.tsx";
import { Place } from "../../widgets/forms/place.tsx";
import { onRenameKey, RenameField } from "../../widgets/uses/rename-field.tsx";
import { LiveControl } from "./live-control.tsx";
import { ParameterSettings } from "./parameter-settings.tsx";

interface ParameterRowProps {
  readonly name: string;
  readonly group: string;
  readonly opened: OpenedParameter | undefined;
  readonly onOpen: (opened: OpenedParameter | undefined) => void;
  /** Moves the row up or down. */
  readonly onShift: (by: -1 | 1) => void;
}

function sideOf({ currentTarget, clientY }: DragEvent): "before" | "after" {
  const { top, height } = currentTarget.getBoundingClientRect();
  return clientY < top + height / 2 ? "before" : "after";
}

/** Makes a row take the drop of another. */
function useReordering(name: string) {
  const [side, setSide] = useState<"before" | "after">();
  const isParameter = ({ dataTransfer }: DragEvent) => dataTransfer.types.includes(dragTypes.parameter);
  return {
    "data-drop": side,
    onDragOver: (event: DragEvent) => {
      if (!isParameter(event)) return;
      event.preventDefault();
      setSide(sideOf(event));
    },
    onDragLeave: () => setSide(undefined),
    onDrop: (event: DragEvent) => {
      setSide(undefined);
      if (isParameter(event)) edit(moveParameter(event.dataTransfer.getData(dragTypes.parameter), sideOf(event), name));
    },
  };
}

export function ParameterRow({ name, group, opened, onOpen, onShift }: ParameterRowProps) {
  const stored = useModel((model) => getKey(model.settings.parameters, name));
  const parameter = readParameter(name, stored);
  const [renaming, setRenaming] = useState(false);
  const reordering = useReordering(name);

  // A new name takes the focus once. If it did again when an undo brings the row back, it would swallow the next Ctrl+Z.
  useEffect(() => {
    if (opened?.isNew) onOpen({ name });
  }, [opened, onOpen, name]);

  function rename(next: string) {
    edit(renameParameter(name, next));
    if (opened) onOpen({ name: next });
  }

  const remove = () => removeWithNotice(name, removeParameter(name));

  function actOnKey(event: KeyboardEvent) {
    onDeleteKey(remove)(event);
    if (!event.altKey || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    onShift(event.key === "ArrowUp" ? -1 : 1);
  }

  return (
    <fieldset className="parameter" aria-label={`Parameter ${name}`} data-open={opened !== undefined} {...reordering}>
      <div className="parameter-live" role="presentation" onKeyDown={onRenameKey(() => setRenaming(true))}>
        {renaming ? (
          <RenameField
            label="Parameter name"
            value={name}
            problemWith={(text) => parameterNameProblem(currentModel(), text)}
            onCommit={rename}
            onDone={() => setRenaming(false)}
          />
        ) : (
          <button
            type="button"
            className="parameter-name"
            title={`${name}\nDrag to the canvas, or up and down (Alt+↑, Alt+↓). F2 renames, Delete removes.`}
            aria-label={name}
            aria-keyshortcuts="F2 Delete Alt+ArrowUp Alt+ArrowDown"
            data-name={name}
            tabIndex={0}
            draggable
            onDragStart={(event) => event.dataTransfer.setData(dragTypes.parameter, name)}
            onDoubleClick={() => setRenaming(true)}
            onKeyDown={actOnKey}
          >
            <PortGlyph type={parameter.type} />
            <span className="truncate">{name}</span>
          </button>
        )}
        {parameter.type && <LiveControl parameter={parameter} type={parameter.type} />}
        <IconButton
          icon={Settings2}
          label={`Settings of ${name}`}
          pressed={opened !== undefined}
          onClick={() => onOpen(opened ? undefined : { name })}
        />
      </div>
      {opened && (
        <Place at={["parameters", name]}>
          <ParameterSettings
            parameter={parameter}
            group={group}
            isNew={opened.isNew === true}
            onRename={rename}
            onRemove={remove}
          />
        </Place>
      )}
    </fieldset>
  );
}
