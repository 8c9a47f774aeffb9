import { installClipboard } from "../io/clipboard/clipboard-events.ts";
import { loadCustomNodes } from "../io/served/custom-nodes.ts";
import { session } from "../io/served/session.ts";
import { startServed } from "../io/served/start-served.ts";
import { startAutosave } from "../io/storage/autosave.ts";
import { openLastProject } from "../io/storage/recent.ts";
import { findingStore } from "../panels/checks/findings.ts";
import { loadPhysicsOnDemand } from "../state/load-physics.ts";
import { registerCommands } from "../state/page/commands.ts";
import { currentPlayer, eachProject } from "../state/workspace.ts";
import { dismissGraphNotices } from "../ui/notices.ts";
import { installAutomation } from "./automation/automation.ts";
import { installShortcuts } from "./commands/shortcuts.ts";
import { commandTable } from "./commands/table.ts";

/** Starts all that lives outside React, and opens the served graph or the last project. Await it once, then render. */
export async function startEditor(): Promise<void> {
  // First, so that what others say of a newly opened graph stays. What is said during start-up is about no graph.
  eachProject(({ origin }) => (origin.isPlaceholder ? undefined : dismissGraphNotices));
  if (session) await loadCustomNodes();
  // Under automation, the script steps the clock.
  if (!installAutomation()) currentPlayer().play();
  registerCommands(commandTable);
  installShortcuts();
  installClipboard();
  startAutosave();
  eachProject(loadPhysicsOnDemand);
  // It keeps up with the player while its panel is hidden too.
  eachProject((project) => void findingStore(project));
  void (session ? startServed(session) : openLastProject());
}
