import { type Command, type CommandId, commandOf } from "../../state/page/commands.ts";
import { Button, IconButton } from "../../ui/controls/button.tsx";
import { describeKeys } from "../../ui/keys.ts";
import { useEnabled } from "./use-enabled.ts";

export function CommandButton({ id }: { readonly id: CommandId }) {
  const { icon, label, run } = commandOf(id);
  const disabled = !useEnabled(commandOf(id));
  return icon ? (
    <IconButton icon={icon} label={label} hint={keyHint(id)} disabled={disabled} onClick={run} />
  ) : (
    <Button disabled={disabled} onClick={run}>
      {label}
    </Button>
  );
}

/** The first shortcut of a command, for a tooltip. */
export function keyHint(id: CommandId): string | undefined {
  return commandOf(id).keys?.map(describeKeys)[0];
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
