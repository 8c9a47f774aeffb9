// A key acts on what has the focus. These say what that is.
import type { KeyboardEvent } from "react";

const PANELS = ".panel, .viewport";
/** Other panels, and the controls on a node's card. */
const NOT_THE_CANVAS = `:is(${PANELS}):not(:has(.canvas)), .select, [role=checkbox], [role=slider]`;

function closest(target: EventTarget | null, selector: string): Element | null {
  return target instanceof Element ? target.closest(selector) : null;
}

/** The control that takes every key: a field that is typed in, or an open menu, list or dialog. */
export function keyOwnerOf(target: EventTarget | null): Element | null {
  return closest(target, "input, textarea, [contenteditable], [role=menu], [role=listbox], [role=dialog]");
}

/** A closed drop-down chooses an option by its first letters. */
export function takesLetters(target: EventTarget | null): boolean {
  return closest(target, "[role=combobox]") !== null;
}

/** The canvas gets the keys while it has the focus, and while the menu bar or nothing has. */
export function isForCanvas(target: EventTarget | null): boolean {
  return !keyOwnerOf(target) && !closest(target, NOT_THE_CANVAS);
}

/** Hands the keys to the canvas, once something from another panel has been put there. */
export function releaseFocus(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** After a key has removed what had the focus, its panel takes it. Otherwise a second press would reach the canvas. */
export function keepFocusInPanel(event: Event): void {
  const isRemoved = event.target instanceof Element && !event.target.isConnected;
  if (!isRemoved || document.activeElement !== document.body) return;
  const panel = event.composedPath().find((each) => each instanceof Element && each.matches(PANELS));
  if (!(panel instanceof HTMLElement)) return;
  panel.tabIndex = -1;
  panel.addEventListener("blur", () => panel.removeAttribute("tabindex"), { once: true });
  panel.focus({ preventScroll: true });
}

/** A key handler that gives Delete to an item of a panel. Of nested items the innermost takes it. */
export function onDeleteKey(remove: () => void) {
  return (event: KeyboardEvent) => {
    if (event.key !== "Delete" || event.defaultPrevented || keyOwnerOf(event.target)) return;
    event.preventDefault();
    // The next item takes this one's place, and a held key would empty the list.
    if (!event.repeat) remove();
  };
}
