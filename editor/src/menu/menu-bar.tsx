import { Download } from "lucide-react";
import { Menubar } from "radix-ui";
import { Fragment } from "react";
import { menuTitles } from "../commands/command.ts";
import { CommandButton } from "../commands/command-button.tsx";
import { type CommandId, commands, menuGroups } from "../commands/commands.ts";
import { describeKeys } from "../commands/shortcuts.ts";
import { useEnabled } from "../commands/use-enabled.ts";
import { FileState } from "../files/views/file-state.tsx";
import { Button } from "../ui/controls/button.tsx";
import "./menu-bar.css";

const menus = menuTitles
  .map((title) => ({ title, groups: menuGroups(title) }))
  .filter(({ groups }) => groups.length > 0);

export function MenuBar() {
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
                  {groups.map((ids, index) => (
                    <Fragment key={index}>
                      {index > 0 && <Menubar.Separator className="popup-separator" />}
                      {ids.map((id) => (
                        <MenuItem key={id} id={id} />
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
        <Button variant="primary" icon={Download} onClick={commands.export.run}>
          {commands.export.label}
        </Button>
      </div>
    </header>
  );
}

function MenuItem({ id }: { readonly id: CommandId }) {
  const { label, keys, run } = commands[id];
  return (
    <Menubar.Item className="popup-item" disabled={!useEnabled(commands[id])} onSelect={run}>
      {label}
      {keys?.[0] && (
        <span className="popup-item-hint" aria-hidden>
          {describeKeys(keys[0])}
        </span>
      )}
    </Menubar.Item>
  );
}
