import { useStore } from "zustand";
import { loadingStore } from "../../state/page/loading.ts";
import { Button } from "../../ui/controls/button.tsx";
import "./import-progress.css";

/** Shows how far a load has come, and lets the user stop it. */
export function ImportProgress() {
  const running = useStore(loadingStore, (state) => state.job);
  if (!running) return null;
  const { label, done, total, cancel } = running;
  return (
    <section className="import-progress" aria-label="Loading files">
      <strong>{label}</strong>
      <span>{total > 1 && `${done + 1} of ${total}`}</span>
      <Button onClick={cancel}>Cancel</Button>
      <progress aria-label={label} max={total} value={total > 1 ? done : undefined} />
    </section>
  );
}
