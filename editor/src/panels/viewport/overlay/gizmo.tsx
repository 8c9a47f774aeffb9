import { type KeyboardEvent, useRef } from "react";
import type { Triple } from "../../../state/world/terrain.ts";
import { useDrag } from "../../../ui/use-drag.ts";
import type { Pixel } from "../scene/lens.ts";
import { faceLabel, moveTo, type Picture, pictureStore, pixelIn, usePicture } from "../scene/picture.ts";
import type { Handle } from "./handles.ts";

const AXES = { X: [1, 0, 0], Y: [0, 1, 0], Z: [0, 0, 1] } as const satisfies Record<string, Triple>;
/** In pixels. An arrow that looks shorter than the least points at the camera, and is hidden. */
const ARROW = { start: 11, length: 46, least: 19 };
/** A gizmo that is out of view waits this many pixels inside the edge. */
const EDGE = 12;
/** In metres; Shift makes it ten times as far. */
const NUDGE = 0.01;
const NUDGES: Readonly<Record<string, readonly [axis: Triple, sign: number]>> = {
  ArrowRight: [AXES.X, 1],
  ArrowLeft: [AXES.X, -1],
  ArrowUp: [AXES.Y, 1],
  ArrowDown: [AXES.Y, -1],
  PageUp: [AXES.Z, 1],
  PageDown: [AXES.Z, -1],
};

function shifted([x, y, z]: Triple, [dx, dy, dz]: Triple, by: number): Triple {
  return [x + dx * by, y + dy * by, z + dz * by];
}

function placeOf({ lens }: Picture, point: Triple) {
  const { x, y, scale } = lens.project(point);
  const within = (value: number, size: number) => Math.max(EDGE, Math.min(value, size - EDGE));
  const shown = { x: within(x, lens.width), y: within(y, lens.height) };
  return { ...shown, scale, isAway: scale < 0 || shown.x !== x || shown.y !== y };
}

/** Where a point goes as the pointer moves on from `press`: along an axis, or else across the view. */
function dragFrom(picture: Picture, start: Triple, press: Pixel, axis: Triple | undefined) {
  const { lens, centre } = picture;
  const { x, y, isAway } = placeOf(picture, start);
  const grip = axis && lens.along(start, axis, press);
  return (pointer: Pixel): Triple | undefined => {
    if (!axis) return lens.beside(isAway ? centre : start, { x: x + pointer.x - press.x, y: y + pointer.y - press.y });
    const reached = lens.along(start, axis, pointer);
    return grip === undefined || reached === undefined ? undefined : shifted(start, axis, reached - grip);
  };
}

/** A point to drag, by its middle or along an axis. It lies over the canvas, so the camera never sees the gesture. */
export function Gizmo({ handle: { label, read, write } }: { readonly handle: Handle }) {
  const group = useRef<SVGGElement>(null);
  const plumb = useRef<SVGPathElement>(null);
  const arrows = useRef<SVGGElement>(null);
  const text = useRef<SVGTextElement>(null);
  const draggable = useDrag<ReturnType<typeof dragFrom>>();

  usePicture((picture) => {
    const point = read();
    group.current?.setAttribute("display", point ? "inline" : "none");
    if (!point) return;
    const { lens } = picture;
    const place = placeOf(picture, point);
    moveTo(group.current, place);
    group.current?.setAttribute("data-away", String(place.isAway));
    faceLabel(text.current, place.x, lens.width, 10);
    const offset = (other: Triple) => {
      const { x, y } = lens.project(other);
      return [x - place.x, y - place.y] as const;
    };
    const foot = offset([point[0], picture.groundAt(point), point[2]]);
    plumb.current?.setAttribute("d", `M0 0L${foot.join(" ")}m-5 0a5 2 0 1 0 10 0a5 2 0 1 0 -10 0`);
    for (const [index, axis] of Object.values(AXES).entries()) {
      const [x, y] = offset(shifted(point, axis, ARROW.length / place.scale));
      const length = Math.hypot(x, y);
      const arrow = arrows.current?.children[index];
      arrow?.setAttribute("display", length < ARROW.least ? "none" : "inline");
      arrow?.setAttribute("transform", `rotate(${(Math.atan2(y, x) * 180) / Math.PI})`);
      for (const path of arrow?.children ?? [])
        path.setAttribute("d", `M${ARROW.start} 0H${length - 7}v-3l7 3l-7 3v-3`);
    }
  });

  const grip = (axis?: Triple) =>
    draggable({
      begin(event) {
        const [{ picture }, start] = [pictureStore.getState(), read()];
        return picture && start && dragFrom(picture, start, pixelIn(event), axis);
      },
      move(drag, event) {
        const point = drag.start(pixelIn(event));
        if (point) write(point, drag);
      },
    });

  function nudge(event: KeyboardEvent) {
    const [axis, sign = 0] = NUDGES[event.key] ?? [];
    const point = read();
    if (!axis || !point) return;
    event.preventDefault();
    write(shifted(point, axis, sign * NUDGE * (event.shiftKey ? 10 : 1)));
  }

  return (
    <g ref={group} className="gizmo" data-gizmo={label}>
      <path ref={plumb} className="gizmo-plumb" />
      <g ref={arrows} className="gizmo-arrows">
        {Object.entries(AXES).map(([name, axis]) => (
          <g key={name} data-axis={name} {...grip(axis)}>
            <path className="gizmo-reach" />
            <path />
          </g>
        ))}
      </g>
      <text ref={text} y={20}>
        {label}
      </text>
      <circle
        className="gizmo-grip"
        r={7}
        // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- SVG has no button.
        role="button"
        tabIndex={0}
        aria-label={`Move ${label}`}
        aria-keyshortcuts={Object.keys(NUDGES).join(" ")}
        onKeyDown={nudge}
        {...grip()}
      />
    </g>
  );
}
