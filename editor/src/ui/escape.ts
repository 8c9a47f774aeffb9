/** Gives Escape to a gesture that is under way, ahead of every shortcut. Returns the function that takes it back. */
export function onEscape(cancel: () => void): () => void {
  function listen(event: KeyboardEvent) {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    cancel();
  }
  window.addEventListener("keydown", listen, true);
  return () => window.removeEventListener("keydown", listen, true);
}
