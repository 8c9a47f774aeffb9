import { useState } from "react";
import { Property } from "../../ui/controls/property.tsx";
import { notify } from "../../ui/notices.ts";
import type { FieldOf, FieldProps } from "../fields/field-props.ts";
import { readTypedJson } from "./typed-json.ts";

export function JsonEditor({ field, label, value, onChange }: FieldProps<FieldOf<"json">>) {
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
