import { isMatchingNode } from "@animgraph/pipeline/document/nodes/matching.ts";
import { inspectMatching, type PathPoint } from "@animgraph/runtime/debug";
import { useRef } from "react";
import { useShallow } from "zustand/react/shallow";
import { currentSource, useModel, usePlayer } from "../../../state/workspace.ts";
import { type Picture, usePicture } from "../scene/picture.ts";
import { polyline } from "./svg-path.ts";
import "./matching-paths.css";

const KINDS = [
  { kind: "wanted", label: "Wanted", size: 0.11 },
  // Smaller, so that both show where they agree.
  { kind: "matched", label: "Matched", size: 0.065 },
] as const;

/** An arrowhead's corners: ahead, and to the left. */
const ARROW = [
  [1.3, 0],
  [-0.7, 0.8],
  [-0.3, 0],
  [-0.7, -0.8],
] as const;

/** The nodes that the source on show plays. A clip's preview has none. */
function useMatchingNodes() {
  const paths = usePlayer(({ source }) => source.paths);
  return useModel(useShallow(({ nodes }) => [...paths.keys()].filter((id) => isMatchingNode(nodes.get(id)))));
}

/** SVG path data for the line, and for an arrowhead on the ground at each point ahead. */
function trace(path: readonly PathPoint[], size: number, { lens, groundAt, centre }: Picture) {
  const onGround = (points: readonly (readonly [x: number, z: number])[]) => {
    const places = points.map(([x, z]) => lens.project([x, groundAt([x, 0, z]), z]));
    return places.every(({ scale }) => scale > 0) ? polyline(places) : "";
  };
  const metres = size * Math.abs(centre[1] - groundAt(centre));
  const arrow = ({ position: [x, , z], facing: [sin, , cos] }: PathPoint) =>
    onGround(
      ARROW.map(([ahead, left]) => [x + metres * (ahead * sin + left * cos), z + metres * (ahead * cos - left * sin)]),
    );
  const arrows = path.slice(1).map(arrow).filter(Boolean);
  return [onGround(path.map(({ position: [x, , z] }) => [x, z])), arrows.map((each) => `${each}Z`).join("")];
}

/** Where each Motion Matching node is asked to go in the next second, and where its take goes. */
export function MatchingPaths() {
  const nodes = useMatchingNodes();
  const group = useRef<SVGGElement>(null);
  usePicture((picture) => {
    const { instance, paths } = currentSource();
    const readings = nodes.flatMap((id) => inspectMatching(instance, paths.get(id) ?? "") ?? []);
    for (const [index, { kind, size }] of KINDS.entries()) {
      const traces = readings.map((each) => trace(each[`${kind}Path`], size, picture));
      for (const [part, element] of [...(group.current?.children[index]?.children ?? [])].entries())
        element.setAttribute("d", traces.map((each) => each[part]).join(""));
    }
  });
  if (nodes.length === 0) return null;
  return (
    <g ref={group} className="matching-paths">
      {KINDS.map(({ kind }) => (
        <g key={kind} data-path={kind}>
          <path data-part="line" />
          <path data-part="arrows" />
        </g>
      ))}
    </g>
  );
}

export function MatchingLegend() {
  if (useMatchingNodes().length === 0) return null;
  return (
    <ul className="matching-legend" aria-label="Paths">
      {KINDS.map(({ kind, label }) => (
        <li key={kind} data-path={kind}>
          {label}
        </li>
      ))}
    </ul>
  );
}
