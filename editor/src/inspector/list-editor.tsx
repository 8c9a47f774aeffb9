import type { Field } from "@animgraph/runtime/authoring";
import { ArrowUp, Plus, X } from "lucide-react";
import type { ComponentType } from "react";
import type { Gesture } from "../document/history.ts";
import { asList, getKey, withKey } from "../document/json.ts";
import { FieldControl } from "../fields/field-control.tsx";
import { type FieldOf, type FieldProps, fitsOneLine, startingValue } from "../fields/field-props.ts";
import { useReferenceChoices } from "../fields/reference-choices.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Combobox } from "../ui/combobox.tsx";
import { FieldGroup } from "./section.tsx";

const MOST_COLUMNS = 3;

/** One value of each item: a field of a record, or the item itself. */
interface Column {
  readonly field: Field;
  readonly read: (item: unknown) => unknown;
  readonly write: (item: unknown, value: unknown) => unknown;
}

function columnsOf(item: Field): Column[] {
  if (item.kind !== "record") {
    return [{ field: item, read: (value) => value, write: (_, value) => value ?? startingValue(item) }];
  }
  return Object.entries(item.fields).map(([id, field]) => ({
    field,
    read: (record) => getKey(record, id),
    write: (record, value) => withKey(record, id, value),
  }));
}

/** A new item. One with a `position` goes past the others, where it cannot coincide with any. */
function newItem(item: Field, items: readonly unknown[]): unknown {
  const position = item.kind === "record" ? item.fields.position : undefined;
  if (position?.kind !== "number" || items.length === 0) return startingValue(item);
  const taken = items
    .map((each) => getKey(each, "position") ?? position.default)
    .filter((at) => typeof at === "number");
  return withKey(startingValue(item), "position", Math.floor(Math.max(-1, ...taken)) + 1);
}

interface ListEditorProps extends FieldProps<FieldOf<"list">> {
  /** Edits an item that is too large for a row of the table. */
  readonly ItemEditor: ComponentType<FieldProps>;
}

export function ListEditor({ field, label, value, onChange, ItemEditor }: ListEditorProps) {
  const items = asList(value ?? field.default);
  const columns = columnsOf(field.item);
  const tabular = columns.length <= MOST_COLUMNS && columns.every((column) => fitsOneLine(column.field));
  const widths = columns.map(({ field: { kind } }) =>
    kind === "number" || kind === "boolean" ? "56px" : "minmax(0, 1fr)",
  );
  const rowStyle = { gridTemplateColumns: `${tabular ? widths.join(" ") : "minmax(0, 1fr)"} auto` };
  const setItem = (index: number, item: unknown, gesture?: Gesture) => onChange(items.with(index, item), gesture);

  return (
    <FieldGroup
      label={label}
      help={field.help}
      action={<AddButton item={field.item} items={items} onChange={onChange} />}
    >
      {items.length === 0 && <p className="hint">None yet. Add the first with the button above.</p>}
      {items.length > 0 && tabular && columns.length > 1 && (
        <div className="list-row list-heading" style={rowStyle}>
          {columns.map(({ field: { label: heading, help } }) => (
            <span key={heading} className="truncate" title={help}>
              {heading}
            </span>
          ))}
          <span className="list-actions" />
        </div>
      )}
      {items.map((item, index) => {
        const name = `${field.item.label} ${index + 1}`;
        return (
          <div key={index} className="list-row" style={rowStyle}>
            {tabular ? (
              columns.map((column) => (
                <FieldControl
                  key={column.field.label}
                  field={column.field}
                  label={`${column.field.label} ${index + 1}`}
                  value={column.read(item)}
                  onChange={(next, gesture) => setItem(index, column.write(item, next), gesture)}
                />
              ))
            ) : (
              <ItemEditor
                field={field.item}
                label={name}
                value={item}
                onChange={(next, gesture) => setItem(index, next ?? startingValue(field.item), gesture)}
              />
            )}
            <span className="list-actions">
              <IconButton
                icon={ArrowUp}
                label={`Move ${name} up`}
                disabled={index === 0}
                onClick={() => onChange(items.toSpliced(index - 1, 2, item, items[index - 1]))}
              />
              <IconButton icon={X} label={`Remove ${name}`} onClick={() => onChange(items.toSpliced(index, 1))} />
            </span>
          </div>
        );
      })}
    </FieldGroup>
  );
}

interface AddButtonProps extends Pick<FieldProps, "onChange"> {
  readonly item: Field;
  readonly items: readonly unknown[];
}

/** For items that name a clip, joint or morph it asks for that first, so that no half-made item is ever stored. */
function AddButton({ item, items, onChange }: AddButtonProps) {
  const column = columnsOf(item).find(({ field }) => field.kind === "reference");
  const to = column?.field.kind === "reference" ? column.field.to : "clip";
  const choices = useReferenceChoices(to);
  const button = (
    <Button variant="quiet" icon={Plus} onClick={column ? undefined : () => onChange([...items, newItem(item, items)])}>
      Add {column ? to : item.label.toLowerCase()}
    </Button>
  );
  if (!column) return button;
  return (
    <Combobox
      searchLabel={`Search ${to}s`}
      groups={choices}
      onChoose={(name) => onChange([...items, column.write(newItem(item, items), name)])}
    >
      {button}
    </Combobox>
  );
}
