import { Command } from "cmdk";
import { ListPlus, Search } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactElement, useMemo, useState } from "react";
import { search } from "../search.ts";
import { Button } from "./button.tsx";

interface ComboboxOption {
  readonly value: string;
  readonly label?: string;
  readonly keywords?: readonly string[] | undefined;
  readonly hint?: string | undefined;
}

export interface ComboboxGroup {
  readonly heading: string;
  readonly options: readonly ComboboxOption[];
}

interface ComboboxProps {
  /** Names the search field. */
  readonly searchLabel: string;
  /** A function is called only while the list is open. */
  readonly groups: readonly ComboboxGroup[] | (() => readonly ComboboxGroup[]);
  readonly onChoose: (value: string) => void;
  /** Adds a button that takes all that the search has found. */
  readonly onChooseAll?: ((values: string[]) => void) | undefined;
  /** The button that opens it. */
  readonly children: ReactElement;
}

/** A searchable choice from a list of any length. */
export function Combobox({ searchLabel, groups, onChoose, onChooseAll, children }: ComboboxProps) {
  const [open, setOpen] = useState(false);
  // A dialog lets nothing outside itself scroll, unless that is modal too.
  const [isInDialog, setInDialog] = useState(false);
  const choose = (value: string) => {
    setOpen(false);
    onChoose(value);
  };
  const chooseAll = (values: string[]) => {
    setOpen(false);
    onChooseAll?.(values);
  };
  return (
    <Popover.Root open={open} onOpenChange={setOpen} modal={isInDialog}>
      <Popover.Trigger asChild onClick={({ currentTarget }) => setInDialog(currentTarget.closest(".dialog") !== null)}>
        {children}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="popup combobox-popup" align="start" sideOffset={4} collisionPadding={8}>
          <Choices searchLabel={searchLabel} groups={groups} onChoose={choose} onChooseAll={onChooseAll && chooseAll} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function Choices({ searchLabel, groups, onChoose, onChooseAll }: Omit<ComboboxProps, "children">) {
  const [query, setQuery] = useState("");
  const given = useMemo(() => (typeof groups === "function" ? groups() : groups), [groups]);
  const listed = given.flatMap(({ heading, options }) => options.map((option) => ({ ...option, heading })));
  const ranked = search(listed, query, ({ value, label = value, keywords }) => ({ name: label, keywords }));
  // The group of the best match comes first, since Enter takes the first option.
  const found = [...new Set(ranked.map(({ heading }) => heading))].map((heading) => ({
    heading,
    options: ranked.filter((option) => option.heading === heading),
  }));
  return (
    <Command label={searchLabel} shouldFilter={false} loop>
      <div className="search-field">
        <Search size={13} aria-hidden />
        <Command.Input placeholder={searchLabel} value={query} onValueChange={setQuery} />
      </div>
      <Command.List>
        <Command.Empty>{query ? "Nothing has that name." : "There is nothing to choose from."}</Command.Empty>
        {found.map(({ heading, options }) => (
          <Command.Group key={heading} heading={heading}>
            {options.map(({ value, label = value, hint }) => (
              // cmdk trims its values, and a user's names may differ by spaces alone.
              <Command.Item key={value} value={`"${value}"`} className="popup-item" onSelect={() => onChoose(value)}>
                <span className="truncate">{label}</span>
                {hint && (
                  <span className="popup-item-hint" aria-hidden>
                    {hint}
                  </span>
                )}
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
      {onChooseAll && ranked.length > 1 && (
        <Button
          icon={ListPlus}
          // cmdk would take Enter for the highlighted option.
          onKeyDown={(event) => event.key === "Enter" && event.stopPropagation()}
          onClick={() => onChooseAll(ranked.map(({ value }) => value))}
        >
          Add all {ranked.length}
        </Button>
      )}
    </Command>
  );
}
