import type { LucideIcon } from "lucide-react";

export const menuTitles = ["File", "Edit", "Arrange", "View", "Samples", "Help"] as const;

/** What was right-clicked. A state is a node too, and a transition counts as a wire. */
export type CommandContext = "canvas" | "node" | "state" | "wire";

export interface Command {
  readonly label: string;
  readonly icon?: LucideIcon;
  /** Its menu, and its group there. Groups are in rising order, with a line between them. */
  readonly menu?: readonly [title: (typeof menuTitles)[number], group: number];
  /** The context menus that list it, in the groups of `menu`. */
  readonly context?: readonly CommandContext[];
  /** Such as `Mod+Shift+Z`, where Mod is Cmd on macOS and Ctrl elsewhere. Menus show the first. */
  readonly keys?: readonly string[];
  /** May read the document, the selection and the player's store. Always enabled when left out. */
  readonly enabled?: () => boolean;
  readonly run: () => void;
}
