import type { Point } from "@animgraph/pipeline/document/model.ts";
import type { MouseEvent, PointerEvent } from "react";
import { selectNodes, selectWire } from "../../../state/select.ts";
import { currentModel, currentSelection } from "../../../state/workspace.ts";
import { centreOf, type Hit, hitOf } from "./hit.ts";
import { openMenu, trackPointer } from "./menu-store.ts";
import { offerNodes } from "./offers.ts";

const RIGHT_BUTTON = 2;
/** A press that strays further than this, in pixels, is a pan. */
const CLICK_SLACK = 4;

let press: { readonly hit: Hit; readonly at: Point } | undefined;

function pointOf({ clientX, clientY }: MouseEvent): Point {
  return { x: clientX, y: clientY };
}

/** A field that is being typed in keeps the browser's own menu. */
function menuHitOf({ target }: MouseEvent): Hit | undefined {
  const isTyping = target instanceof Element && target.matches(":is(input, textarea):focus");
  return isTyping ? undefined : hitOf(target);
}

/** A menu acts on the selection, so what was clicked becomes that, unless it is part of it. */
function openMenuOn(hit: Hit, at: Point) {
  const isMarker = hit.kind === "node" && !currentModel().nodes.has(hit.id);
  if (hit.kind === "canvas" || isMarker) return offerNodes(at, true);
  const { nodes, wires } = currentSelection();
  if (hit.kind === "node") {
    if (!nodes.has(hit.id)) selectNodes([hit.id]);
  } else if (!wires.has(hit.id) || nodes.size > 0) {
    selectWire(hit.id);
  }
  openMenu({ kind: hit.kind, at });
}

/**
 * The props of the element around any canvas. A right click opens its menu on release, because most systems send
 * `contextmenu` on the press, before a click can be told from a pan.
 */
export const menuGestures = {
  onPointerDownCapture(event: PointerEvent) {
    const hit = event.button === RIGHT_BUTTON ? menuHitOf(event) : undefined;
    press = hit && { hit, at: pointOf(event) };
  },
  onPointerMoveCapture(event: PointerEvent) {
    const at = pointOf(event);
    trackPointer(at);
    if (press && Math.hypot(at.x - press.at.x, at.y - press.at.y) > CLICK_SLACK) press = undefined;
  },
  onPointerUpCapture() {
    if (press) openMenuOn(press.hit, press.at);
    press = undefined;
  },
  onPointerLeave: () => trackPointer(undefined),
  onContextMenu(event: MouseEvent) {
    const hit = press?.hit ?? menuHitOf(event);
    if (!hit) return;
    event.preventDefault();
    // The Menu key, Shift+F10, or Ctrl+click on macOS.
    if (event.button === RIGHT_BUTTON) return;
    openMenuOn(hit, hit.kind === "canvas" || event.ctrlKey ? pointOf(event) : centreOf(hit.element));
  },
};
