import { Download } from "lucide-react";
import { Menubar } from "radix-ui";
import { Fragment } from "react";
import { type Command, commandOf, menuGroups, menuTitles } from "../../state/page/commands.ts";
import { Button } from "../../ui/controls/button.tsx";
import { CommandButton, CommandLabel } from "../../widgets/commands/command-button.tsx";
import { useEnabled } from "../../widgets/commands/use-enabled.ts";
import { FileState } from "./file-state.tsx";
import "./menu-bar.css";

export function MenuBar() {
  const menus = menuTitles
    .map((title) => ({ title, groups: menuGroups(title) }))
    .filter(({ groups }) => groups.length > 0);
  return (
    <header className="menu-bar">
      <div className="menu-bar-side">
        <h1 className="brand">
          <img src="favicon.svg" alt="" width={18} height={18} />
          AnimGraph
        </h1>
        <Menubar.Root className="menus">
          {menus.map(({ title, groups }) => (
            <Menubar.Menu key={title}>
              <Menubar.Trigger>{title}</Menubar.Trigger>
              <Menubar.Portal>
                <Menubar.Content className="popup" align="start" sideOffset={4}>
                  {groups.map((group, index) => (
                    <Fragment key={index}>
                      {index > 0 && <Menubar.Separator className="popup-separator" />}
                      {group.map((command) => (
                        <MenuItem key={command.label} command={command} />
                      ))}
                    </Fragment>
                  ))}
                </Menubar.Content>
              </Menubar.Portal>
            </Menubar.Menu>
          ))}
        </Menubar.Root>
      </div>
      <FileState />
      <div className="menu-bar-side">
        <CommandButton id="attach" />
        <CommandButton id="findCommand" />
        <CommandButton id="undo" />
        <CommandButton id="redo" />
        <Button variant="primary" icon={Download} onClick={commandOf("export").run}>
          {commandOf("export").label}
        </Button>
      </div>
    </header>
  );
}

function MenuItem({ command }: { readonly command: Command }) {
  return (
    <Menubar.Item className="popup-item" disabled={!useEnabled(command)} onSelect={command.run}>
      <CommandLabel {...command} />
    </Menubar.Item>
  );
}
