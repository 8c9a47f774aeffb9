import { Download } from "lucide-react";
import { Menubar } from "radix-ui";
import { commandOf, menuGroups, menuTitles } from "../../state/page/commands.ts";
import { showDialog } from "../../state/page/dialogs.ts";
import { Button } from "../../ui/controls/button.tsx";
import { CommandButton, CommandGroups } from "../../widgets/commands/command-controls.tsx";
import { FileState } from "./file-state.tsx";
import { SaveReminder } from "./save-reminder.tsx";
import "./menu-bar.css";

export function MenuBar() {
  return (
    <header className="menu-bar">
      <div className="menu-bar-side">
        <h1 className="brand">
          <img src="favicon.svg" alt="" width={18} height={18} />
          AnimGraph
        </h1>
        <Menubar.Root className="menus">
          {menuTitles.map((title) => (
            <Menubar.Menu key={title}>
              <Menubar.Trigger>{title}</Menubar.Trigger>
              <Menubar.Portal>
                <Menubar.Content className="popup" align="start" sideOffset={4}>
                  <CommandGroups Menu={Menubar} groups={menuGroups(title)} />
                </Menubar.Content>
              </Menubar.Portal>
            </Menubar.Menu>
          ))}
        </Menubar.Root>
      </div>
      <FileState />
      <div className="menu-bar-side">
        <SaveReminder />
        <CommandButton id="attach" />
        <CommandButton id="findCommand" />
        <CommandButton id="undo" />
        <CommandButton id="redo" />
        <Button onClick={commandOf("export").run}>{commandOf("export").label}</Button>
        <Button variant="primary" icon={Download} onClick={() => showDialog("export")}>
          Export…
        </Button>
      </div>
    </header>
  );
}
