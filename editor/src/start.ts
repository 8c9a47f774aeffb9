import { installAutomation } from "./automation/automation.ts";
import { findingStore } from "./checks/store.ts";
import { installClipboard } from "./clipboard/clipboard-events.ts";
import { installShortcuts } from "./commands/shortcuts.ts";
import { loadCustomNodes } from "./served/custom-nodes.ts";
import { session } from "./served/session.ts";
import { startServed } from "./served/start-served.ts";
import { eventLog } from "./state/event-log.ts";
import { currentPlayer, eachProject } from "./state/workspace.ts";
import { startAutosave } from "./storage/autosave.ts";
import { openLastProject } from "./storage/recent.ts";

/** Starts all that lives outside React, and opens the served graph or the last project. Await it once, then render. */
export async function startEditor(): Promise<void> {
  if (session) await loadCustomNodes();
  // Under automation, the script steps the clock.
  if (!installAutomation()) currentPlayer().play();
  installShortcuts();
  installClipboard();
  startAutosave();
  // These two keep up with the player while their panels are hidden too.
  for (const keeper of [eventLog, findingStore]) eachProject((project) => void keeper(project));
  void (session ? startServed(session) : openLastProject());
}
