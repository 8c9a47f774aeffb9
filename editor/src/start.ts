import { installAutomation } from "./automation/automation.ts";
import { installClipboard } from "./clipboard/clipboard-events.ts";
import { installShortcuts } from "./commands/shortcuts.ts";
import { player } from "./player/index.ts";
import { startAutosave } from "./storage/autosave.ts";
import { openLastProject } from "./storage/recent.ts";

/** Starts all that lives outside React, and opens the last project. Call it once. */
export function startEditor(): void {
  installAutomation();
  installShortcuts();
  installClipboard();
  startAutosave();
  player.start();
  void openLastProject();
}
