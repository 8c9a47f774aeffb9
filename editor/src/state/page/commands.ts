import type { LucideIcon } from "lucide-react";

export const menuTitles = ["File", "Edit", "Arrange", "View", "Samples", "Help"] as const;

/** What was right-clicked. A state is a node too, and a transition counts as a wire. */
type CommandContext = "canvas" | "node" | "state" | "wire";

export interface Command {
  readonly label: string;
  readonly icon?: LucideIcon;
  /** Its menu, and its group there. Groups are in rising order, with a line between them. */
  readonly menu?: readonly [title: (typeof menuTitles)[number], group: number];
  /** The context menus that list it, in the groups of `menu`. */
  readonly context?: readonly CommandContext[];
  /** Such as `Mod+Shift+Z`, where Mod is Cmd on macOS and Ctrl elsewhere. Menus show the first. */
  readonly keys?: readonly string[];
  /** Its keys do nothing while another panel or a control has the focus. Menus and buttons run it regardless. */
  readonly needsCanvasFocus?: boolean;
  /** May read the document, the selection and the player's store. Always enabled when left out. */
  readonly enabled?: () => boolean;
  readonly run: () => void;
}

/** The commands that have a button of their own somewhere. The others are reached through menus and keys. */
export type CommandId =
  | "addComment"
  | "addGroup"
  | `align${"Left" | "Right" | "Top" | "Bottom"}`
  | "arrange"
  | "attach"
  | `distribute${"Across" | "Down"}`
  | "export"
  | "findCommand"
  | "findNode"
  | "frame"
  | "frameCharacter"
  | "openCharacter"
  | "play"
  | "redo"
  | "restart"
  | "rootMotion"
  | "skeleton"
  | "step"
  | "undo"
  | "zoomIn"
  | "zoomOut";

let table: Readonly<Record<CommandId, Command>> | undefined;

/** The shell calls it before the first render. Panels then reach each other's commands without an import. */
export function registerCommands(commands: Readonly<Record<CommandId, Command>>): void {
  table = commands;
}

export function commandOf(id: CommandId): Command {
  if (!table) throw new Error("No commands are registered. Await startEditor() before rendering.");
  return table[id];
}

export const isEnabled = (command: Command) => command.enabled?.() ?? true;

export const allCommands = (): Command[] => Object.values(table ?? {});

/** A menu's commands, in its groups. */
export function menuGroups(title: string): Command[][] {
  const groups: Command[][] = [];
  for (const command of allCommands()) if (command.menu?.[0] === title) (groups[command.menu[1]] ??= []).push(command);
  return groups.filter((group) => group.length > 0);
}

/** A context menu's commands, grouped and ordered as in the menu bar. Those of no menu come last. */
export function contextGroups(...contexts: CommandContext[]): Command[][] {
  return [...menuTitles.flatMap(menuGroups), allCommands().filter(({ menu }) => !menu)]
    .map((group) => group.filter(({ context }) => context?.some((each) => contexts.includes(each))))
    .filter((group) => group.length > 0);
}

/** Every command once: under its menu, in the menu's order, and then those that are in no menu. */
export function commandSections(): { title: string; listed: Command[] }[] {
  const inMenus = menuTitles.map((title) => ({ title, listed: menuGroups(title).flat() }));
  return [...inMenus, { title: "More", listed: allCommands().filter(({ menu }) => !menu) }];
}
