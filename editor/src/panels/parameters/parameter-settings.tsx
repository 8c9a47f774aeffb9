import {
  parameterNameProblem,
  setParameterBound,
  setParameterGroup,
  setParameterKey,
  setParameterType,
} from "@animgraph/pipeline/document/edits/parameters.ts";
import { canBind } from "@animgraph/pipeline/document/layout/bindings.ts";
import { hasRange, type Parameter } from "@animgraph/pipeline/document/parameters.ts";
import type { ParameterType } from "@animgraph/runtime";
import { documentFields } from "@animgraph/runtime/authoring";
import { Trash2 } from "lucide-react";
import { currentModel, edit } from "../../state/workspace.ts";
import { IconButton } from "../../ui/controls/button.tsx";
import { NumberField } from "../../ui/controls/number-field.tsx";
import { Property } from "../../ui/controls/property.tsx";
import { Select } from "../../ui/controls/select.tsx";
import { TextField } from "../../ui/controls/text-field.tsx";
import { LiteralField } from "../../widgets/fields/value-fields.tsx";
import { Place } from "../../widgets/forms/place.tsx";
import { UsesButton } from "../../widgets/uses/uses-button.tsx";
import { BindingList } from "./binding-list.tsx";

const typeField = documentFields.parameters.item.fields.type;

export const parameterTypes = Object.entries(typeField?.kind === "choice" ? typeField.options : {}).map(
  ([value, label]) => ({ value: value as ParameterType, label }),
);

interface ParameterSettingsProps {
  readonly parameter: Parameter;
  readonly group: string;
  /** A parameter that was just added opens with its name ready to type over. */
  readonly isNew: boolean;
  readonly onRename: (name: string) => void;
  readonly onRemove: () => void;
}

export function ParameterSettings({ parameter, group, isNew, onRename, onRemove }: ParameterSettingsProps) {
  const { name, type, declaredType, initial, holdTime } = parameter;

  const bound = (key: "min" | "max", label: string) => (
    <Place at={[key]}>
      <NumberField
        label={label}
        placeholder={key}
        value={parameter[key]}
        integer={type === "int"}
        onChange={(value, gesture) => edit(setParameterBound(name, key, value), gesture)}
        onClear={() => edit(setParameterKey(name, key, undefined))}
      />
    </Place>
  );

  return (
    <div className="parameter-settings property-list">
      <Property label="Name">
        <TextField
          label="Parameter name"
          value={name}
          startFocused={isNew}
          problemWith={(text) => parameterNameProblem(currentModel(), text)}
          onCommit={onRename}
        />
      </Property>
      <Place at={["type"]}>
        <Property label="Type">
          <Select
            label="Type"
            value={declaredType ?? "Unknown"}
            options={parameterTypes}
            onChange={(next) => next !== "Unknown" && edit(setParameterType(name, next))}
          />
        </Property>
      </Place>
      {type && type !== "trigger" && (
        <Place at={["default"]}>
          <Property label="Default" help="The value that a new character starts with.">
            <LiteralField
              label="Default"
              type={type}
              value={initial}
              onChange={(value, gesture) => edit(setParameterKey(name, "default", value), gesture)}
            />
          </Property>
        </Place>
      )}
      {hasRange(type) && (
        <Property label="Range" help="The ends of the slider or the pad. A game may set any value.">
          {bound("min", "Minimum")}
          {bound("max", "Maximum")}
        </Property>
      )}
      {type === "trigger" && (
        <Place at={["holdTime"]}>
          <Property label="Hold" help="Hold Time: how long it waits for a transition to consume it. 0 is one update.">
            <NumberField
              label="Hold Time"
              value={holdTime ?? 0}
              min={0}
              unit="s"
              onChange={(value, gesture) => edit(setParameterKey(name, "holdTime", value || undefined), gesture)}
            />
          </Property>
        </Place>
      )}
      <Property label="Group" help="Parameters with the same group are listed together.">
        <TextField label="Group" value={group} onCommit={(text) => edit(setParameterGroup(name, text.trim()))} />
      </Property>
      {canBind(type) && <BindingList parameter={parameter} />}
      <div className="parameter-actions">
        <UsesButton kind="parameter" name={name} />
        <IconButton icon={Trash2} label={`Delete ${name}`} onClick={onRemove} />
      </div>
    </div>
  );
}
