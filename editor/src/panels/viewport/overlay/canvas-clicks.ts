import type { Pixel } from "../scene/lens.ts";
import { pixelOf } from "../scene/picture.ts";

/** A press that moves further than this many pixels orbits, and is no click. */
const CLICK_SLACK = 4;

interface Pointing<Target> {
  readonly under: (pixel: Pixel) => Target | undefined;
  readonly hover: (target: Target | undefined) => void;
  /** Gets what was under the press, since the character may move on before the release. */
  readonly click: (target: Target | undefined) => void;
}

/** Follows the pointer on the canvas beneath a mark. The camera still gets every gesture. Returns what stops it. */
export function watchCanvas<Target>(mark: Element | null, { under, hover, click }: Pointing<Target>): () => void {
  const canvas = mark?.closest(".viewport-view")?.querySelector("canvas");
  if (!canvas) return () => undefined;
  let press: { readonly event: PointerEvent; readonly target: Target | undefined } | undefined;
  const listening = new AbortController();
  const listen = (type: `pointer${"down" | "move" | "up" | "leave"}`, listener: (event: PointerEvent) => void) =>
    canvas.addEventListener(type, listener, { capture: true, signal: listening.signal });
  const hasStrayed = ({ x, y }: PointerEvent) =>
    !press || Math.hypot(x - press.event.x, y - press.event.y) > CLICK_SLACK;

  listen("pointerdown", (event) => {
    press = event.button === 0 && event.isPrimary ? { event, target: under(pixelOf(event, canvas)) } : undefined;
  });
  listen("pointermove", (event) => {
    if (hasStrayed(event)) press = undefined;
    hover(event.buttons && !press ? undefined : under(pixelOf(event, canvas)));
  });
  listen("pointerleave", () => hover(undefined));
  listen("pointerup", (event) => {
    const clicked = hasStrayed(event) ? undefined : press;
    press = undefined;
    if (clicked) click(clicked.target);
  });
  return () => listening.abort();
}
