import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { clamp } from "@animgraph/runtime/authoring";
import { useRef } from "react";
import { NumberField } from "./number-field.tsx";

interface ColorFieldProps {
  readonly label: string;
  /** Red, green, blue and alpha, from 0 to 1. */
  readonly value: readonly number[];
  readonly onChange: (value: readonly number[], gesture?: Gesture) => void;
}

const toByte = (channel: number) => Math.round(clamp(channel, 0, 1) * 255);

export function ColorField({ label, value, onChange }: ColorFieldProps) {
  // One visit to the picker is one edit.
  const gesture = useRef<Gesture>(undefined);
  const [colors, alpha = 1] = [value.slice(0, 3), value[3]];
  const pick = (hex: string) => {
    const picked = [1, 3, 5].map((at) => Number((Number.parseInt(hex.slice(at, at + 2), 16) / 255).toFixed(3)));
    onChange([...picked, alpha], gesture.current);
  };
  return (
    <fieldset className="color-field" aria-label={label}>
      <input
        type="color"
        aria-label={`${label} color`}
        value={`#${colors.map((channel) => toByte(channel).toString(16).padStart(2, "0")).join("")}`}
        onClick={() => (gesture.current = {})}
        onChange={(event) => pick(event.target.value)}
      />
      <NumberField
        label={`${label} alpha`}
        value={alpha}
        min={0}
        max={1}
        step={0.05}
        onChange={(next, drag) => onChange([...colors, next], drag)}
      />
    </fieldset>
  );
}
