import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { asList, getKey, withKey } from "@animgraph/pipeline/document/json.ts";
import type { Field } from "@animgraph/runtime/authoring";
import { ArrowUp, ChevronRight, Plus, X } from "lucide-react";
import { type ComponentType, type ReactNode, useState } from "react";
import { Button, IconButton } from "../../ui/controls/button.tsx";
import { Combobox } from "../../ui/controls/combobox.tsx";
import { onDeleteKey } from "../../ui/focus.ts";
import { FieldControl } from "../fields/field-control.tsx";
import { type FieldOf, type FieldProps, fitsOneLine, startingValue } from "../fields/field-props.ts";
import { PickJointButton } from "../fields/pick-joint-button.tsx";
import { useReferenceChoices } from "../fields/reference-choices.ts";
import { Place } from "./place.tsx";
import { FieldGroup } from "./section.tsx";

const MOST_COLUMNS = 5;
const ROOMY_COLUMNS = 4;

/** One value of each item: a field of a record, or the item itself. */
interface Column {
  readonly id: string;
  readonly field: Field;
  readonly read: (item: unknown) => unknown;
  readonly write: (item: unknown, value: unknown) => unknown;
}

function columnsOf(item: Field): Column[] {
  if (item.kind !== "record") {
    return [{ id: "", field: item, read: (value) => value, write: (_, value) => value ?? startingValue(item) }];
  }
  return Object.entries(item.fields).map(([id, field]) => ({
    id,
    field,
    read: (record) => getKey(record, id),
    write: (record, value) => withKey(record, id, value),
  }));
}

/** A new item. A plain number carries on from the last, since such lists tend to rise. */
function newItem(item: Field, items: readonly unknown[]): unknown {
  const last = items.at(-1);
  return item.kind === "number" && typeof last === "number"
    ? Math.min(last + 1, item.max ?? Infinity)
    : startingValue(item);
}

function widthOf({ field: { kind } }: Column, count: number): string {
  if (kind === "boolean") return count > ROOMY_COLUMNS ? "38px" : "46px";
  if (kind !== "number" || count === 1) return "minmax(0, 1fr)";
  return count > ROOMY_COLUMNS ? "40px" : "52px";
}

interface ListEditorProps extends FieldProps<FieldOf<"list">> {
  /** Edits an item that is too large for a row of the table. */
  readonly ItemEditor: ComponentType<FieldProps>;
  /** Set when the order means nothing, which spares the button that changes it. */
  readonly unordered?: boolean;
  /** The number that stands in for one that an item leaves out. */
  readonly measured?: (index: number, key: string) => number | undefined;
  /** Completes an item that is about to be added. */
  readonly prepare?: (item: unknown) => unknown;
}

