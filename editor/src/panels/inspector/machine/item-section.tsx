import { asList } from "@animgraph/pipeline/document/json.ts";
import type { Fields } from "@animgraph/runtime/authoring";
import { Plus, X } from "lucide-react";
import type { ComponentType } from "react";
import { Button, IconButton } from "../../../ui/controls/button.tsx";
import { Combobox, type ComboboxGroup } from "../../../ui/controls/combobox.tsx";
import { onDeleteKey } from "../../../ui/focus.ts";
import { FieldControl } from "../../../widgets/fields/field-control.tsx";
import { type FieldOf, type FieldProps, keyProps, type ValueProps } from "../../../widgets/fields/field-props.ts";
import { Place } from "../../../widgets/forms/place.tsx";
import { Section } from "../../../widgets/forms/section.tsx";

export type ItemProps = Omit<FieldProps, "field">;

interface ItemSectionProps extends ValueProps {
  /** The list's key in the file. */
  readonly id: string;
  readonly field: FieldOf<"list">;
  readonly choices: readonly ComboboxGroup[];
  readonly create: (choice: string) => unknown;
  readonly Item: ComponentType<ItemProps>;
}

/** A list of conditions or of actions. Adding one asks what it is about, so that it starts out useful. */
export function ItemSection({ id, field, choices, create, Item, value, onChange }: ItemSectionProps) {
  const items = asList(value);
  const noun = field.item.label.toLowerCase();
  const add = (
    <Combobox
      searchLabel={`Search ${noun}s`}
      groups={choices}
      onChoose={(choice) => onChange([...items, create(choice)])}
    >
      <Button variant="quiet" icon={Plus} title={field.help}>
        Add {noun}
      </Button>
    </Combobox>
  );
  return (
    <Place at={[id]}>
      <Section title={field.label} action={add}>
        {items.map((item, index) => {
          const label = `${field.item.label} ${index + 1}`;
          const remove = () => onChange(items.length > 1 ? items.toSpliced(index, 1) : undefined);
          return (
            <Place key={index} at={[index]}>
              {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- The key comes from its controls. */}
              <fieldset className="item-row" aria-label={label} onKeyDown={onDeleteKey(remove)}>
                <Item
                  label={label}
                  value={item}
                  onChange={(next, gesture) => onChange(items.with(index, next), gesture)}
                />
                <span className="list-actions">
                  <IconButton icon={X} label={`Remove ${label}`} onClick={remove} />
                </span>
              </fieldset>
            </Place>
          );
        })}
      </Section>
    </Place>
  );
}

interface InlineFieldProps extends ValueProps {
  readonly fields: Fields;
  readonly id: string;
}

/** The bare control of one key of a record. */
export function InlineField({ fields, id, ...record }: InlineFieldProps) {
  const field = fields[id];
  if (!field) return null;
  return (
    <Place at={[id]}>
      <FieldControl {...keyProps(record, id, field)} />
    </Place>
  );
}
