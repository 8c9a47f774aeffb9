import { rounded } from "@animgraph/pipeline/clips/clip-data.ts";
import type { Span } from "@animgraph/pipeline/document/edits/clips/cut-off.ts";
import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import type { Moment } from "@animgraph/pipeline/document/moments.ts";
import { clamp } from "@animgraph/runtime/authoring";
import { type CSSProperties, type KeyboardEvent, useRef } from "react";
import { useEachFrame } from "../../../../state/workspace.ts";
import { useDrag } from "../../../../ui/use-drag.ts";
import { keyStep, percentOf, secondsPerPixel, snapped, ticksOf } from "./scale.ts";
import { playheadTime } from "./use-clip-preview.ts";
import "./trim-strip.css";

/** How near a key a handle must come to snap to it. */
const SNAP_PIXELS = 6;
const DRAG_THRESHOLD = 2;

interface TrimStripProps {
  /** Of the whole animation. */
  readonly duration: number;
  readonly span: Span;
  readonly frames: readonly number[];
  readonly cutOff: readonly Moment[];
  readonly onMove: (side: keyof Span, time: number, gesture?: Gesture) => void;
}

/** The whole animation, with the clip between two handles. The timeline shows the clip alone, however short it is. */
export function TrimStrip({ duration, span, frames, cutOff, onMove }: TrimStripProps) {
  const playhead = useRef<HTMLDivElement>(null);
  const draggable = useDrag<number>();
  useEachFrame(() =>
    playhead.current?.style.setProperty("translate", percentOf(span.start + playheadTime(), duration)),
  );

  function handle(side: keyof Span) {
    const moveTo = (time: number, reach: number, gesture?: Gesture) =>
      onMove(side, snapped(clamp(time, 0, duration), frames, reach), gesture);
    return {
      role: "slider",
      tabIndex: 0,
      "aria-label": `Clip ${side}`,
      "aria-valuenow": rounded(span[side]),
      "aria-valuemin": 0,
      "aria-valuemax": duration,
      "data-side": side,
      ...draggable({
        slack: DRAG_THRESHOLD,
        sideways: true,
        begin: () => span[side],
        move(drag, event) {
          const perPixel = secondsPerPixel(event, ".trim-track", duration);
          moveTo(drag.start + drag.dx * perPixel, SNAP_PIXELS * perPixel, drag);
        },
      }),
      onKeyDown(event: KeyboardEvent) {
        const step = keyStep(event.key);
        if (step === undefined) return;
        event.preventDefault();
        moveTo(span[side] + step, Math.abs(step) / 2);
      },
    };
  }

  const style = { "--start": percentOf(span.start, duration), "--end": percentOf(span.end, duration) } as CSSProperties;
  return (
    <div className="trim-strip" style={style}>
      <div className="trim-track">
        {ticksOf(duration).map((time) => (
          <span key={time} style={{ left: percentOf(time, duration) }}>
            {time}
          </span>
        ))}
        <div className="trim-kept" />
        {cutOff.map(({ name, time }, index) => (
          <i key={index} title={name} style={{ left: percentOf(time, duration) }} />
        ))}
        <div className="trim-playhead" ref={playhead} />
        <div {...handle("start")} />
        <div {...handle("end")} />
      </div>
    </div>
  );
}
