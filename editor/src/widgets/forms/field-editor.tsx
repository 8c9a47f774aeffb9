import { asObject, getKey, withKey, withRenamedKey } from "@animgraph/pipeline/document/json.ts";
import { freeName, nameProblem } from "@animgraph/pipeline/document/names.ts";
import { optionFor } from "@animgraph/pipeline/document/nodes/references.ts";
import type { Fields } from "@animgraph/runtime/authoring";
import { Plus, X } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "../../ui/controls/button.tsx";
import { Property } from "../../ui/controls/property.tsx";
import { Select } from "../../ui/controls/select.tsx";
import { TextField } from "../../ui/controls/text-field.tsx";
import { notify } from "../../ui/notices.ts";
import { FieldControl } from "../fields/field-control.tsx";
import { type FieldOf, type FieldProps, keyProps, startingValue, type ValueProps } from "../fields/field-props.ts";
import { ListEditor } from "./list-editor.tsx";
import { MaskEditor } from "./mask-editor.tsx";
import { Place } from "./place.tsx";
import { FieldGroup } from "./section.tsx";
import { readTypedJson } from "./typed-json.ts";

/** The labelled editor of any field. A kind that deserves an editor of its own gets its case here. */
export function FieldEditor({ field, ...rest }: FieldProps) {
  switch (field.kind) {
    case "list":
      return <ListEditor field={field} {...rest} ItemEditor={FieldEditor} />;
    case "mask":
      return <MaskEditor field={field} {...rest} />;
    case "map":
      return <MapEditor field={field} {...rest} />;
    case "either":
      return <EitherEditor field={field} {...rest} />;
    case "variant":
      return <VariantEditor field={field} {...rest} />;
    case "json":
      return <JsonEditor field={field} {...rest} />;
    case "record":
      return (
        <FieldGroup label={rest.label} help={field.help}>
          <RecordRows fields={field.fields} value={rest.value} onChange={rest.onChange} />
        </FieldGroup>
      );
    default:
      return (
        <Property label={rest.label} help={field.help}>
          <FieldControl field={field} {...rest} />
        </Property>
      );
  }
}

export function RecordRows({ fields, ...record }: ValueProps & { readonly fields: Fields }) {
  return Object.entries(fields).map(([id, field]) => (
    <Place key={id} at={[id]}>
      <FieldEditor {...keyProps(record, id, field)} />
    </Place>
  ));
}

function EitherEditor({ field, label, value, onChange }: FieldProps<FieldOf<"either">>) {
  const chosen = optionFor(field.options, value);
  const options = field.options.map((option, index) => ({ value: String(index), label: option.label }));
  const saysAll = chosen?.kind === "choice" && Object.keys(chosen.options).length === 1;
  return (
    <>
      <Property label={label} help={field.help}>
        <Select
          label={label}
          value={chosen ? String(field.options.indexOf(chosen)) : "none"}
          options={[{ value: "none", label: "None" }, ...options]}
          onChange={(index) => {
            const option = field.options[Number(index)];
            onChange(option && startingValue(option));
          }}
        />
      </Property>
      {chosen && !saysAll && <FieldEditor field={chosen} label={chosen.label} value={value} onChange={onChange} />}
    </>
  );
}

interface VariantEditorProps extends FieldProps<FieldOf<"variant">> {
  /** Picks which fields of the chosen type to show. */
  readonly narrow?: (fields: Fields) => Fields;
}

export function VariantEditor({ field, label, value, onChange, narrow }: VariantEditorProps) {
  const types = Object.entries(field.options);
  const [type = "Choose…", chosen] = types.find(([id]) => id === getKey(value, "type")) ?? [];
  return (
    <div className="property-list">
      <Place at={["type"]}>
        <Property label={label} help={chosen?.help ?? field.help}>
          <Select
            label={`${label} type`}
            value={type}
            options={types.map(([id, option]) => ({ value: id, label: option.label }))}
            onChange={(next) => onChange({ type: next })}
          />
        </Property>
      </Place>
      {chosen && <RecordRows fields={narrow?.(chosen.fields) ?? chosen.fields} value={value} onChange={onChange} />}
    </div>
  );
}

function MapEditor({ field, label, value, onChange }: FieldProps<FieldOf<"map">>) {
  const names = Object.keys(asObject(value));
  const add = () => onChange(withKey(value, freeName(field.item.label, names), startingValue(field.item)));
  return (
    <FieldGroup
      label={label}
      help={field.help}
      action={
        <Button variant="quiet" icon={Plus} onClick={add}>
          Add {field.item.label.toLowerCase()}
        </Button>
      }
    >
      {names.map((name) => (
        <div key={name} className="property-list">
          <Property label="Name">
            <TextField
              label="Name"
              value={name}
              problemWith={(text) => nameProblem(field.item.label.toLowerCase(), text, names)}
              onCommit={(text) => onChange(withRenamedKey(value, name, text))}
            />
            <IconButton icon={X} label={`Remove ${name}`} onClick={() => onChange(withKey(value, name, undefined))} />
          </Property>
          <Place at={[name]}>
            <FieldEditor
              field={field.item}
              label={field.item.label}
              value={getKey(value, name)}
              onChange={(next, gesture) => onChange(withKey(value, name, next ?? startingValue(field.item)), gesture)}
            />
          </Place>
        </div>
      ))}
      {names.length === 0 && <p className="hint">None yet.</p>}
    </FieldGroup>
  );
}

function JsonEditor({ field, label, value, onChange }: FieldProps<FieldOf<"json">>) {
  const [draft, setDraft] = useState<string>();

  function commit() {
    if (draft === undefined) return;
    try {
      onChange(draft.trim() === "" ? undefined : readTypedJson(draft));
      setDraft(undefined);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      notify({
        severity: "warning",
        title: `${label} is not JSON yet`,
        lines: [error.message, "Fix the text to apply it."],
      });
    }
  }

  return (
    <Property label={label} help={field.help}>
      <textarea
        className="text-field"
        aria-label={label}
        spellCheck={false}
        value={draft ?? (value === undefined ? "" : JSON.stringify(value, null, 2))}
        onChange={(event) => setDraft(event.target.value)}
        onBlur={commit}
      />
    </Property>
  );
}
