import type { Rig } from "@animgraph/runtime";
import { clamp } from "@animgraph/runtime/authoring";
import { useEffect, useRef, useState } from "react";
import { endJointPick, viewportStore } from "../../../state/page/viewport.ts";
import { onEscape } from "../../../ui/escape.ts";
import type { Pixel } from "../scene/lens.ts";
import { faceLabel, moveTo, type Picture, pictureStore, usePicture } from "../scene/picture.ts";
import { watchCanvas } from "./canvas-clicks.ts";

/** In pixels: how near the pointer is when it is on a joint or a bone, and how far a joint attracts it otherwise. */
const TOUCH = 9;
const ATTRACTION = 22;

function distanceToBone(point: Pixel, from: Pixel, to: Pixel): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const share = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const along = clamp(share, 0, 1);
  return Math.hypot(from.x + dx * along - point.x, from.y + dy * along - point.y);
}

/** The index of the joint at a pixel. A bone stands for the joint that turns it. */
function jointUnder(
  pointer: Pixel,
  places: readonly (Pixel | undefined)[],
  joints: readonly { readonly parent: number }[],
): number | undefined {
  const nearest = (reach: number, measure: (place: Pixel, joint: number) => number) => {
    const distances = places.map((place, joint) => (place ? measure(place, joint) : Infinity));
    const least = Math.min(...distances);
    return least <= reach ? distances.indexOf(least) : undefined;
  };
  const toJoint = ({ x, y }: Pixel) => Math.hypot(x - pointer.x, y - pointer.y);
  const parentOf = (joint: number) => joints[joint]?.parent ?? -1;
  const boneEnd = nearest(TOUCH, (place, joint) => {
    const from = places[parentOf(joint)];
    return from ? distanceToBone(pointer, from, place) : Infinity;
  });
  return nearest(TOUCH, toJoint) ?? (boneEnd === undefined ? nearest(ATTRACTION, toJoint) : parentOf(boneEnd));
}

function placesIn({ lens, joints }: Picture): (Pixel | undefined)[] {
  return joints().map((point) => {
    const place = point && lens.project(point);
    return place && place.scale > 0 ? place : undefined;
  });
}

/** Marks the joints, names the one under the pointer and takes a click. The camera still gets every gesture. */
export function JointPicker({ rig }: { readonly rig: Rig }) {
  const dots = useRef<SVGGElement>(null);
  const tag = useRef<SVGGElement>(null);
  const label = useRef<SVGTextElement>(null);
  const [hovered, setHovered] = useState<number>();

  usePicture((picture) => {
    const places = placesIn(picture);
    const hidden = { x: -100, y: -100 };
    for (const [joint, place] of places.entries()) moveTo(dots.current?.children[joint], place ?? hidden);
    const place = places[hovered ?? -1] ?? hidden;
    moveTo(tag.current, place);
    faceLabel(label.current, place.x, picture.lens.width, 12);
  });

  useEffect(() => {
    const stops = [
      watchCanvas(dots.current, {
        under(pixel) {
          const { picture } = pictureStore.getState();
          return picture && jointUnder(pixel, placesIn(picture), rig.joints);
        },
        hover: setHovered,
        click(index) {
          const [joint, { pick }] = [rig.joints[index ?? -1], viewportStore.getState()];
          if (!joint) return;
          endJointPick();
          pick?.take(joint.name);
        },
      }),
      onEscape(endJointPick),
    ];
    return () => stops.forEach((stop) => stop());
  }, [rig]);

  return (
    <g className="joint-picker">
      <g ref={dots}>
        {rig.joints.map(({ name }) => (
          <circle key={name} r={2.5} data-joint={name} />
        ))}
      </g>
      <g ref={tag} className="joint-picker-tag">
        <circle r={6} />
        <text ref={label} y={4}>
          {rig.joints[hovered ?? -1]?.name}
        </text>
      </g>
    </g>
  );
}
