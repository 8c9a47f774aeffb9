import { rounded } from "@animgraph/pipeline/clips/clip-data.ts";
import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import type { Moment } from "@animgraph/pipeline/document/moments.ts";
import type { CSSProperties, KeyboardEvent, ReactNode } from "react";
import { useDrag } from "../../../../ui/use-drag.ts";
import { keyStep, percentOf, placeItems, secondsPerPixel, timeAt, withinClip } from "./scale.ts";

const DRAG_THRESHOLD = 3;

interface Item extends Moment {
  /** Where a section's bar ends. That is no handle, but the start of the next. */
  readonly until?: number;
  /** Follows its name. */
  readonly badge?: ReactNode;
}

interface LaneProps {
  readonly title: string;
  /** Its accessible name, where that says more than its title. */
  readonly label?: string;
  readonly kind: "event" | "marker" | "contact" | "section" | "stretch";
  readonly duration: number;
  /** A contact's end comes before its start when it runs over the end of the loop. */
  readonly items: readonly Item[];
  readonly selected?: number | undefined;
  readonly action?: ReactNode;
  readonly onSelect?: (index: number) => void;
  readonly onMove: (index: number, moved: Moment, gesture?: Gesture) => void;
  readonly onRemove: (index: number) => void;
  readonly onAdd?: (time: number) => void;
  /** Told the time of whatever the user holds, so that the character can show it. */
  readonly onSeek: (time: number) => void;
}

type Part = "whole" | "start" | "end";

/** A contact may be moved over the end of the loop. Anything else stays inside the clip. */
function shifted(item: Moment, part: Part, by: number, duration: number, wraps: boolean): Moment {
  const { time, end } = item;
  const place = (at: number) => withinClip(wraps ? ((at % duration) + duration) % duration : at, duration);
  if (end === undefined) return { ...item, time: place(time + by) };
  if (part === "start") return { ...item, time: Math.min(place(time + by), wraps ? duration : end) };
  if (part === "end") return { ...item, end: Math.max(place(end + by), wraps ? 0 : time) };
  const allowed = rounded(wraps ? by : Math.max(-time, Math.min(by, duration - end)));
  return { ...item, time: place(time + allowed), end: place(end + allowed) };
}

/** One row of the timeline, whose items move by dragging or with the arrow keys. */
export function Lane(props: LaneProps) {
  const { title, kind, duration, items, selected, action, onSelect, onMove, onRemove, onAdd, onSeek } = props;
  const draggable = useDrag<Moment>();
  const wraps = kind === "contact";
  const places = wraps || kind === "section" || kind === "stretch" ? [] : placeItems(items, duration);

  function handle(item: Moment, index: number, part: Part) {
    const timeOf = ({ time, end }: Moment) => (part === "end" ? (end ?? time) : time);
    function move(from: Moment, by: number, gesture?: Gesture) {
      const moved = shifted(from, part, by, duration, wraps);
      onMove(index, moved, gesture);
      onSeek(timeOf(moved));
    }
    return {
      role: "slider",
      tabIndex: 0,
      "aria-label": `${part === "whole" ? "" : `${part} of `}${kind} ${item.name}`,
      "aria-valuenow": timeOf(item),
      "aria-valuemin": 0,
      "aria-valuemax": duration,
      "data-part": part,
      onFocus: () => onSelect?.(index),
      ...draggable({
        slack: DRAG_THRESHOLD,
        sideways: true,
        begin() {
          onSeek(timeOf(item));
          return item;
        },
        move: (drag, event) => move(drag.start, drag.dx * secondsPerPixel(event, ".timeline-track", duration), drag),
      }),
      onKeyDown(event: KeyboardEvent) {
        const step = keyStep(event.key);
        if (step !== undefined) move(item, step);
        else if (event.key === "Delete" || event.key === "Backspace") onRemove(index);
        else return;
        event.preventDefault();
      },
    };
  }

  return (
    <fieldset className="timeline-lane" aria-label={props.label ?? title} data-kind={kind}>
      <span className="timeline-title">
        <span className="truncate" title={props.label}>
          {title}
        </span>
        {action}
      </span>
      <div
        className="timeline-track"
        style={{ "--rows": Math.max(0, ...places.map(({ row }) => row)) + 1 } as CSSProperties}
        onDoubleClick={({ target, currentTarget, clientX }) =>
          // Sections fill their lane, so a new one splits another.
          (target === currentTarget || kind === "section") && onAdd?.(timeAt(clientX, currentTarget, duration))
        }
      >
        {items.length === 0 && onAdd && <span className="hint">Double-click to add</span>}
        {items.map((item, index) => {
          const { name, time, end, until, badge } = item;
          const overruns = wraps && end !== undefined && end < time;
          const style = {
            "--row": places[index]?.row ?? 0,
            "--start": percentOf(time, duration),
            "--end": percentOf(end ?? until ?? time, duration),
          } as CSSProperties;
          return (
            <div
              key={index}
              className="timeline-item"
              style={style}
              data-range={(end ?? until) !== undefined}
              data-overruns={overruns}
              data-selected={index === selected}
              data-name-before={places[index]?.nameBefore}
            >
              <div {...handle(item, index, "whole")}>
                {!wraps && kind !== "stretch" && <span className="truncate">{name}</span>}
                {badge}
              </div>
              {end !== undefined && <div {...handle(item, index, "start")} />}
              {end !== undefined && <div {...handle(item, index, "end")} />}
            </div>
          );
        })}
      </div>
    </fieldset>
  );
}
