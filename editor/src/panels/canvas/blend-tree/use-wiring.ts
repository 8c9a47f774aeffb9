import { connect, disconnect, reconnect } from "@animgraph/pipeline/document/edits/wiring/wires.ts";
import type { Point } from "@animgraph/pipeline/document/model.ts";
import { type SidedPin, wireToNode } from "@animgraph/pipeline/document/nodes/fitting.ts";
import { type Wire, wireProblem } from "@animgraph/pipeline/document/nodes/wires.ts";
import type { Connection, Edge, OnConnectEnd, OnConnectStart } from "@xyflow/react";
import { type MouseEvent, useMemo, useState } from "react";
import { currentModel, edit } from "../../../state/workspace.ts";
import { onEscape } from "../../../ui/escape.ts";
import { notify } from "../../../ui/notices.ts";
import { type HeldPin, holdPin } from "../building/held-pin.ts";
import { hitAt } from "../building/hit.ts";
import { insertionProps } from "../building/insertion.ts";
import { offerNodesFor } from "../building/offers.ts";
import { pinOfHandle, wireOf } from "../surface/handles.ts";

function refuse(reason: string | undefined) {
  if (reason) notify({ severity: "warning", title: "These pins cannot be wired", lines: [reason] });
}

function join(wire: Wire, lifted: Wire | undefined) {
  edit(lifted ? reconnect(lifted, wire) : connect(wire));
}

/** A wire let go away from any pin: on a node it takes the best pin, and on the canvas it asks for a node. */
function dropLoose(pin: SidedPin, lifted: Wire | undefined, at: Point) {
  const hit = hitAt(at);
  if (!hit) return;
  if (hit.kind !== "node") return lifted ? edit(disconnect([lifted])) : offerNodesFor(pin, at);
  // Letting go where it began is how the gesture is called off.
  if ([pin.node, lifted?.from.node, lifted?.to.node].includes(hit.id)) return;
  const model = currentModel();
  const wire = wireToNode(model, pin, hit.id);
  const name = model.nodes.get(hit.id)?.name;
  const problem = wire
    ? wireProblem(model, wire)
    : `"${name}" has no free pin that fits. Drop the wire on a pin that lights up.`;
  if (wire && !problem) join(wire, lifted);
  else refuse(problem);
}

function wireGestures(show: (held: HeldPin | undefined) => void) {
  /** The wire whose end has been picked up. It stays in the document until it is let go. */
  let lifted: Wire | undefined;
  let held: HeldPin | undefined;
  let stopListening: (() => void) | undefined;

  const onConnectStart: OnConnectStart = (_, { nodeId, handleId, handleType }) => {
    if (nodeId === null || handleType === null) return;
    held = holdPin(pinOfHandle({ nodeId, id: handleId, type: handleType }), lifted);
    show(held);
    stopListening = onEscape(cancel);
  };

  function cancel() {
    held = undefined;
    // React Flow ends a drag only when the button goes up. With no pin held, that changes nothing.
    document.dispatchEvent(new window.MouseEvent("mouseup"));
  }

  const onConnectEnd: OnConnectEnd = (event, { isValid, toHandle }) => {
    const [was, moved] = [held, lifted];
    held = lifted = undefined;
    show(undefined);
    stopListening?.();
    const pointer = "changedTouches" in event ? event.changedTouches[0] : event;
    if (isValid || !was || !pointer) return;
    if (!toHandle) dropLoose(was, moved, { x: pointer.clientX, y: pointer.clientY });
    else if (toHandle.nodeId !== was.node || toHandle.type !== was.side) refuse(was.problemWith(pinOfHandle(toHandle)));
  };

  return {
    ...insertionProps(),
    onConnectStart,
    onConnectEnd,
    isValidConnection(connection: Connection | Edge) {
      const { from, to } = wireOf(connection);
      return held?.fits(held.side === "source" ? { ...to, side: "target" } : { ...from, side: "source" }) ?? false;
    },
    onConnect: (connection: Connection) => held && join(wireOf(connection), undefined),
    onReconnect: (edge: Edge, connection: Connection) => held && join(wireOf(connection), wireOf(edge)),
    onReconnectStart(_: MouseEvent, edge: Edge) {
      lifted = wireOf(edge);
    },
    onEdgeClick({ altKey }: MouseEvent, edge: Edge) {
      if (altKey) edit(disconnect([wireOf(edge)]));
    },
  };
}

/** The gestures that make, move and break wires. `flowProps` never changes. */
export function useWiring() {
  const [heldPin, setHeldPin] = useState<HeldPin>();
  const flowProps = useMemo(() => wireGestures(setHeldPin), []);
  return { heldPin, flowProps };
}
