import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { type KeyboardEvent, useRef } from "react";
import { useDrag } from "../../../ui/use-drag.ts";
import type { Pixel } from "../scene/lens.ts";
import { faceLabel, moveTo, type Picture, pictureStore, pixelIn, usePicture } from "../scene/picture.ts";

/** A number that the user can drag, as one picture shows it. */
export interface GripReading {
  readonly value: number;
  readonly at: Pixel;
  /** The value that would bring the grip nearest to a pixel. */
  readonly valueAt: (pixel: Pixel) => number;
}

interface ValueGripProps {
  readonly label: string;
  readonly unit: string;
  /** What an arrow key adds. Shift makes it ten times as much. */
  readonly step: number;
  readonly read: (picture: Picture) => GripReading | undefined;
  readonly write: (value: number, gesture?: Gesture) => void;
}

const SIGNS: Readonly<Record<string, number>> = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

export function ValueGrip({ label, unit, step, read, write }: ValueGripProps) {
  const group = useRef<SVGGElement>(null);
  const grip = useRef<SVGCircleElement>(null);
  const text = useRef<SVGTextElement>(null);
  const draggable = useDrag<Pixel>();
  const reading = () => {
    const { picture } = pictureStore.getState();
    return picture && read(picture);
  };

  usePicture((picture) => {
    const shown = read(picture);
    group.current?.setAttribute("display", shown ? "inline" : "none");
    if (!shown) return;
    moveTo(group.current, shown.at);
    faceLabel(text.current, shown.at.x, picture.lens.width, 10);
    grip.current?.setAttribute("aria-valuenow", String(shown.value));
    text.current?.replaceChildren(`${label} ${shown.value}${unit}`);
  });

  const dragging = draggable({
    // The grip keeps its offset from the pointer, so that a press beside its middle does not make it jump.
    begin(event) {
      const [at, press] = [reading()?.at, pixelIn(event)];
      return at && { x: at.x - press.x, y: at.y - press.y };
    },
    move(drag, event) {
      const { x, y } = pixelIn(event);
      const value = reading()?.valueAt({ x: x + drag.start.x, y: y + drag.start.y });
      if (value !== undefined) write(value, drag);
    },
  });

  function nudge(event: KeyboardEvent) {
    const [sign, value] = [SIGNS[event.key], reading()?.value];
    if (sign === undefined || value === undefined) return;
    event.preventDefault();
    write(value + sign * step * (event.shiftKey ? 10 : 1));
  }

  return (
    <g ref={group} className="value-grip">
      {/* oxlint-disable-next-line jsx-a11y/prefer-tag-over-role, jsx-a11y/role-has-required-aria-props -- SVG has no input, and each picture sets the value. */}
      <circle ref={grip} r={4} role="slider" tabIndex={0} aria-label={label} onKeyDown={nudge} {...dragging} />
      <text ref={text} y={-8} />
    </g>
  );
}
