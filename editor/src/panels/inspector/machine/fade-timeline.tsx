import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import type { Transition } from "@animgraph/pipeline/document/machine/transitions.ts";
import type { Model, NodeId } from "@animgraph/pipeline/document/model.ts";
import { definitionOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import type { TransitionSettings } from "@animgraph/runtime/authoring";
import { type CSSProperties, useRef, useState } from "react";
import { useStore } from "zustand";
import { useEachFrame, useProject } from "../../../state/workspace.ts";
import { measureState, weightAt } from "./fade-shape.ts";
import { TimelineHandle } from "./timeline-handle.tsx";
import "./fade-timeline.css";

/** The length that a state with no clock is drawn at. */
const NOMINAL_SECONDS = 1;
/** Where a fade that may start at any time is drawn. */
const ANY_TIME = 0.5;
const CURVE_PARTS = Array.from({ length: 25 }, (_, step) => step / 24);
const MOST_TICKS = 6;

interface FadeTimelineProps {
  readonly model: Model;
  readonly transition: Transition;
  readonly settings: TransitionSettings;
  readonly onChange: (key: "exitTime" | "duration", value: number, gesture?: Gesture) => void;
}

function ticksUpTo(seconds: number): number[] {
  const power = 10 ** Math.floor(Math.log10(seconds / MOST_TICKS));
  const step = [1, 2, 5, 10].map((each) => each * power).find((each) => seconds / each <= MOST_TICKS) ?? seconds;
  return Array.from({ length: Math.ceil((seconds * 0.9) / step) }, (_, tick) => Number((tick * step).toPrecision(3)));
}

/** The source above, the target below, and the fade between them. */
export function FadeTimeline({ model, transition, settings, onChange }: FadeTimelineProps) {
  // The store changes at every compile, after which the lengths may differ.
  const { instance, paths } = useStore(useProject().player.store).source;
  // The scale holds still during a drag, or the handle would slide from under the pointer.
  const [heldSpan, setHeldSpan] = useState<number>();
  const [source, target] = [transition.from, transition.to].map((state) => {
    const path = paths.get(state ?? "");
    return path !== undefined ? measureState(instance, path) : undefined;
  });
  const junctionOf = (state: NodeId | undefined) => {
    const node = model.nodes.get(state ?? "");
    return node && definitionOf(node)?.junction;
  };
  const isCut = [transition.from, transition.to].map(junctionOf).some((each) => each === "entry" || each === "exit");
  const waitsForEnd = settings.conditions.length === 0 && junctionOf(transition.from) === undefined;
  const exitTime = settings.exitTime ?? (waitsForEnd ? 1 : undefined);
  const duration = isCut ? 0 : settings.duration;
  const cycle = source ?? NOMINAL_SECONDS;
  const start = (exitTime ?? ANY_TIME) * cycle;
  const offset = settings.syncMode === "disabled" ? settings.offset : 0;
  const targetCycle = target ?? NOMINAL_SECONDS;
  const skipped = Math.min(offset, targetCycle);
  const span = heldSpan ?? 1.04 * Math.max(cycle, start + Math.max(duration * 1.25, targetCycle - skipped));
  const stretch = (from: number, seconds: number): CSSProperties => ({
    left: `${(100 * from) / span}%`,
    width: `${(100 * seconds) / span}%`,
  });
  const inertializes = settings.blend === "inertialization";
  const sourceStops = inertializes ? start : start + duration;
  const curve = CURVE_PARTS.map((part) => `${part},${1 - weightAt(settings, part)}`).join(" ");
  const handle = { span, onHold: (isHeld: boolean) => setHeldSpan(isHeld ? span : undefined) };
  const fade = isCut ? "A cut, as always at an Entry or Exit Node" : inertializes ? "Inertialized" : "Cross-fade";
  const moment = source === undefined ? `${Math.round((100 * start) / cycle)}%` : `${start.toFixed(2)} s`;
  const when = exitTime === undefined ? "at any time" : `from ${moment} into the source`;

  const playhead = useRef<HTMLSpanElement>(null);
  useEachFrame((player) => {
    const running = player.inspectMachine(transition.machine)?.transitions;
    const progress = running?.findLast(({ index }) => index === transition.index)?.progress;
    playhead.current?.toggleAttribute("hidden", progress === undefined);
    playhead.current?.style.setProperty("left", `${100 * (progress ?? 0)}%`);
  });

  return (
    <figure className="fade-timeline" aria-label="Timeline" data-blend={settings.blend}>
      <div className="fade-tracks">
        {ticksUpTo(span).map((tick) => (
          <span key={tick} className="fade-tick" style={stretch(tick, 0)} aria-hidden>
            {tick === 0 ? "0" : `${tick} s`}
          </span>
        ))}
        {sourceStops > cycle && <div className="fade-bar fade-overrun" style={stretch(cycle, sourceStops - cycle)} />}
        <StateBar side="source" name={settings.from || "Any state"} seconds={source} style={stretch(0, cycle)} />
        {sourceStops < cycle && (
          <div className="fade-bar fade-unplayed" style={stretch(sourceStops, cycle - sourceStops)} />
        )}
        <StateBar side="target" name={settings.to} seconds={target} style={stretch(start - skipped, targetCycle)} />
        {skipped > 0 && (
          <div className="fade-bar fade-unplayed fade-skipped" style={stretch(start - skipped, skipped)} />
        )}
        <div className="fade-band" style={stretch(start, duration)} data-floating={exitTime === undefined}>
          <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
            <polygon className="fade-source-share" points={`${curve} 0,0`} />
            <polygon className="fade-target-share" points={`${curve} 1,1`} />
            <polyline points={curve} />
          </svg>
          <span className="fade-playhead" ref={playhead} />
        </div>
        <TimelineHandle
          {...handle}
          side="source"
          label="Start of the fade"
          at={start}
          value={exitTime ?? ANY_TIME}
          valueText={exitTime === undefined ? "Any time" : `${Math.round(exitTime * 100)}% of the source`}
          secondsPerUnit={cycle}
          max={1}
          onChange={(value, gesture) => onChange("exitTime", value, gesture)}
        />
        {!isCut && (
          <TimelineHandle
            {...handle}
            side="target"
            label="End of the fade"
            at={start + duration}
            value={duration}
            valueText={`${duration} s after its start`}
            secondsPerUnit={1}
            onChange={(value, gesture) => onChange("duration", value, gesture)}
          />
        )}
      </div>
      <figcaption className="hint">
        {isCut ? `${fade}.` : `${fade} over ${duration} s, ${when}.`}
        {offset > 0 && ` The target starts ${offset} s in.`}
        {inertializes && !isCut && " The source stops, and its offset dies away."}
      </figcaption>
    </figure>
  );
}

interface StateBarProps {
  readonly side: "source" | "target";
  readonly name: string;
  readonly seconds: number | undefined;
  readonly style: CSSProperties;
}

function StateBar({ side, name, seconds, style }: StateBarProps) {
  const length = seconds === undefined ? "" : `${seconds.toFixed(2)} s`;
  return (
    <div
      className="fade-bar"
      data-side={side}
      data-timeless={seconds === undefined}
      style={style}
      title={`${name} ${length}`}
    >
      <strong className="truncate">{name}</strong> <span>{length}</span>
    </div>
  );
}
