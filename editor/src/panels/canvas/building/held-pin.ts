import { disconnect } from "@animgraph/pipeline/document/edits/wiring/wires.ts";
import { fitsWith, portOf, type SidedPin, wireBetween, wiresAt } from "@animgraph/pipeline/document/nodes/fitting.ts";
import { type Wire, wireKey, wireProblem } from "@animgraph/pipeline/document/nodes/wires.ts";
import type { PortType } from "@animgraph/runtime/authoring";
import type { MouseEvent as ReactMouseEvent } from "react";
import { currentModel, edit } from "../../../state/workspace.ts";
import { wireElement } from "./hit.ts";

/** The fixed end of a wire that is being dragged. */
export interface HeldPin extends SidedPin {
  readonly type: PortType | undefined;
  readonly fits: (other: SidedPin) => boolean;
  readonly problemWith: (other: SidedPin) => string | undefined;
}

const SAME_SIDE = "A wire runs from an output, on the right of a node, to an input, on the left of another.";

/** Other pins are judged as if the `lifted` wire were gone already. */
export function holdPin(pin: SidedPin, lifted: Wire | undefined): HeldPin {
  const model = disconnect(lifted ? [lifted] : [])(currentModel());
  return {
    ...pin,
    type: portOf(model, pin)?.type,
    fits: fitsWith(model, pin),
    problemWith: (other) => (other.side === pin.side ? SAME_SIDE : wireProblem(model, wireBetween(pin, other))),
  };
}

/** Alt breaks a pin's wires. A plain press on an input picks up its wire, where on an output it starts another. */
export function pressWiredPin(event: ReactMouseEvent, pin: SidedPin): void {
  if (event.button !== 0) return;
  const wires = wiresAt(currentModel(), pin);
  if (event.altKey) {
    event.stopPropagation();
    return edit(disconnect(wires));
  }
  const last = pin.side === "target" ? wires.at(-1) : undefined;
  // React Flow moves a wire's end only by a grip of its own, which lies beside the pin.
  const grip = last && wireElement(wireKey(last))?.querySelector(".react-flow__edgeupdater-target");
  if (!grip) return;
  event.stopPropagation();
  const { clientX, clientY } = event;
  grip.dispatchEvent(new MouseEvent("mousedown", { bubbles: true, view: window, clientX, clientY }));
}
