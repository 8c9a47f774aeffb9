import type { BlendSpacePlan, NodeReadings } from "@animgraph/runtime/authoring";
import { useRef } from "react";
import { moveSample, removeSample, type Sample } from "../../../state/blend-samples.ts";
import { currentPlayer, edit, useEachFrame } from "../../../state/workspace.ts";
import { onDeleteKey } from "../../../ui/focus.ts";
import type { Driver } from "./drivers.ts";
import { placeOf, type Scale, scaleFor, styleAt } from "./scale.ts";
import { usePlotGestures } from "./use-plot-gestures.ts";
import type { SpaceProps } from "./use-space.ts";

/** Beyond this many, only the samples that play or are pointed at are named. */
const MOST_LABELS = 6;

interface PlotProps extends SpaceProps {
  readonly samples: readonly Sample[];
  readonly plan: BlendSpacePlan | undefined;
  readonly drivers: readonly (Driver | undefined)[];
  readonly snaps: boolean;
  readonly chosen: number | undefined;
  readonly onChoose: (listed: number) => void;
}

function describe(position: readonly number[]): string {
  return position.map((at) => Number(at.toFixed(2))).join(", ");
}

function put(element: HTMLElement | null, scales: readonly Scale[], position: readonly number[]) {
  if (element) Object.assign(element.style, styleAt(scales, position));
}

export function Plot({ node, axes, samples, plan, drivers, snaps, chosen, onChoose }: PlotProps) {
  const area = useRef<HTMLDivElement>(null);
  const cursor = useRef<HTMLSpanElement>(null);
  const playhead = useRef<HTMLSpanElement>(null);
  const fitted = axes.map((_, axis) => scaleFor(samples.map(({ position }) => position[axis] ?? 0)));
  const { scales, handlersOf } = usePlotGestures(area, fitted);

  const played = (readings: NodeReadings | undefined, axis: number) => readings?.inputs[axes[axis]?.input ?? ""]?.[0];
  const aim = (readings: NodeReadings | undefined) =>
    scales.map(({ min, max }, axis) => drivers[axis]?.read() ?? unwired(readings, axis) ?? (min + max) / 2);
  // An unwired input reads 0, though a node may play the middle of its range; the weights say which.
  const unwired = (readings: NodeReadings | undefined, axis: number) =>
    drivers[axis] && readings?.clips.length
      ? readings.clips.reduce((sum, { listed, weight }) => sum + weight * (samples[listed]?.position[axis] ?? 0), 0)
      : played(readings, axis);

  useEachFrame((player) => {
    const readings = player.inspect(node.id);
    const target = aim(readings);
    put(cursor.current, scales, target);
    const reached = target.map((at, axis) => (drivers[axis]?.parameter ? (played(readings, axis) ?? at) : at));
    put(playhead.current, scales, reached);
  });

  return (
    <div ref={area} className="plot" data-axes={axes.length} data-crowded={samples.length > MOST_LABELS}>
      <PlotGrid scales={scales} plan={plan} />
      <button
        type="button"
        className="plot-surface"
        aria-label="Blend cursor"
        tabIndex={0}
        disabled={!drivers.some(Boolean) || samples.length === 0}
        {...handlersOf({
          position: () => aim(currentPlayer().inspect(node.id)),
          move: (to, gesture) => to.forEach((at, axis) => at !== undefined && drivers[axis]?.write(at, gesture)),
          snaps: false,
          leaps: true,
        })}
      >
        <span ref={cursor} className="plot-cursor" hidden={samples.length === 0} />
      </button>
      {samples.map(({ clip, plays, position, measured }, listed) => {
        const [left] = placeOf(scales, position);
        const rank = samples.filter((other) => (other.position[0] ?? 0) < (position[0] ?? 0)).length;
        const note = !plays ? ", not playing" : measured.some(Boolean) ? ", measured" : "";
        const name = `${clip} at ${describe(position)}${note}`;
        return (
          <button
            key={listed}
            type="button"
            className="plot-sample"
            aria-label={name}
            title={name}
            data-plays={plays}
            data-measured={measured.every(Boolean)}
            data-chosen={listed === chosen}
            data-side={left < 20 ? "left" : left > 80 ? "right" : "middle"}
            data-below={axes.length === 1 ? rank % 2 === 1 : (position[1] ?? 0) < 0}
            style={styleAt(scales, position)}
            tabIndex={0}
            aria-keyshortcuts="Delete"
            onFocus={() => onChoose(listed)}
            onKeyDownCapture={onDeleteKey(() => edit(removeSample(node, listed)))}
            {...handlersOf({
              position: () => position,
              move: (to, gesture) => edit(moveSample(node.id, axes, listed, to), gesture),
              snaps,
              leaps: false,
            })}
          >
            <span className="plot-halo" data-live="sampleHalo" data-key={listed} />
            <span className="plot-label">
              {clip}
              <b data-live="sampleWeight" data-key={listed} />
            </span>
          </button>
        );
      })}
      <span ref={playhead} className="plot-playhead" hidden={samples.length === 0} />
      {samples.length === 0 && <p className="hint plot-empty">Add clips below to place them here.</p>}
    </div>
  );
}

interface PlotGridProps {
  readonly scales: readonly Scale[];
  readonly plan: BlendSpacePlan | undefined;
}

/** What lies under the samples: ticks, and the triangles or the line within which clips mix. */
function PlotGrid({ scales, plan }: PlotGridProps) {
  const places = plan?.samples.map(({ position }) => placeOf(scales, position).join()) ?? [];
  return (
    <>
      {scales.map(({ ticks }, axis) =>
        ticks.map((tick) => {
          const { left, top } = styleAt(scales, [tick, tick]);
          return (
            <span
              key={`${axis} ${tick}`}
              className="plot-tick"
              aria-hidden
              data-axis={axis}
              data-zero={tick === 0}
              style={axis === 0 ? { left } : { top }}
            >
              <span>{tick}</span>
            </span>
          );
        }),
      )}
      <svg className="plot-mesh" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
        {plan?.triangles.map((corners) => (
          <polygon key={corners.join()} points={corners.map((corner) => places[corner]).join(" ")} />
        ))}
        {plan?.triangles.length === 0 && <polyline points={places.join(" ")} />}
      </svg>
    </>
  );
}
