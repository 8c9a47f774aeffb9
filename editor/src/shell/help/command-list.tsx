import { Command as Cmdk } from "cmdk";
import { Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { useRef, useState } from "react";
import { type Command, commandSections, isEnabled } from "../../state/page/commands.ts";
import { closeDialog, useDialog } from "../../state/page/dialogs.ts";
import { search } from "../../ui/search.ts";
import { Keys } from "./keys.tsx";
import "../../ui/popups/dialog.css";

const TITLE = "Find a command";

export function CommandList() {
  const dialog = useDialog("commands");
  const opener = useRef<Element | null>(null);
  const chosen = useRef<Command>(undefined);

  function choose(command: Command) {
    chosen.current = command;
    closeDialog();
  }

  // The command runs once the focus is back, since it may well move the focus itself.
  function finish(event: Event) {
    event.preventDefault();
    if (opener.current instanceof HTMLElement) opener.current.focus();
    opener.current = null;
    const command = chosen.current;
    chosen.current = undefined;
    command?.run();
  }

  return (
    <Dialog.Root {...dialog}>
      <Dialog.Portal>
        <Dialog.Overlay className="dialog-overlay" />
        <Dialog.Content
          className="dialog command-list"
          aria-describedby={undefined}
          onCloseAutoFocus={finish}
          onOpenAutoFocus={() => {
            opener.current = document.activeElement;
          }}
        >
          <Dialog.Title hidden>{TITLE}</Dialog.Title>
          <Choices onChoose={choose} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function sectionsFor(query: string) {
  const sections = commandSections();
  if (query.trim() === "") return sections;
  const all = sections.flatMap(({ title, listed }) => listed.map((command) => ({ command, title })));
  const listed = search(all, query, ({ command, title }) => ({ name: command.label, details: title }))
    .map(({ command }) => command)
    .sort((a, b) => Number(isEnabled(b)) - Number(isEnabled(a)));
  return listed.length > 0 ? [{ title: "Matches", listed }] : [];
}

function Choices({ onChoose }: { readonly onChoose: (command: Command) => void }) {
  const [query, setQuery] = useState("");
  return (
    // Its Vim keys would take Ctrl+K, which closes the list.
    <Cmdk label={TITLE} shouldFilter={false} vimBindings={false} loop>
      <div className="command-search">
        <Search size={15} aria-hidden />
        <Cmdk.Input placeholder={TITLE} value={query} onValueChange={setQuery} />
      </div>
      <Cmdk.List label="Commands">
        <Cmdk.Empty>No command has that name. Try fewer words.</Cmdk.Empty>
        {sectionsFor(query).map(({ title, listed }) => (
          <Cmdk.Group key={title} heading={title}>
            {listed.map((command) => (
              <Cmdk.Item
                key={command.label}
                value={command.label}
                className="popup-item"
                disabled={!isEnabled(command)}
                onSelect={() => onChoose(command)}
              >
                <span className="truncate">{command.label}</span>
                <Keys keys={command.keys} />
              </Cmdk.Item>
            ))}
          </Cmdk.Group>
        ))}
      </Cmdk.List>
    </Cmdk>
  );
}
