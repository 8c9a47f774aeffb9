import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { clamp } from "@animgraph/runtime/authoring";
import { Slider as Radix } from "radix-ui";
import { useRef } from "react";

interface SliderProps {
  readonly label: string;
  readonly value: number;
  readonly min: number;
  readonly max: number;
  readonly step?: number;
  /** `gesture` is the same object throughout one drag. */
  readonly onChange: (value: number, gesture: Gesture) => void;
}

export function Slider({ label, value, min, max, step = 0.01, onChange }: SliderProps) {
  const gesture = useRef<Gesture>({});
  return (
    <Radix.Root
      className="slider"
      value={[clamp(value, min, max)]}
      min={min}
      max={max}
      step={step}
      onValueChange={([next = value]) => onChange(next, gesture.current)}
      onValueCommit={() => (gesture.current = {})}
    >
      <Radix.Track className="slider-track">
        <Radix.Range className="slider-range" />
      </Radix.Track>
      <Radix.Thumb className="slider-thumb" aria-label={label} />
    </Radix.Root>
  );
}
