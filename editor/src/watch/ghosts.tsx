import { nodeMatrices } from "@animgraph/runtime/debug";
import { X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useStore } from "zustand";
import { revealNode } from "../canvas/view.ts";
import { positionOf } from "@animgraph/pipeline/clips/feet/foot-paths.ts";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { documentStore } from "../document/store.ts";
import { player, playerStore } from "../player/index.ts";
import { IconButton } from "../ui/controls/button.tsx";
import { usePicture } from "../viewport/overlay/picture.ts";
import { skeletonPaths } from "./skeleton-paths.ts";
import { toggleWatch, watchStore, watchStyle } from "./store.ts";
import "./watch.css";

/** The watched nodes' skeletons, for the viewport's overlay. A preview plays another graph, and has none. */
export function Ghosts() {
  const nodes = useStore(watchStore, (state) => state.nodes);
  const isPreviewing = useStore(playerStore, ({ previewing }) => previewing !== undefined);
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
    const { instance } = playerStore.getState();
    const path = player.sourceOf(instance?.graph)?.paths.get(id);
    const matrices = instance && path !== undefined ? nodeMatrices(instance, path) : undefined;
    const joints = (matrices && instance?.graph.rig.joints) ?? [];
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
  const nodes = useStore(watchStore, (state) => state.nodes);
  const isPreviewing = useStore(playerStore, ({ previewing }) => previewing !== undefined);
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
  const name = useStore(documentStore, ({ model }) => model.nodes.get(id)?.name ?? "");
  const [isActive, setActive] = useState(() => player.inspect(id)?.active === true);
  useEffect(() => player.onFrame(() => setActive(player.inspect(id)?.active === true)), [id]);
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
