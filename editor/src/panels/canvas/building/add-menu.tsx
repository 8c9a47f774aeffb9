import { tabs } from "@animgraph/runtime/authoring";
import { Command } from "cmdk";
import { Search } from "lucide-react";
import { Popover } from "radix-ui";
import { useRef, useState } from "react";
import { searchEntries, usableFirst } from "../../../state/node-types.ts";
import { contextGroups, isEnabled } from "../../../state/page/commands.ts";
import { tabColor, tabIcons } from "../../../ui/graph-style.tsx";
import { search } from "../../../ui/search.ts";
import { CommandLabel } from "../../../widgets/commands/command-controls.tsx";
import { useMenuProps } from "./menu-parts.tsx";
import { type AddMenuState, closeMenu, type Offer } from "./menu-store.ts";

function closeAnd(run: () => void) {
  closeMenu();
  run();
}

const problemOf = ({ problem }: Offer) => problem;

/** A searchable list of what can be added. It knows nothing of the canvas that made the offers. */
export function AddMenu({ at, title, offers, withCommands }: AddMenuState) {
  const [query, setQuery] = useState("");
  const [highlighted, setHighlighted] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const menuProps = useMenuProps();
  const searching = query.trim() !== "";
  const found = usableFirst(searchEntries(offers, query), problemOf);
  const commands = search(withCommands ? contextGroups("canvas").flat() : [], query, ({ label }) => ({ name: label }));
  return (
    <Popover.Root open onOpenChange={closeMenu}>
      <Popover.Anchor className="menu-anchor" style={{ left: at.x, top: at.y }} />
      <Popover.Portal>
        <Popover.Content
          className="popup add-menu"
          aria-label={title}
          sticky="always"
          {...menuProps}
          onFocusOutside={(event) => {
            menuProps.onFocusOutside(event);
            input.current?.focus();
          }}
        >
          <Command label={title} shouldFilter={false} loop value={highlighted} onValueChange={setHighlighted}>
            <div className="search-field">
              <Search size={13} aria-hidden />
              <Command.Input ref={input} placeholder={`${title}…`} value={query} onValueChange={setQuery} />
            </div>
            <Command.List label={title}>
              {searching
                ? found.map((offer) => <OfferItem key={offer.name} offer={offer} />)
                : tabs.map((tab) => <OfferGroup key={tab} tab={tab} offers={offers} />)}
              {found.length === 0 && (
                <p className="hint">{offers.length > 0 ? "No node matches. Try fewer words." : "No node fits here."}</p>
              )}
              {commands.length > 0 && (
                <Command.Group className="add-menu-commands">
                  {commands.map((command) => (
                    <Command.Item
                      key={command.label}
                      value={`command ${command.label}`}
                      className="popup-item"
                      disabled={!isEnabled(command)}
                      onSelect={() => closeAnd(command.run)}
                    >
                      <CommandLabel {...command} />
                    </Command.Item>
                  ))}
                </Command.Group>
              )}
            </Command.List>
            {!withCommands && (
              <p className="add-menu-help hint">{offers.find(({ name }) => name === highlighted)?.help}</p>
            )}
          </Command>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function OfferGroup({ tab, offers }: { readonly tab: string; readonly offers: readonly Offer[] }) {
  const own = usableFirst(
    offers.filter((offer) => offer.tab === tab),
    problemOf,
  );
  if (own.length === 0) return null;
  return (
    <Command.Group heading={tab}>
      {own.map((offer) => (
        <OfferItem key={offer.name} offer={offer} />
      ))}
    </Command.Group>
  );
}

function OfferItem({ offer: { name, tab, help, hint, problem, choose } }: { readonly offer: Offer }) {
  const Icon = tabIcons[tab];
  return (
    <Command.Item
      value={name}
      className="popup-item"
      title={problem ?? help}
      disabled={problem !== undefined}
      onSelect={() => closeAnd(choose)}
    >
      <Icon size={14} style={{ color: tabColor(tab) }} aria-hidden />
      <span className="truncate">{name}</span>
      {(problem ?? hint) && (
        <span className="popup-item-hint" aria-hidden>
          {problem ? "Not here" : hint}
        </span>
      )}
    </Command.Item>
  );
}
