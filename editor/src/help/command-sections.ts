import { type Command, menuTitles } from "../commands/command.ts";
import { commands, menuGroups } from "../commands/commands.ts";

/** Every command once: under its menu, in the menu's order, and then those that are in no menu. */
export function commandSections(): { title: string; listed: Command[] }[] {
  const inMenus = menuTitles.map((title) => ({
    title,
    listed: menuGroups(title)
      .flat()
      .map((id) => commands[id]),
  }));
  return [...inMenus, { title: "More", listed: Object.values(commands).filter(({ menu }) => !menu) }];
}
