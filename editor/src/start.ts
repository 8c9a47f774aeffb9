import { installAutomation } from "./automation/automation.ts";
import { openSample } from "./character/samples.ts";
import { installShortcuts } from "./commands/shortcuts.ts";
import { offerReplacedEdits } from "./files/export.ts";
import { player } from "./player/index.ts";

/** Starts all that lives outside React, and opens the first sample. Call it once. */
export function startEditor(): void {
  installAutomation();
  installShortcuts();
  offerReplacedEdits();
  player.start();
  void openSample();
}
