import { Search } from "lucide-react";
import { type ComponentProps, useState } from "react";
import { notify } from "../notices.ts";

interface TextFieldProps {
  readonly label: string;
  readonly value: string;
  /** Takes the focus when it appears, with its text selected. */
  readonly startFocused?: boolean;
  /** Given for a name, which is trimmed: why it cannot be taken. The user is told, and the old name stays. */
  readonly problemWith?: (text: string) => string | undefined;
  /** Called on Enter or on leaving the field, so that one typing is one edit. */
  readonly onCommit: (text: string) => void;
}

function takeFocus(input: HTMLInputElement | null) {
  input?.focus();
}

export function TextField({ label, value, startFocused, problemWith, onCommit }: TextFieldProps) {
  const [draft, setDraft] = useState<string>();

  function commit() {
    setDraft(undefined);
    if (draft === undefined || draft === value) return;
    // The runtime knows a name by its composed form, and nobody can see a space at its end.
    const text = problemWith ? draft.trim().normalize() : draft;
    if (text === value) return;
    const problem = problemWith?.(text);
    if (problem) notify({ severity: "warning", title: `${label} was not changed`, lines: [problem] });
    else onCommit(text);
  }

  return (
    <input
      className="text-field"
      aria-label={label}
      autoComplete="off"
      spellCheck={false}
      ref={startFocused ? takeFocus : undefined}
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onFocus={(event) => event.target.select()}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === "Enter") event.currentTarget.blur();
        if (event.key === "Escape") setDraft(undefined);
      }}
    />
  );
}

interface SearchFieldProps extends Pick<ComponentProps<"input">, "onKeyDown"> {
  readonly label: string;
  readonly value: string;
  readonly onChange: (text: string) => void;
}

export function SearchField({ label, value, onChange, onKeyDown }: SearchFieldProps) {
  return (
    <label className="search-field">
      <Search size={13} aria-hidden />
      <input
        role="searchbox"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => (event.key === "Escape" ? onChange("") : onKeyDown?.(event))}
      />
    </label>
  );
}
