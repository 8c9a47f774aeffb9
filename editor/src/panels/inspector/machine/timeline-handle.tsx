import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { clamp } from "@animgraph/runtime/authoring";
import type { KeyboardEvent } from "react";
import { useDrag } from "../../../ui/use-drag.ts";

const KEY_STEPS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

interface TimelineHandleProps {
  readonly side: "source" | "target";
  readonly label: string;
  /** Its place, and the width of the timeline, in seconds. */
  readonly at: number;
  readonly span: number;
  readonly value: number;
  readonly valueText: string;
  readonly secondsPerUnit: number;
  readonly max?: number;
  readonly onChange: (value: number, gesture?: Gesture) => void;
  readonly onHold: (isHeld: boolean) => void;
}

/** Drag it, or step it with the arrow keys. Shift makes the steps finer. */
export function TimelineHandle(props: TimelineHandleProps) {
  const { side, label, at, span, value, valueText, secondsPerUnit, max, onChange, onHold } = props;
  const change = (next: number, gesture?: Gesture) =>
    onChange(clamp(Number(next.toFixed(2)), 0, max ?? Infinity), gesture);

  const dragging = useDrag<{ readonly value: number; readonly unitsPerPixel: number }>()({
    begin({ currentTarget }) {
      onHold(true);
      return { value, unitsPerPixel: span / secondsPerUnit / (currentTarget.parentElement?.clientWidth ?? Infinity) };
    },
    move: (drag) => change(drag.start.value + drag.dx * drag.start.unitsPerPixel, drag),
    end: () => onHold(false),
  });

  function onKeyDown(event: KeyboardEvent) {
    const step = KEY_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    change(value + step * (event.shiftKey ? 0.01 : 0.05));
  }

  return (
    <div
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- A range input has a track of its own.
      role="slider"
      tabIndex={0}
      className="fade-handle"
      data-side={side}
      style={{ left: `${100 * Math.min(at / span, 1)}%` }}
      title={`${label}: ${valueText}`}
      aria-label={label}
      aria-valuenow={value}
      aria-valuetext={valueText}
      aria-valuemin={0}
      aria-valuemax={max ?? span}
      {...dragging}
      onKeyDown={onKeyDown}
    />
  );
}
