import { positionOf } from "@animgraph/pipeline/clips/feet/foot-paths.ts";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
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
import { usePicture } from "../scene/picture.ts";
import { skeletonPaths } from "./skeleton-paths.ts";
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
