import { canvasCommands } from "./canvas-commands.ts";
import { type Command, type CommandContext, menuTitles } from "./command.ts";
import { editCommands } from "./edit-commands.ts";
import { fileCommands } from "./file-commands.ts";
import { machineCommands } from "./machine-commands.ts";
import { pageCommands } from "./page-commands.ts";
import { wiringCommands } from "./wiring-commands.ts";

const table = {
  ...fileCommands,
  ...editCommands,
  ...wiringCommands,
  ...machineCommands,
  ...canvasCommands,
  ...pageCommands,
};

export type CommandId = keyof typeof table;

/** The one table behind the menus, the toolbar buttons and the shortcuts. */
export const commands: Readonly<Record<CommandId, Command>> = table;

/** A menu's commands, in its groups. */
export function menuGroups(title: string): CommandId[][] {
  const groups: CommandId[][] = [];
  for (const [id, { menu }] of Object.entries(commands))
    if (menu?.[0] === title) (groups[menu[1]] ??= []).push(id as CommandId);
  return groups.filter((group) => group.length > 0);
}

/** A context menu's commands, grouped and ordered as in the menu bar. Those of no menu come last. */
export function contextGroups(...contexts: CommandContext[]): CommandId[][] {
  const unlisted = (Object.keys(commands) as CommandId[]).filter((id) => !commands[id].menu);
  return [...menuTitles.flatMap(menuGroups), unlisted]
    .map((group) => group.filter((id) => commands[id].context?.some((each) => contexts.includes(each))))
    .filter((group) => group.length > 0);
}
