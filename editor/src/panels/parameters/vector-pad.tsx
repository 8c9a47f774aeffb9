import type { PointerEvent } from "react";

interface VectorPadProps {
  readonly label: string;
  readonly value: readonly number[];
  /** The range of both axes. */
  readonly min: number;
  readonly max: number;
  readonly onChange: (value: readonly number[]) => void;
}

const withinPad = (fraction: number) => Math.min(Math.max(fraction, 0), 1);

/** A square to drag a vector2 in, with Y upward. The number fields beside it serve the keyboard. */
export function VectorPad({ label, value: [x = 0, y = 0], min, max, onChange }: VectorPadProps) {
  const decimals = Math.min(Math.max(2 - Math.floor(Math.log10(max - min)), 0), 20);
  const valueAt = (fraction: number) => Number((min + withinPad(fraction) * (max - min)).toFixed(decimals)) + 0;
  const percent = (component: number) => `${withinPad((component - min) / (max - min)) * 100}%`;

  function follow({ currentTarget, pointerId, clientX, clientY }: PointerEvent) {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, bottom, width, height } = currentTarget.getBoundingClientRect();
    onChange([valueAt((clientX - left) / width), valueAt((bottom - clientY) / height)]);
  }

  function grab(event: PointerEvent) {
    if (event.button === 0) event.currentTarget.setPointerCapture(event.pointerId);
    follow(event);
  }

  return (
    <figure className="vector-pad" aria-label={`Pad of ${label}`} onPointerDown={grab} onPointerMove={follow}>
      <span style={{ left: percent(x), bottom: percent(y) }} />
    </figure>
  );
}
