import { commands } from "./commands.ts";

const isMac = /Mac|iPhone|iPad/.test(navigator.userAgent);
/** Where keys belong to a control: while typing, and in an open menu or list. */
const OWNS_KEYS = "input, textarea, [contenteditable], [role=menu], [role=listbox], [role=dialog]";

export function describeKeys(keys: string): string {
  return isMac ? keys.replace("Mod+", "⌘").replace("Shift+", "⇧") : keys.replace("Mod", "Ctrl");
}

function keysOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const held = [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shiftKey && "Shift"].filter(Boolean);
  return [...held, key.length === 1 ? key.toUpperCase() : key].join("+");
}

export function installShortcuts(): void {
  window.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || (event.target instanceof Element && event.target.closest(OWNS_KEYS))) return;
    const pressed = keysOf(event);
    const command = Object.values(commands).find(({ keys }) => keys?.includes(pressed));
    if (!command) return;
    event.preventDefault();
    if (command.enabled?.() ?? true) command.run();
  });
}
