// The browser's own copy, cut and paste events need no permission, unlike `navigator.clipboard`.
import { isForCanvas } from "../../ui/focus.ts";
import { canCopy, pasteText, takeSelection } from "./clipboard.ts";
import { trackPointer } from "./paste-spot.ts";

const MIDDLE_BUTTON = 1;

export function installClipboard(): void {
  trackPointer();

  // On Linux the middle button pastes, but here it pans.
  let afterMiddleButton = false;
  window.addEventListener("pointerdown", ({ button }) => (afterMiddleButton = button === MIDDLE_BUTTON), true);

  window.addEventListener(
    "keydown",
    (event) => {
      afterMiddleButton = false;
      const plain = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey;
      // The shortcut table would cancel the key, and the clipboard event with it.
      if (plain && ["c", "x", "v"].includes(event.key.toLowerCase())) event.stopPropagation();
    },
    true,
  );

  for (const action of ["copy", "cut"] as const) {
    window.addEventListener(action, (event) => {
      if (!isForCanvas(document.activeElement) || getSelection()?.toString() || !event.clipboardData || !canCopy())
        return;
      event.preventDefault();
      event.clipboardData.setData("text/plain", takeSelection(action));
    });
  }

  window.addEventListener("paste", (event) => {
    if (!isForCanvas(document.activeElement) || afterMiddleButton) return;
    event.preventDefault();
    pasteText(event.clipboardData?.getData("text/plain") ?? "");
  });
}
