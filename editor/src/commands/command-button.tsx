import { Button, IconButton } from "../ui/controls/button.tsx";
import { type CommandId, commands } from "./commands.ts";
import { keyHint } from "./shortcuts.ts";
import { useEnabled } from "./use-enabled.ts";

export function CommandButton({ id }: { readonly id: CommandId }) {
  const { icon, label, run } = commands[id];
  const disabled = !useEnabled(commands[id]);
  return icon ? (
    <IconButton icon={icon} label={label} hint={keyHint(id)} disabled={disabled} onClick={run} />
  ) : (
    <Button disabled={disabled} onClick={run}>
      {label}
    </Button>
  );
}
