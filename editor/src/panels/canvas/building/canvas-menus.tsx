import { isMachine } from "@animgraph/pipeline/document/machine/transitions.ts";
import { DropdownMenu } from "radix-ui";
import { Fragment } from "react";
import { useStore } from "zustand";
import { type Command, contextGroups } from "../../../state/page/commands.ts";
import { currentModel, currentSelection } from "../../../state/workspace.ts";
import { CommandLabel } from "../../../widgets/commands/command-button.tsx";
import { useEnabled } from "../../../widgets/commands/use-enabled.ts";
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
        <DropdownMenu.Content className="popup context-menu" loop {...menuProps}>
          {groups.map((group, index) => (
            <Fragment key={index}>
              {index > 0 && <DropdownMenu.Separator className="popup-separator" />}
              {group.map((command) => (
                <CommandItem key={command.label} command={command} />
              ))}
            </Fragment>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function CommandItem({ command }: { readonly command: Command }) {
  function run(event: Event) {
    // Radix would close the menu afterwards, and with it one that the command has opened.
    event.preventDefault();
    closeMenu();
    command.run();
  }
  return (
    <DropdownMenu.Item className="popup-item" disabled={!useEnabled(command)} onSelect={run}>
      <CommandLabel {...command} />
    </DropdownMenu.Item>
  );
}
