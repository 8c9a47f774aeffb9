import { rounded } from "@animgraph/pipeline/clips/clip-data.ts";
import { type CurveKey, valueAt } from "@animgraph/pipeline/document/curves.ts";
import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { Plus } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { flushSync } from "react-dom";
import { IconButton } from "../../../../ui/controls/button.tsx";
import { onDeleteKey } from "../../../../ui/focus.ts";
import { useDrag } from "../../../../ui/use-drag.ts";
import { FrameText } from "../../../../widgets/playback/frame-text.tsx";
import { keyStep, percentOf, timeAt, withinClip } from "./scale.ts";
import { playheadTime } from "./use-clip-preview.ts";
import { heightOf, type Range, rangeOf, valueOf, valueStep } from "./value-scale.ts";
import "./curve-lane.css";

const DRAG_THRESHOLD = 3;

interface CurveLaneProps {
  readonly name: string;
  readonly keys: readonly CurveKey[];
  readonly duration: number;
  readonly isSelected: boolean;
  readonly selectedKey: number | undefined;
  /** Without an index, it is the curve as a whole. */
  readonly onSelect: (index?: number) => void;
  readonly onChange: (keys: readonly CurveKey[], gesture?: Gesture) => void;
  readonly onRemove: () => void;
  readonly onSeek: (time: number) => void;
}

/** The curve across the clip, in a box of 1 by 1. */
function lineOf(keys: readonly CurveKey[], duration: number, range: Range): string {
  const ends = [0, duration].map((time) => ({ time, value: valueAt(keys, time) }));
  const points = [ends[0]!, ...keys.filter(({ time }) => time > 0 && time <= duration), ends[1]!];
  return points.map(({ time, value }) => `${time / duration},${1 - heightOf(value, range)}`).join(" ");
}

/** One curve of the timeline, whose keys move by dragging or with the arrow keys. */
export function CurveLane(props: CurveLaneProps) {
  const { name, keys, duration, isSelected, selectedKey, onSelect, onChange, onRemove, onSeek } = props;
  const [plot, setPlot] = useState<HTMLDivElement | null>(null);
  const draggable = useDrag<{ key: CurveKey; range: Range }>();
  // A range that shrank during a drag would take the key from under the pointer.
  const [heldRange, holdRange] = useState<Range>();
  const range = rangeOf(keys, heldRange);

  function focusKey(index: number) {
    plot?.querySelectorAll<HTMLElement>(".curve-key")[index]?.focus({ preventScroll: true });
  }

  /** A key that is at that time already takes the value. */
  function add(key: CurveKey) {
    const earlier = keys.filter(({ time }) => time < key.time);
    flushSync(() => onChange([...earlier, key, ...keys.filter(({ time }) => time > key.time)]));
    focusKey(earlier.length);
    onSeek(key.time);
  }

  function addAtPlayhead() {
    const time = withinClip(playheadTime(), duration);
    add({ time, value: rounded(valueAt(keys, time)) });
  }

  /** A key stops at its neighbours. On one of them, it makes a step. */
  function move(index: number, time: number, value: number, gesture?: Gesture) {
    const [earliest, latest] = [keys[index - 1]?.time ?? 0, keys[index + 1]?.time ?? Infinity];
    const isAsBefore = time === keys[index]?.time;
    const allowed = isAsBefore ? time : Math.max(earliest, Math.min(withinClip(time, duration), latest));
    onChange(keys.with(index, { ...keys[index], time: allowed, value }), gesture);
    onSeek(allowed);
  }

  function onKeyDown(event: KeyboardEvent, { time, value }: CurveKey, index: number) {
    const [along, up] = [keyStep(event.key), valueStep(event, range)];
    if (along !== undefined) move(index, time + along, value);
    else if (up !== undefined) move(index, time, rounded(value + up));
    else if (event.key === "Delete" || event.key === "Backspace") {
      if (!event.repeat) flushSync(() => onChange(keys.toSpliced(index, 1)));
      focusKey(Math.min(index, keys.length - 2));
    } else return;
    event.preventDefault();
  }

  function handle(key: CurveKey, index: number) {
    return {
      role: "slider",
      tabIndex: 0,
      "aria-label": `key ${index + 1} of ${name}`,
      "aria-valuenow": key.value,
      "aria-valuemin": range.low,
      "aria-valuemax": range.high,
      "aria-valuetext": `${key.value} at ${key.time} s`,
      title: `${key.value} at ${key.time} s`,
      onFocus: () => onSelect(index),
      onKeyDown: (event: KeyboardEvent) => onKeyDown(event, key, index),
      ...draggable({
        slack: DRAG_THRESHOLD,
        begin() {
          holdRange(range);
          onSeek(key.time);
          return { key, range };
        },
        move(drag, { clientY, shiftKey }) {
          const { width, height } = plot!.getBoundingClientRect();
          const [{ key: from, range: scale }, { dx }, dy] = [drag.start, drag, drag.y - clientY];
          const isSideways = Math.abs(dx) > Math.abs(dy);
          const keepsValue = Math.abs(dy) <= DRAG_THRESHOLD || (shiftKey && isSideways);
          const time = shiftKey && !isSideways ? from.time : from.time + (dx / width) * duration;
          move(index, time, keepsValue ? from.value : valueOf(heightOf(from.value, scale) + dy / height, scale), drag);
        },
        end: () => holdRange(undefined),
      }),
    };
  }

  const line = lineOf(keys, duration, range);
  const zero = 1 - heightOf(0, range);
  return (
    <fieldset className="timeline-lane curve-lane" aria-label={`Curve ${name}`} data-selected={isSelected}>
      <span className="timeline-title">
        <button
          type="button"
          className="truncate"
          title={name}
          aria-label={`Select the curve ${name}`}
          onClick={() => onSelect()}
          onKeyDown={onDeleteKey(onRemove)}
        >
          {name}
        </button>
        <FrameText
          className="curve-value"
          role="timer"
          aria-label={`${name} at the playhead`}
          read={() => valueAt(keys, playheadTime()).toFixed(2)}
        />
        <IconButton icon={Plus} label={`Add a key to ${name} at the playhead`} onClick={addAtPlayhead} />
      </span>
      <div
        className="timeline-track"
        onDoubleClick={({ target, currentTarget, clientX, clientY }) => {
          if (target !== currentTarget) return;
          const { bottom, height } = plot!.getBoundingClientRect();
          add({ time: timeAt(clientX, currentTarget, duration), value: valueOf((bottom - clientY) / height, range) });
        }}
      >
        <div className="curve-plot" ref={setPlot}>
          <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
            <polygon points={`0,${zero} ${line} 1,${zero}`} />
            <polyline points={line} />
          </svg>
          {keys.length === 0 && <span className="hint">Double-click to add a key</span>}
          {keys.map((key, index) => (
            <div
              key={index}
              className="curve-key"
              style={{ left: percentOf(key.time, duration), bottom: percentOf(heightOf(key.value, range), 1) }}
              data-selected={index === selectedKey}
              {...handle(key, index)}
            />
          ))}
        </div>
      </div>
    </fieldset>
  );
}
