import { isMachine } from "@animgraph/pipeline/document/machine/transitions.ts";
import { DropdownMenu } from "radix-ui";
import { useStore } from "zustand";
import { contextGroups } from "../../../state/page/commands.ts";
import { currentModel, currentSelection } from "../../../state/workspace.ts";
import { CommandGroups } from "../../../widgets/commands/command-controls.tsx";
import { AddMenu } from "./add-menu.tsx";
import { useMenuProps } from "./menu-parts.tsx";
import { closeMenu, type CommandMenuState, menuStore } from "./menu-store.ts";

/** Shows the menu that is open over the canvas, if one is. */
export function CanvasMenus() {
  const menu = useStore(menuStore, (state) => state.menu);
  if (!menu) return null;
  const key = `${menu.at.x} ${menu.at.y}`;
  return menu.kind === "add" ? <AddMenu key={key} {...menu} /> : <CommandMenu key={key} {...menu} />;
}

function CommandMenu({ kind, at }: CommandMenuState) {
  const menuProps = useMenuProps();
  const inMachine = isMachine(currentModel().nodes.get(currentSelection().container));
  const groups = kind === "node" && inMachine ? contextGroups("node", "state") : contextGroups(kind);
  const labels = inMachine ? { node: "State", wire: "Transition" } : { node: "Node", wire: "Wire" };
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={closeMenu}>
      <DropdownMenu.Trigger
        className="menu-anchor"
        style={{ left: at.x, top: at.y }}
        tabIndex={-1}
        aria-label={labels[kind]}
      />
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="popup" loop {...menuProps}>
          <CommandGroups Menu={DropdownMenu} groups={groups} onSelect={closeFirst} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

/** Radix would close the menu after the command, and with it one that the command has opened. */
function closeFirst(event: Event) {
  event.preventDefault();
  closeMenu();
}
