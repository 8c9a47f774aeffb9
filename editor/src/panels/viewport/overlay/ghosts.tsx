import { positionOf } from "@animgraph/pipeline/clips/feet/foot-paths.ts";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import type { Rig } from "@animgraph/runtime";
import { nodeMatrices } from "@animgraph/runtime/debug";
import { X } from "lucide-react";
import { useRef, useSyncExternalStore } from "react";
import { revealNode } from "../../../state/canvas-view.ts";
import { toggleWatch, watchStore, watchStyle } from "../../../state/watch.ts";
import {
  currentPlayer,
  currentSource,
  onFrame,
  useModel,
  usePlayer,
  useProjectStore,
} from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import type { Projected } from "../scene/lens.ts";
import { usePicture } from "../scene/picture.ts";
import { pointText, polyline } from "./svg-path.ts";
import "../../../widgets/watch/watch.css";
import "./ghosts.css";

/** The watched nodes' skeletons, for the viewport's overlay. A preview plays another graph, and has none. */
export function Ghosts() {
  const nodes = useProjectStore(watchStore, (state) => state.nodes);
  const isPreviewing = usePlayer(({ source }) => source.kind === "preview");
  return !isPreviewing && [...nodes].map(([id, color]) => <Ghost key={id} id={id} color={color} />);
}

interface WatchProps {
  readonly id: NodeId;
  readonly color: number;
}

function Ghost({ id, color }: WatchProps) {
  const bones = useRef<SVGPathElement>(null);
  const beads = useRef<SVGPathElement>(null);
  usePicture(({ lens, fromModel }) => {
    const { instance, paths: nodePaths } = currentSource();
    const path = nodePaths.get(id);
    const matrices = path !== undefined ? nodeMatrices(instance, path) : undefined;
    const joints = matrices ? instance.graph.rig.joints : [];
    const places = matrices ? joints.map((_, joint) => lens.project(fromModel(positionOf(matrices, joint)))) : [];
    const paths = skeletonPaths(joints, places);
    bones.current?.setAttribute("d", paths.bones);
    beads.current?.setAttribute("d", paths.beads);
  });
  return (
    <g className="ghost" style={watchStyle(color)}>
      <path ref={bones} data-part="bones" />
      <path ref={beads} data-part="beads" />
    </g>
  );
}

/** Names each ghost beside its colour. */
export function GhostLegend() {
  const nodes = useProjectStore(watchStore, (state) => state.nodes);
  const isPreviewing = usePlayer(({ source }) => source.kind === "preview");
  if (nodes.size === 0 || isPreviewing) return null;
  return (
    <ul className="ghost-legend" aria-label="Watched poses">
      {[...nodes].map(([id, color]) => (
        <LegendRow key={id} id={id} color={color} />
      ))}
    </ul>
  );
}

function LegendRow({ id, color }: WatchProps) {
  const name = useModel((model) => model.nodes.get(id)?.name ?? "");
  const isActive = useSyncExternalStore(onFrame, () => currentPlayer().inspect(id)?.active === true);
  return (
    <li style={watchStyle(color)} data-active={isActive}>
      <button type="button" className="truncate" onClick={() => revealNode(id)}>
        <bdi>{name}</bdi>
      </button>
      {!isActive && <span>not playing</span>}
      <IconButton icon={X} label={`Stop watching ${name}`} onClick={() => toggleWatch([id])} />
    </li>
  );
}

/** A bone is widest so far along it, and there it is this share of its length wide on each side. */
const WAIST = 0.2;
const HALF_WIDTH = 0.07;
/** In pixels. */
const MOST_HALF_WIDTH = 4;

function bone(from: Projected, to: Projected): string {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const width = Math.min(HALF_WIDTH, MOST_HALF_WIDTH / Math.hypot(dx, dy));
  const waist = (side: number) => ({
    x: from.x + dx * WAIST - side * dy * width,
    y: from.y + dy * WAIST + side * dx * width,
  });
  return `${polyline([from, waist(1), to, waist(-1)])}Z`;
}

/** SVG path data for a skeleton: tapered bones, and lines of no length whose round caps are the joints. */
function skeletonPaths(joints: Rig["joints"], places: readonly Projected[]): { bones: string; beads: string } {
  const paths = { bones: "", beads: "" };
  // Above the hips is only what carries the body, and a bone from the floor would hide the legs.
  const hips = joints.findIndex((_, joint) => joints.filter(({ parent }) => parent === joint).length > 1);
  for (const [joint, { parent }] of joints.entries()) {
    const [from, to] = [places[parent], places[joint]];
    if (!to || to.scale <= 0) continue;
    paths.beads += `M${pointText(to)}h0`;
    if (from && from.scale > 0 && joint !== hips) paths.bones += bone(from, to);
  }
  return paths;
}
