import { bodyFields, limitFields, setBodyKey, storedBodies } from "@animgraph/pipeline/document/edits/ragdoll.ts";
import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { getKey, withKey } from "@animgraph/pipeline/document/json.ts";
import { type BodyReadings, conjugate, minus, plus, rotate, times } from "@animgraph/runtime/authoring";
import { useRef } from "react";
import { currentModel, edit } from "../../../state/workspace.ts";
import { polyline } from "../overlay/svg-path.ts";
import type { Lens } from "../scene/lens.ts";
import { type Picture, pictureStore, usePicture } from "../scene/picture.ts";
import { Gizmo } from "../overlay/gizmo.tsx";
import type { Handle } from "../overlay/handles.ts";
import { angleNear, type LimitArc, limitArcs, needleOf, type RangeName, rangeNames, reachOf } from "./limit-arcs.ts";
import { type GripReading, ValueGrip } from "./value-grip.tsx";

const MILLIMETRE = 0.001;
/** In degrees, between the points of a drawn arc. */
const ARC_STEP = 5;
/** In pixels. Nearer to the capsule's ends, the radius's grip would lie under theirs. */
const LEAST_GRIP_GAP = 14;

const toMillimetres = (metres: number) => Number(metres.toFixed(3)) + 0;

/** Undefined while it is behind the camera. */
function bodyIn(picture: Picture | undefined, joint: string): BodyReadings | undefined {
  const body = picture?.bodies.find(({ name }) => name === joint);
  return body && picture && picture.lens.project(body.position).scale > 0 ? body : undefined;
}

function endHandle(joint: string, end: "from" | "to"): Handle {
  const shown = () => bodyIn(pictureStore.getState().picture, joint);
  return {
    key: end,
    label: bodyFields[end].label,
    read: () => shown()?.[end],
    write(point, gesture) {
      const body = shown();
      if (!body) return;
      const inJoint = times(rotate(conjugate(body.rotation), minus(point, body.position)), 1 / body.scale);
      edit(setBodyKey(joint, end, inJoint.map(toMillimetres)), gesture);
    },
  };
}

/** The grip lies on the capsule's outline, halfway along it. */
function readRadius(lens: Lens, body: BodyReadings): GripReading {
  const [from, to] = [lens.project(body.from), lens.project(body.to)];
  const middle = lens.project(times(plus(body.from, body.to), 0.5));
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  const [x, y] = [Math.sin(heading), -Math.cos(heading)];
  const pixelsPerUnit = middle.scale * body.scale;
  const { radius } = body.settings;
  const gap = Math.max(LEAST_GRIP_GAP, radius * pixelsPerUnit);
  return {
    value: radius,
    at: { x: middle.x + x * gap, y: middle.y + y * gap },
    valueAt: (pixel) => ((pixel.x - middle.x) * x + (pixel.y - middle.y) * y) / pixelsPerUnit,
  };
}

function sectorPath(lens: Lens, { centre, range: [least, most], pointAt }: LimitArc): string {
  const span = Math.min(most - least, 360);
  const steps = Math.ceil(span / ARC_STEP) || 1;
  const rim = Array.from({ length: steps + 1 }, (_, step) => pointAt(least + (span * step) / steps));
  return `${polyline([centre, ...rim].map((point) => lens.project(point)))}Z`;
}

function arcIn(picture: Picture | undefined, joint: string, name: RangeName): LimitArc | undefined {
  const body = bodyIn(picture, joint);
  return body && picture && limitArcs(body, reachOf(picture.lens, body))?.[name];
}

/** One range as a fan, with a grip at each end. */
function LimitGizmo({ joint, name }: { readonly joint: string; readonly name: RangeName }) {
  const fan = useRef<SVGPathElement>(null);
  usePicture((picture) => {
    const arc = arcIn(picture, joint, name);
    fan.current?.setAttribute("d", arc ? sectorPath(picture.lens, arc) : "");
  });

  function read(picture: Picture, end: 0 | 1): GripReading | undefined {
    const [arc, { lens }] = [arcIn(picture, joint, name), picture];
    if (!arc) return undefined;
    const value = arc.range[end];
    return { value, at: lens.project(arc.pointAt(value)), valueAt: (pixel) => angleNear(lens, arc, pixel, value) };
  }

  function write(end: 0 | 1, angle: number, gesture?: Gesture) {
    const range = arcIn(pictureStore.getState().picture, joint, name)?.range;
    if (!range) return;
    const [least, most] = end === 0 ? [-180, range[1]] : [range[0], 180];
    const limits = getKey(getKey(storedBodies(currentModel().settings), joint), "limits");
    const changed = range.with(end, Math.max(least, Math.min(angle, most)));
    edit(setBodyKey(joint, "limits", withKey(limits, name, changed)), gesture);
  }

  const { label } = limitFields[name];
  return (
    <g className="limit-gizmo" data-limit={name}>
      <path ref={fan} />
      {([0, 1] as const).map((end) => (
        <ValueGrip
          key={end}
          label={`${end === 0 ? "Least" : "Most"} ${label.toLowerCase()}`}
          unit="°"
          step={1}
          read={(picture) => read(picture, end)}
          write={(angle, gesture) => write(end, angle, gesture)}
        />
      ))}
    </g>
  );
}

/** The selected body's limits, and the grips that shape it. */
export function BodyGizmos({ joint }: { readonly joint: string }) {
  const needle = useRef<SVGPathElement>(null);
  usePicture((picture) => {
    const [body, { lens }] = [bodyIn(picture, joint), picture];
    const ends = body?.limits ? [body.position, needleOf(body, reachOf(lens, body))] : undefined;
    needle.current?.setAttribute("d", ends ? polyline(ends.map((point) => lens.project(point))) : "");
  });
  return (
    <g className="body-gizmos">
      <path ref={needle} className="limit-needle" />
      {rangeNames.map((name) => (
        <LimitGizmo key={name} joint={joint} name={name} />
      ))}
      <ValueGrip
        label={bodyFields.radius.label}
        unit=" m"
        step={MILLIMETRE}
        read={(picture) => {
          const body = bodyIn(picture, joint);
          return body && readRadius(picture.lens, body);
        }}
        write={(radius, gesture) =>
          edit(setBodyKey(joint, "radius", toMillimetres(Math.max(MILLIMETRE, radius))), gesture)
        }
      />
      <Gizmo handle={endHandle(joint, "from")} />
      <Gizmo handle={endHandle(joint, "to")} />
    </g>
  );
}
