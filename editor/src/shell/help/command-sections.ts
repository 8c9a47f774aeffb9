import { allCommands, type Command, menuGroups, menuTitles } from "../../state/page/commands.ts";

/** Every command once: under its menu, in the menu's order, and then those that are in no menu. */
export function commandSections(): { title: string; listed: Command[] }[] {
  const inMenus = menuTitles.map((title) => ({ title, listed: menuGroups(title).flat() }));
  return [...inMenus, { title: "More", listed: allCommands().filter(({ menu }) => !menu) }];
}
