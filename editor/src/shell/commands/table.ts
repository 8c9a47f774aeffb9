import { canvasCommands } from "./canvas-commands.ts";
import { editCommands } from "./edit-commands.ts";
import { fileCommands } from "./file-commands.ts";
import { machineCommands } from "./machine-commands.ts";
import { pageCommands } from "./page-commands.ts";
import { wiringCommands } from "./wiring-commands.ts";

/** The one table behind the menus, the toolbar buttons and the shortcuts. */
export const commandTable = {
  ...fileCommands,
  ...editCommands,
  ...wiringCommands,
  ...machineCommands,
  ...canvasCommands,
  ...pageCommands,
};
