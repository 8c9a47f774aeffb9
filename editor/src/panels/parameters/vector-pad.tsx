import { clamp } from "@animgraph/runtime/authoring";
import { useDrag } from "../../ui/use-drag.ts";

interface VectorPadProps {
  readonly label: string;
  readonly value: readonly number[];
  /** The range of both axes. */
  readonly min: number;
  readonly max: number;
  readonly onChange: (value: readonly number[]) => void;
}

const withinPad = (fraction: number) => clamp(fraction, 0, 1);

/** A square to drag a vector2 in, with Y upward. The number fields beside it serve the keyboard. */
export function VectorPad({ label, value: [x = 0, y = 0], min, max, onChange }: VectorPadProps) {
  const decimals = clamp(2 - Math.floor(Math.log10(max - min)), 0, 20);
  const valueAt = (fraction: number) => Number((min + withinPad(fraction) * (max - min)).toFixed(decimals)) + 0;
  const percent = (component: number) => `${withinPad((component - min) / (max - min)) * 100}%`;

  const dragging = useDrag<Element>()({
    leaps: true,
    begin: (event) => event.currentTarget,
    move({ start }, { clientX, clientY }) {
      const { left, bottom, width, height } = start.getBoundingClientRect();
      onChange([valueAt((clientX - left) / width), valueAt((bottom - clientY) / height)]);
    },
  });

  return (
    <figure className="vector-pad" aria-label={`Pad of ${label}`} {...dragging}>
      <span style={{ left: percent(x), bottom: percent(y) }} />
    </figure>
  );
}