export function ListEditor({
  field,
  label,
  value,
  onChange,
  ItemEditor,
  unordered,
  measured,
  prepare,
}: ListEditorProps) {
  const items = asList(value ?? field.default);
  const columns = columnsOf(field.item);
  const tabular = columns.length <= MOST_COLUMNS && columns.every((column) => fitsOneLine(column.field));
  const isPlain = tabular && columns.length === 1 && field.item.kind === "number";
  const widths = [...(isPlain ? ["34%"] : []), ...columns.map((column) => widthOf(column, columns.length))];
  const rowStyle = { gridTemplateColumns: `${tabular ? widths.join(" ") : "minmax(0, 1fr)"} ${unordered ? 20 : 40}px` };
  const [added, setAdded] = useState<number>();
  const setItem = (index: number, item: unknown, gesture?: Gesture) => onChange(items.with(index, item), gesture);

  function add(item: unknown) {
    setAdded(items.length);
    onChange([...items, prepare?.(item) ?? item]);
  }

  return (
    <FieldGroup label={label} help={field.help} action={<AddButton item={field.item} items={items} onAdd={add} />}>
      {items.length === 0 && <p className="hint">None yet. {field.help}</p>}
      {items.length > 0 && tabular && columns.length > 1 && (
        <div className="list-row list-heading" style={rowStyle} data-dense={columns.length > ROOMY_COLUMNS}>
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
        const remove = () => onChange(items.toSpliced(index, 1));
        const actions = (
          <span className="list-actions">
            {!unordered && (
              <IconButton
                icon={ArrowUp}
                label={`Move ${name} up`}
                disabled={index === 0}
                onClick={() => onChange(items.toSpliced(index - 1, 2, item, items[index - 1]))}
              />
            )}
            <IconButton icon={X} label={`Remove ${name}`} onClick={remove} />
          </span>
        );
        if (!tabular && field.item.kind === "record") {
          return (
            <Place key={index} at={[index]}>
              <RecordCard
                field={field.item}
                name={name}
                value={item}
                startsOpen={items.length === 1 || index === added}
                actions={actions}
                onRemove={remove}
              >
                {columns.map((column) => (
                  <Place key={column.id} at={[column.id]}>
                    <ItemEditor
                      field={column.field}
                      label={column.field.label}
                      value={column.read(item)}
                      onChange={(next, gesture) => setItem(index, column.write(item, next), gesture)}
                    />
                  </Place>
                ))}
              </RecordCard>
            </Place>
          );
        }
        return (
          <Place key={index} at={[index]}>
            <div
              className="list-row"
              role="presentation"
              style={rowStyle}
              data-dense={tabular && columns.length > ROOMY_COLUMNS}
              onKeyDown={onDeleteKey(remove)}
            >
              {isPlain && <span className="property-label truncate">{name}</span>}
              {tabular ? (
                columns.map((column) => (
                  <Place key={column.id} at={column.id === "" ? [] : [column.id]}>
                    <span className="list-cell" data-measured={measured?.(index, column.id) !== undefined}>
                      <FieldControl
                        field={column.field}
                        label={`${column.field.label} ${index + 1}`}
                        value={column.read(item) ?? measured?.(index, column.id)}
                        onChange={(next, gesture) => setItem(index, column.write(item, next), gesture)}
                      />
                    </span>
                  </Place>
                ))
              ) : (
                <ItemEditor
                  field={field.item}
                  label={name}
                  value={item}
                  onChange={(next, gesture) => setItem(index, next ?? startingValue(field.item), gesture)}
                />
              )}
              {actions}
            </div>
          </Place>
        );
      })}
    </FieldGroup>
  );
}

interface RecordCardProps {
  readonly field: FieldOf<"record">;
  readonly name: string;
  readonly value: unknown;
  readonly startsOpen: boolean;
  readonly actions: ReactNode;
  readonly onRemove: () => void;
  readonly children: ReactNode;
}

/** A long item of a list. It folds to one line, which names the joints or clips that it refers to. */
function RecordCard({ field, name, value, startsOpen, actions, onRemove, children }: RecordCardProps) {
  const [isOpen, setOpen] = useState(startsOpen);
  const named = Object.entries(field.fields).flatMap(([id, { kind }]) => {
    const stored = getKey(value, id);
    return kind === "reference" && typeof stored === "string" && stored !== "" ? stored : [];
  });
  return (
    <fieldset className="record-card" aria-label={name}>
      <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary title={field.help} onKeyDown={onDeleteKey(onRemove)}>
          <ChevronRight size={12} aria-hidden />
          <span className="property-label">{name}</span>
          <bdi className="truncate">{named.join(" – ")}</bdi>
        </summary>
        <div className="property-list">{children}</div>
      </details>
      {actions}
    </fieldset>
  );
}

interface AddButtonProps {
  readonly onAdd: (item: unknown) => void;
  readonly item: Field;
  readonly items: readonly unknown[];
}

/** For items that name a clip, joint or morph it asks for that first, so that no half-made item is ever stored. */
function AddButton({ item, items, onAdd }: AddButtonProps) {
  const column = columnsOf(item).find(({ field }) => field.kind === "reference");
  const to = column?.field.kind === "reference" ? column.field.to : "clip";
  const choices = useReferenceChoices(to);
  // A record that starts at a joint, such as a chain, is more than that joint.
  const noun = column && (to !== "joint" || item.kind !== "record") ? to : item.label.toLowerCase();
  const button = (
    <Button variant="quiet" icon={Plus} onClick={column ? undefined : () => onAdd(newItem(item, items))}>
      Add {noun}
    </Button>
  );
  if (!column) return button;
  const add = (name: string) => onAdd(column.write(newItem(item, items), name));
  return (
    <span className="list-add">
      <Combobox searchLabel={`Search ${to}s`} groups={choices} onChoose={add}>
        {button}
      </Combobox>
      {to === "joint" && <PickJointButton label={`a new ${item.label.toLowerCase()}`} onPick={add} />}
    </span>
  );
}
