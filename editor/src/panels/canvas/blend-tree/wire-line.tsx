import type { Point } from "@animgraph/pipeline/document/model.ts";
import type { PortType } from "@animgraph/runtime/authoring";
import {
  type ConnectionLineComponentProps,
  type Edge,
  type EdgeProps,
  getBezierPath,
  useReactFlow,
} from "@xyflow/react";
import { use, useRef } from "react";
import { createPortal } from "react-dom";
import { useEachFrame } from "../../../state/workspace.ts";
import { portColor } from "../../../ui/graph-style.tsx";
import { SeverityIcon } from "../../../ui/severity-icon.tsx";
import { pinOfHandle, portOfHandle } from "../surface/handles.ts";
import { HeldPinContext } from "./pin-row.tsx";

/** `portType` is undefined for a wire whose ports are missing or do not fit. */
export type WireEdge = Edge<{ readonly portType: PortType | undefined }, "wire">;

/** A handle is larger than the glyph in its middle, and React Flow ends a wire at the handle's rim. */
const HANDLE_INSET = 6;

export function WireLine(props: EdgeProps<WireEdge>) {
  const [path] = getBezierPath({
    ...props,
    sourceX: props.sourceX - HANDLE_INSET,
    targetX: props.targetX + HANDLE_INSET,
  });
  const type = props.data?.portType;
  return (
    <g className="wire" data-type={type ?? "broken"} style={{ color: portColor(type) }}>
      <path className="wire-target" d={path} />
      {type === "pose" ? (
        <PosePath path={path} target={props.target} port={portOfHandle(props.targetHandleId)} />
      ) : (
        <path className="wire-path" d={path} />
      )}
    </g>
  );
}

function PosePath({ path, target, port }: { readonly path: string; readonly target: string; readonly port: string }) {
  const element = useRef<SVGPathElement>(null);
  useEachFrame((player) => {
    const readings = player.inspect(target);
    const style = element.current?.style;
    const weight = Math.min(readings?.active ? (readings.inputs[port]?.[0] ?? 0) : 0, 1).toFixed(2);
    if (style?.getPropertyValue("--weight") !== weight) style?.setProperty("--weight", weight);
  });
  return <path ref={element} className="wire-path" d={path} />;
}

/** The wire that follows the pointer. */
export function HeldWire(props: ConnectionLineComponentProps) {
  const { fromX, fromY, fromPosition, toX, toY, toPosition, connectionStatus, toHandle } = props;
  const held = use(HeldPinContext);
  const [path] = getBezierPath({
    sourceX: fromX,
    sourceY: fromY,
    sourcePosition: fromPosition,
    targetX: toX,
    targetY: toY,
    targetPosition: toPosition,
  });
  const refused = connectionStatus === "invalid";
  return (
    <g
      className="wire"
      data-type={refused ? "broken" : "held"}
      style={{ color: portColor(refused ? undefined : held?.type) }}
    >
      <path className="wire-path" d={path} />
      {refused && held && toHandle && <Refusal reason={held.problemWith(pinOfHandle(toHandle))} x={toX} y={toY} />}
    </g>
  );
}

/** Says why the pin under a held wire will not take it, at the same size at any zoom. */
function Refusal({ reason, x, y }: { readonly reason: string | undefined } & Point) {
  const at = useReactFlow().flowToScreenPosition({ x, y });
  return createPortal(
    <div className="tooltip wire-refusal" role="tooltip" style={{ left: at.x, top: at.y }}>
      <SeverityIcon severity="warning" />
      {reason}
    </div>,
    document.body,
  );
}
