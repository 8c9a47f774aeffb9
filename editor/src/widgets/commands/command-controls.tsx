import { CircleHelp } from "lucide-react";
import type { DropdownMenu, Menubar } from "radix-ui";
import { type ComponentProps, Fragment, useSyncExternalStore } from "react";
import { type Command, type CommandId, commandOf, isEnabled } from "../../state/page/commands.ts";
import { eachProject } from "../../state/workspace.ts";
import { IconButton } from "../../ui/controls/button.tsx";
import { describeKeys } from "../../ui/keys.ts";

function subscribe(listener: () => void) {
  return eachProject(({ document, selection, player }) => {
    // Opening another project changes what is enabled, though none of its stores has changed yet.
    listener();
    return [document, selection, player.store].map((store) => store.subscribe(listener));
  });
}

function useEnabled(command: Command): boolean {
  return useSyncExternalStore(subscribe, () => isEnabled(command));
}

/** Runs a command. Its icon and label are the command's, unless others are given. */
export function CommandButton({ id, ...own }: { readonly id: CommandId } & Partial<ComponentProps<typeof IconButton>>) {
  const command = commandOf(id);
  const { icon = CircleHelp, label, keys, run } = command;
  const hint = keys?.map(describeKeys)[0];
  return <IconButton {...{ icon, label, hint }} disabled={!useEnabled(command)} onClick={run} {...own} />;
}

/** A command as a menu lists it. */
export function CommandLabel({ label, keys }: Command) {
  return (
    <>
      {label}
      {keys?.[0] && (
        <span className="popup-item-hint" aria-hidden>
          {describeKeys(keys[0])}
        </span>
      )}
    </>
  );
}

interface MenuProps {
  readonly Menu: typeof DropdownMenu | typeof Menubar;
  /** Called before the chosen command runs. */
  readonly onSelect?: (event: Event) => void;
}

/** The items of a menu, with a line between groups. */
export function CommandGroups({ groups, ...props }: MenuProps & { readonly groups: readonly Command[][] }) {
  return groups.map((group, index) => (
    <Fragment key={index}>
      {index > 0 && <props.Menu.Separator className="popup-separator" />}
      {group.map((command) => (
        <CommandItem key={command.label} command={command} {...props} />
      ))}
    </Fragment>
  ));
}

function CommandItem({ command, Menu, onSelect }: MenuProps & { readonly command: Command }) {
  function run(event: Event) {
    onSelect?.(event);
    command.run();
  }
  return (
    <Menu.Item className="popup-item" disabled={!useEnabled(command)} onSelect={run}>
      <CommandLabel {...command} />
    </Menu.Item>
  );
}
