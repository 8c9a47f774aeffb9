import type { ValueType } from "@animgraph/runtime";
import { Plus, Settings2, SlidersHorizontal } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useRef, useState } from "react";
import { useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";
import { addParameter } from "../document/edits/parameters.ts";
import { getKey } from "../document/json.ts";
import { freeName } from "../document/names.ts";
import { parameterNames, readParameter } from "../document/parameters.ts";
import { documentStore, edit } from "../document/store.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { PortGlyph } from "../ui/graph-style.tsx";
import { EmptyState } from "../ui/panel.tsx";
import { TabPanel } from "../ui/tab-panel.tsx";
import { LiveControl } from "./live-control.tsx";
import { ParameterSettings } from "./parameter-settings.tsx";
import { parameterTypes } from "./parameter-types.ts";
import "./parameters.css";

/** The one parameter whose settings are showing. */
interface Opened {
  readonly name: string;
  readonly isNew?: boolean;
}

export function ParametersPanel() {
  const names = useStore(
    documentStore,
    useShallow(({ model }) => parameterNames(model)),
  );
  const [opened, setOpened] = useState<Opened>();

  function add(type: ValueType) {
    const name = freeName("parameter", names);
    edit(addParameter(name, type));
    setOpened({ name, isNew: true });
  }

  return (
    <TabPanel actions={<AddMenu onAdd={add} />}>
      <div className="panel-scroll">
        {names.map((name, index) => (
          // Keyed by place, so that a rename leaves the focus where the user put it.
          <ParameterRow
            key={index}
            name={name}
            opened={opened?.name === name ? opened : undefined}
            onOpen={setOpened}
          />
        ))}
        {names.length === 0 && (
          <EmptyState icon={SlidersHorizontal}>
            Parameters are the values that your game sets. Add one, then wire it from a Parameters node.
          </EmptyState>
        )}
      </div>
    </TabPanel>
  );
}

function AddMenu({ onAdd }: { readonly onAdd: (type: ValueType) => void }) {
  const chosen = useRef<ValueType>(undefined);

  // The menu holds the focus until it has closed, and the new parameter's name should get it.
  function addOnceClosed(event: Event) {
    if (!chosen.current) return;
    event.preventDefault();
    onAdd(chosen.current);
    chosen.current = undefined;
  }

  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button variant="quiet" icon={Plus} aria-label="Add parameter">
          Add
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="popup" align="end" sideOffset={4} onCloseAutoFocus={addOnceClosed}>
          {parameterTypes.map(({ value, label }) => (
            <DropdownMenu.Item key={value} className="popup-item" onSelect={() => (chosen.current = value)}>
              <PortGlyph type={value} />
              {label}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface ParameterRowProps {
  readonly name: string;
  readonly opened: Opened | undefined;
  readonly onOpen: (opened: Opened | undefined) => void;
}

function ParameterRow({ name, opened, onOpen }: ParameterRowProps) {
  const stored = useStore(documentStore, ({ model }) => getKey(model.settings.parameters, name));
  const parameter = readParameter(name, stored);
  return (
    <fieldset className="parameter" aria-label={`Parameter ${name}`} data-open={opened !== undefined}>
      <div className="parameter-live">
        <span
          className="parameter-name"
          draggable
          onDragStart={(event) => event.dataTransfer.setData("application/x-animgraph-parameter", name)}
        >
          <PortGlyph type={parameter.type} />
          <span className="truncate" title={name}>
            {name}
          </span>
        </span>
        {parameter.type && <LiveControl parameter={parameter} type={parameter.type} />}
        <IconButton
          icon={Settings2}
          label={`Settings of ${name}`}
          pressed={opened !== undefined}
          onClick={() => onOpen(opened ? undefined : { name })}
        />
      </div>
      {opened && (
        <ParameterSettings
          parameter={parameter}
          isNew={opened.isNew === true}
          onRenamed={(next) => onOpen({ name: next })}
        />
      )}
    </fieldset>
  );
}
