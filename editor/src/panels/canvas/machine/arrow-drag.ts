import { anyStateId } from "@animgraph/pipeline/document/any-state.ts";
import { moveTransitionEnd } from "@animgraph/pipeline/document/edits/machine/transitions.ts";
import type { NodeId, Point } from "@animgraph/pipeline/document/model.ts";
import type { PointerEvent as ReactPointerEvent } from "react";
import { createStore } from "zustand/vanilla";
import { currentSelection, edit } from "../../../state/workspace.ts";
import { onEscape } from "../../../ui/escape.ts";
import { notify } from "../../../ui/notices.ts";
import { lightDropTarget } from "../building/drops.ts";
import { hitAt } from "../building/hit.ts";
import { makeTransition, offerNewStates, stateOfCard } from "./transition-offers.ts";

interface Grip {
  /** The card at the end that stays. */
  readonly anchor: NodeId;
  /** The end that follows the pointer. */
  readonly end: "from" | "to";
  /** The transition whose end is being moved, and the card that it was on. Undefined for a new one. */
  readonly lifted?: { readonly index: number; readonly card: NodeId };
}

interface HeldArrow extends Grip {
  /** On the screen. */
  readonly at: Point;
  /** The card that would take the end. */
  readonly over: NodeId | undefined;
}

/** A press that strays no further than this, in pixels, is a click. */
const CLICK_SLACK = 6;

export const heldArrowStore = createStore<{ readonly held: HeldArrow | undefined }>(() => ({ held: undefined }));

/** Looks through arrows. The anchor's own rim does not count, so a slip of the hand makes no loop. */
function cardAt({ x, y }: Point, { anchor }: Grip) {
  for (const part of document.elementsFromPoint(x, y)) {
    const element = part.closest(".react-flow__node");
    const id = element?.getAttribute("data-id");
    if (element && id) return id === anchor && part.matches(".state-rim") ? undefined : { id, element };
  }
  return undefined;
}

function drop({ anchor, end, lifted, at, over }: HeldArrow) {
  const machine = currentSelection().container;
  const from = stateOfCard(machine, anchor);
  if (over === undefined) {
    const hit = hitAt(at);
    if (!lifted && hit && hit.kind !== "node") offerNewStates(machine, from, at);
  } else if (end === "to" && over === anyStateId(machine)) {
    if (over === anchor) return;
    const lines = ["Transitions only leave it. Let the arrow go on a state."];
    notify({ severity: "warning", title: "No transition can lead to Any State", lines });
  } else if (!lifted) makeTransition(machine, from, over);
  else if (over !== lifted.card) edit(moveTransitionEnd(machine, lifted.index, end, stateOfCard(machine, over)));
}

/** Follows a press on a rim, or on an arrow's end, until it is let go. Escape calls it off. */
export function dragArrow(press: ReactPointerEvent, grip: Grip): void {
  if (press.button !== 0) return;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };

  function move({ clientX: x, clientY: y }: PointerEvent) {
    const isClick = Math.hypot(x - press.clientX, y - press.clientY) <= CLICK_SLACK;
    if (isClick && !heldArrowStore.getState().held) return;
    const card = cardAt({ x, y }, grip);
    const isRefused = grip.end === "to" && card?.id === anyStateId(currentSelection().container);
    lightDropTarget(isRefused ? undefined : card?.element);
    heldArrowStore.setState({ held: { ...grip, at: { x, y }, over: card?.id } });
  }

  function stop() {
    listening.abort();
    lightDropTarget(undefined);
    heldArrowStore.setState({ held: undefined });
  }

  function release() {
    const { held } = heldArrowStore.getState();
    stop();
    if (!held) return;
    swallowClick();
    drop(held);
  }

  window.addEventListener("pointermove", move, options);
  window.addEventListener("pointerup", release, options);
  window.addEventListener("pointercancel", stop, options);
  listening.signal.addEventListener("abort", onEscape(stop));
}

/** The click that ends a drag within one card would select the card in place of the new transition. */
function swallowClick() {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  window.addEventListener("click", (event) => event.stopPropagation(), { ...options, once: true });
  for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, () => listening.abort(), options);
}
