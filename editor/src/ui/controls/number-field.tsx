import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { clamp } from "@animgraph/runtime/authoring";
import { type CSSProperties, type KeyboardEvent, useState } from "react";
import { releaseFocus } from "../focus.ts";
import { notify } from "../notices.ts";
import { useDrag } from "../use-drag.ts";

const DRAG_THRESHOLD = 3;
const PIXELS_PER_STEP = 4;

interface NumberFieldProps {
  readonly label: string;
  readonly value: number | undefined;
  readonly min?: number | undefined;
  readonly max?: number | undefined;
  readonly step?: number | undefined;
  readonly integer?: boolean | undefined;
  readonly unit?: string | undefined;
  readonly placeholder?: string;
  /** `gesture` is the same object throughout one scrub. */
  readonly onChange: (value: number, gesture?: Gesture) => void;
  /** Lets the user empty the field. */
  readonly onClear?: (() => void) | undefined;
}

/** Hides the noise of binary fractions, and keeps every digit that a person would type. */
function tidy(value: number): number {
  return Number(value.toPrecision(7));
}

/** Click to type, drag sideways to scrub, or step with the arrow keys. Shift makes the steps finer. */
export function NumberField(props: NumberFieldProps) {
  const { label, value, min, max, integer, unit, placeholder, onChange, onClear } = props;
  const step = props.step ?? (integer ? 1 : 0.05);
  const [draft, setDraft] = useState<string>();
  const draggable = useDrag<number>();

  function change(next: number, gesture?: Gesture) {
    onChange(clamp(integer ? Math.round(next) : next, min ?? -Infinity, max ?? Infinity), gesture);
  }

  function commit() {
    if (draft === undefined) return;
    setDraft(undefined);
    const typed = Number(draft.replace(",", "."));
    if (draft.trim() === "") onClear?.();
    else if (Number.isFinite(typed)) change(typed);
    else notify({ severity: "warning", title: `${label} takes a number`, lines: ["Type one such as 2 or -0.5."] });
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    // Leaving the field commits it, and hands Ctrl+Z back to the document.
    if (event.key === "Enter") event.currentTarget.blur();
    else if (event.key === "Escape") setDraft(undefined);
    else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      setDraft(undefined);
      const size = event.shiftKey && !integer ? step / 10 : step;
      change(tidy((value ?? 0) + (event.key === "ArrowUp" ? size : -size)));
    }
  }

  const scrubbing = draggable({
    slack: DRAG_THRESHOLD,
    sideways: true,
    begin(event) {
      if (document.activeElement === event.currentTarget) return undefined;
      // Focus waits for the release, when it is known whether this is a click or a scrub.
      event.preventDefault();
      releaseFocus();
      return value ?? 0;
    },
    move(drag, { shiftKey }) {
      const size = shiftKey ? step / 10 : step;
      change(Number((drag.start + Math.round(drag.dx / PIXELS_PER_STEP) * size).toFixed(6)), drag);
    },
    click: (input) => input.focus(),
  });

  const bounded = value !== undefined && min !== undefined && max !== undefined && (max - min) / step <= 1000;
  const style = bounded ? ({ "--fill": `${((value - min) / (max - min)) * 100}%` } as CSSProperties) : undefined;
  return (
    <span className="number-field nodrag" style={style}>
      <input
        role="spinbutton"
        inputMode="decimal"
        autoComplete="off"
        aria-label={label}
        aria-valuenow={value}
        aria-valuemin={min}
        aria-valuemax={max}
        placeholder={placeholder}
        value={draft ?? (value === undefined ? "" : String(Number.isInteger(value) ? value : tidy(value)))}
        onChange={(event) => setDraft(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={commit}
        onKeyDown={onKeyDown}
        {...scrubbing}
      />
      {unit && <span className="number-field-unit">{unit}</span>}
    </span>
  );
}
