export const isMac = /Mac|iPhone|iPad/.test(navigator.userAgent);
const KEY_NAMES: Readonly<Record<string, string>> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  ...(isMac ? { Mod: "⌘", Shift: "⇧", Alt: "⌥" } : { Mod: "Ctrl" }),
};

export function describeKeys(keys: string): string {
  const text = keys.replace(/\w+/g, (name) => KEY_NAMES[name] ?? name);
  return text.replace(/([⌘⇧⌥])\+/g, "$1");
}
