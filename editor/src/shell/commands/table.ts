import type { Command } from "../../state/page/commands.ts";
import { canvasCommands } from "./canvas-commands.ts";
import { editCommands } from "./edit-commands.ts";
import { fileCommands } from "./file-commands.ts";
import { machineCommands } from "./machine-commands.ts";
import { pageCommands } from "./page-commands.ts";
import { wiringCommands } from "./wiring-commands.ts";

const graphCommands = { ...editCommands, ...wiringCommands, ...machineCommands, ...canvasCommands };

/** These cannot be taken for an edit of whatever else has the focus, so their keys work in every panel. */
const IN_EVERY_PANEL = new Set<string>([
  "undo",
  "redo",
  "addNode",
  "findNode",
  "frame",
  "previewNode",
  "watchPose",
  "playState",
] satisfies (keyof typeof graphCommands)[]);

function withCanvasFocus<Id extends string>(commands: Record<Id, Command>): Record<Id, Command> {
  const entries = Object.entries<Command>(commands);
  return Object.fromEntries(
    entries.map(([id, command]) => [id, { ...command, needsCanvasFocus: !IN_EVERY_PANEL.has(id) }]),
  ) as Record<Id, Command>;
}

/** The one table behind the menus, the toolbar buttons and the shortcuts. */
export const commandTable = { ...fileCommands, ...withCanvasFocus(graphCommands), ...pageCommands };
