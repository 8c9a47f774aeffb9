import { allCommands, isEnabled } from "../../state/page/commands.ts";
import { isForCanvas, keepFocusInPanel, keyOwnerOf, takesLetters } from "../../ui/focus.ts";
import { isMac } from "../../ui/keys.ts";

/** These type nothing, and the browser would otherwise take them. */
const WORK_ANYWHERE = new Set(["Mod+S", "Mod+Shift+S", "Mod+K"]);
/** The browser turns these into clipboard events, which reach the clipboard without asking for permission. */
const LEFT_TO_BROWSER = new Set(["Mod+C", "Mod+X", "Mod+V"]);

/** The ways to write what was pressed, the most exact first. */
function spellingsOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string[] {
  if (isMac ? ctrlKey : metaKey) return [];
  // Option on macOS and non-Latin layouts type other letters, so the key's place has to name it.
  const letter = /^[^ -~]$|^Dead$/.test(key) ? /^Key(.)$/.exec(code)?.[1] : undefined;
  const name = letter ?? (key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key);
  const spell = (shift: boolean) =>
    [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shift && "Shift", name].filter(Boolean).join("+");
  // Whether a sign such as ? takes Shift depends on the layout.
  return /^[^A-Z]$/.test(name) ? [spell(shiftKey), spell(false)] : [spell(shiftKey)];
}

/** A field hands over its text when it loses the focus, and a save must include that text. */
function commitTyping(field: Element) {
  if (!(field instanceof HTMLElement && field.matches("input, textarea"))) return;
  field.blur();
  field.focus();
}

export function installShortcuts(): void {
  window.addEventListener("keydown", (event) => {
    if (event.defaultPrevented) return keepFocusInPanel(event);
    const { target, key, ctrlKey, metaKey, isComposing } = event;
    if (isComposing || (key.length === 1 && !ctrlKey && !metaKey && takesLetters(target))) return;
    const owner = keyOwnerOf(target);
    for (const pressed of spellingsOf(event)) {
      if (LEFT_TO_BROWSER.has(pressed) || (owner && !WORK_ANYWHERE.has(pressed))) return;
      const bound = allCommands().filter(({ keys }) => keys?.includes(pressed));
      if (bound.length === 0) continue;
      event.preventDefault();
      if (owner) commitTyping(owner);
      return bound.find((command) => (!command.needsCanvasFocus || isForCanvas(target)) && isEnabled(command))?.run();
    }
  });
}
