import { setTheme, themeStore } from "../ui/theme.ts";
import type { Command } from "./command.ts";

export const pageCommands = {
  theme: {
    label: "Switch Dark and Light",
    menu: ["View", 5],
    run: () => setTheme(themeStore.getState().theme === "dark" ? "light" : "dark"),
  },
} satisfies Record<string, Command>;
