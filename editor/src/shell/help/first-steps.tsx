import { Lightbulb, X } from "lucide-react";
import { useStore } from "zustand";
import { createStore } from "zustand/vanilla";
import { commandOf } from "../../state/page/commands.ts";
import { IconButton } from "../../ui/controls/button.tsx";
import { preferences } from "../../ui/preferences.ts";
import { Keys } from "./keys.tsx";

const HINT_KEY = "animgraph.hint";

const hintStore = createStore(() => ({ hint: preferences.getItem(HINT_KEY) !== "dismissed" }));

export function showHint(hint: boolean): void {
  preferences.setItem(HINT_KEY, hint ? "shown" : "dismissed");
  hintStore.setState({ hint });
}

/** A strip of its own above the panels, so that it covers nothing. */
export function FirstSteps() {
  if (!useStore(hintStore, (state) => state.hint)) return null;
  return (
    <aside className="first-steps" aria-label="First steps">
      <Lightbulb size={14} aria-hidden />
      <ol>
        <li>Drag a slider under Parameters and watch the character.</li>
        <li>Drag a node from the palette, and wire it pin to pin.</li>
        <li>Drop your own .glb anywhere.</li>
        <li>
          <Keys keys={commandOf("findCommand").keys} /> finds any command.
        </li>
      </ol>
      <IconButton icon={X} label="Hide the first steps" onClick={() => showHint(false)} />
    </aside>
  );
}
