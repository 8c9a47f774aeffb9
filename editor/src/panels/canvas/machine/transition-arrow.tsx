import type { Box, NodeId, Point } from "@animgraph/pipeline/document/model.ts";
import {
  EdgeLabelRenderer,
  type EdgeProps,
  type InternalNode,
  useInternalNode,
  useReactFlow,
  ViewportPortal,
} from "@xyflow/react";
import { useRef, useState } from "react";
import { createPortal } from "react-dom";
import { useStore } from "zustand";
import { useEachFrame, useProblems, useSelection } from "../../../state/workspace.ts";
import { useExplanation } from "../../../widgets/explanations/use-explanation.ts";
import { toneIcons, verdictOf } from "../../../widgets/explanations/verdict.ts";
import { dragArrow, heldArrowStore } from "./arrow-drag.ts";
import { arrowBetween, type ArrowShape, labelSpot, loopLabelSpot, loopOver, STRAIGHT } from "./arrow-shape.ts";
import type { ArrowEdge } from "./machine-elements.ts";
import "../../../widgets/explanations/why.css";

function boxOf(node: InternalNode | undefined): Box | undefined {
  return node && { ...node.position, width: node.measured.width ?? 0, height: node.measured.height ?? 0 };
}

export function TransitionArrow({ source, target, data, selected }: EdgeProps<ArrowEdge>) {
  const [from, to] = [boxOf(useInternalNode(source)), boxOf(useInternalNode(target))];
  const isAlone = useSelection(({ nodes, wires }) => selected && nodes.size + wires.size === 1);
  const isLifted = useStore(
    heldArrowStore,
    ({ held }) => held?.lifted !== undefined && held.lifted.index === data?.index,
  );
  if (!from || !to || !data) return null;
  const shape = source === target ? loopOver(from, data.lane) : arrowBetween(from, to, data.route);
  const labelAt = source === target ? loopLabelSpot(from, data.lane) : labelSpot(from, to, data.route);
  const grips = [
    { end: "from", card: source, anchor: target, at: shape.start },
    { end: "to", card: target, anchor: source, at: shape.end },
  ] as const;
  return (
    <g opacity={isLifted ? 0.25 : 1}>
      <Arrow {...data} shape={shape} />
      <WhyLabel machine={data.machine} index={data.index} at={labelAt} isSelected={selected === true} />
      {isAlone &&
        grips.map(({ end, card, anchor, at }) => (
          <circle
            key={end}
            className="arrow-grip"
            data-end={end}
            cx={at.x}
            cy={at.y}
            r={8}
            onPointerDown={(event) => dragArrow(event, { anchor, end, lifted: { index: data.index, card } })}
          />
        ))}
    </g>
  );
}

interface WhyLabelProps {
  readonly machine: NodeId;
  readonly index: number;
  readonly at: Point;
  readonly isSelected: boolean;
}

/** While paused, a few words on an arrow that is selected or that leaves an active state. */
function WhyLabel({ machine, index, at, isSelected }: WhyLabelProps) {
  const explanation = useExplanation(machine, index);
  if (!explanation) return null;
  const { tone, words } = verdictOf(explanation);
  if (tone === "idle" && !isSelected) return null;
  const Icon = toneIcons[tone];
  return (
    <EdgeLabelRenderer>
      <p
        className="why-label"
        role="note"
        data-tone={tone}
        data-selected={isSelected}
        style={{ left: at.x, top: at.y }}
      >
        <Icon size={12} strokeWidth={2.5} aria-hidden />
        <span className="truncate">{words}</span>
      </p>
    </EdgeLabelRenderer>
  );
}

type ArrowProps = NonNullable<ArrowEdge["data"]> & { readonly shape: ArrowShape };

function Arrow({ machine, index, words, isDisabled, shape }: ArrowProps) {
  const problem = useProblems(({ within }) =>
    within
      .get(machine)
      ?.find(({ node, place }) => node === machine && place[0] === "transitions" && place[1] === index),
  );
  const [tipAt, setTipAt] = useState<Point>();
  const progress = useRef<SVGPathElement>(null);
  useEachFrame((player) => {
    const running = player.inspectMachine(machine)?.transitions.findLast((each) => each.index === index);
    const dashes = running ? `${running.progress.toFixed(3)} 2` : "";
    if (!progress.current || (progress.current.getAttribute("stroke-dasharray") ?? "") === dashes) return;
    progress.current.setAttribute("stroke-dasharray", dashes);
    progress.current.parentElement?.toggleAttribute("data-running", running !== undefined);
  });
  return (
    <g
      className="arrow"
      data-severity={problem?.severity}
      data-disabled={isDisabled}
      onPointerEnter={({ clientX: x, clientY: y, buttons }) => buttons === 0 && setTipAt({ x, y })}
      onPointerLeave={() => setTipAt(undefined)}
      onPointerDown={() => setTipAt(undefined)}
    >
      <path className="arrow-target" d={shape.line} />
      <path className="arrow-line" d={shape.line} />
      <path ref={progress} className="arrow-progress" d={shape.line} pathLength={1} />
      <path className="arrow-head" d={shape.head} />
      {problem && (
        <g className="arrow-mark" transform={`translate(${shape.middle.x} ${shape.middle.y})`}>
          <circle r={7} />
          <path d="M0-3.5v4M0 3.4v.1" />
        </g>
      )}
      {tipAt && <ArrowTip at={tipAt} text={problem ? `${words}\n\n${problem.message}` : words} />}
    </g>
  );
}

/** At the pointer: an ordinary tooltip would stand on the arrow's bounds, which can be far from its line. */
function ArrowTip({ at, text }: { readonly at: Point; readonly text: string }) {
  return createPortal(
    <div className="tooltip arrow-tip" role="tooltip" style={{ left: at.x, top: at.y }}>
      {text}
    </div>,
    document.body,
  );
}

function useCardBox(id: NodeId | undefined): Box | undefined {
  return boxOf(useInternalNode(id ?? ""));
}

/** The arrow that follows the pointer. */
export function HeldArrow() {
  const held = useStore(heldArrowStore, (state) => state.held);
  const [anchor, over] = [useCardBox(held?.anchor), useCardBox(held?.over)];
  const flow = useReactFlow();
  if (!held || !anchor) return null;
  const loose = over ?? { ...flow.screenToFlowPosition(held.at, { snapToGrid: false }), width: 0, height: 0 };
  const [from, to] = held.end === "to" ? [anchor, loose] : [loose, anchor];
  const { line, head } = held.over === held.anchor ? loopOver(anchor, 0) : arrowBetween(from, to, STRAIGHT);
  return (
    <ViewportPortal>
      <svg className="arrow held-arrow" aria-hidden>
        <path className="arrow-line" d={line} />
        <path className="arrow-head" d={head} />
      </svg>
    </ViewportPortal>
  );
}
