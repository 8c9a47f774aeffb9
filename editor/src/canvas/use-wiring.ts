import type { Connection, Edge, OnConnectEnd, OnConnectStart } from "@xyflow/react";
import { useCallback, useState } from "react";
import { connect } from "../document/edits/wires.ts";
import { documentStore, edit } from "../document/store.ts";
import { inputPort, outputPort, wireProblem } from "../document/wires.ts";
import { notify } from "../ui/notices.ts";
import { portOfHandle, wireBetween, wireOf } from "./handles.ts";
import type { HeldPin } from "./pin-row.tsx";

function isValidConnection(connection: Connection | Edge): boolean {
  return wireProblem(documentStore.getState().model, wireOf(connection)) === undefined;
}

function onConnect(connection: Connection) {
  edit(connect(wireOf(connection)));
}

/** The gesture of dragging a wire from one pin to another. */
export function useWiring() {
  const [heldPin, setHeldPin] = useState<HeldPin>();

  const onConnectStart = useCallback<OnConnectStart>((_, { nodeId, handleId, handleType }) => {
    if (nodeId === null || handleType === null) return;
    const findPort = handleType === "source" ? outputPort : inputPort;
    const port = findPort(documentStore.getState().model, { node: nodeId, port: portOfHandle(handleId) });
    setHeldPin(port && { side: handleType, type: port.type });
  }, []);

  const onConnectEnd = useCallback<OnConnectEnd>((_, { isValid, fromHandle, toHandle }) => {
    setHeldPin(undefined);
    if (isValid || !fromHandle || !toHandle) return;
    const wire = wireBetween(fromHandle, toHandle);
    if (!wire && fromHandle.nodeId === toHandle.nodeId) return;
    const problem = wire
      ? wireProblem(documentStore.getState().model, wire)
      : "A wire runs from an output, on the right of a node, to an input, on the left of another.";
    if (problem) notify({ severity: "warning", title: "These pins cannot be wired", lines: [problem] });
  }, []);

  return { heldPin, wiringProps: { isValidConnection, onConnect, onConnectStart, onConnectEnd } };
}
