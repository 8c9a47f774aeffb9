import { addParameter, moveParameter } from "@animgraph/pipeline/document/edits/parameters.ts";
import { freeName } from "@animgraph/pipeline/document/names.ts";
import { groupOf, parameterGroups } from "@animgraph/pipeline/document/parameters.ts";
import type { ParameterType } from "@animgraph/runtime";
import { valueTypeOf } from "@animgraph/runtime/authoring";
import { ChevronRight, Plus, SlidersHorizontal } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useRef } from "react";
import { flushSync } from "react-dom";
import { openParameter, useOpened } from "../../state/opened.ts";
import { edit, useModel } from "../../state/workspace.ts";
import { Button } from "../../ui/controls/button.tsx";
import { PortGlyph } from "../../ui/graph-style.tsx";
import { EmptyState } from "../../ui/layout/panel.tsx";
import { TabPanel } from "../../ui/layout/tab-panel.tsx";
import { CurveValues } from "./curve-values.tsx";
import { ParameterRow } from "./parameter-row.tsx";
import { parameterTypes } from "./parameter-settings.tsx";
import "./parameters.css";

export function ParametersPanel() {
  const parameters = useModel((model) => model.settings.parameters);
  const layout = useModel(({ layout }) => layout);
  const groups = parameterGroups({ settings: { parameters }, layout });
  const names = groups.flatMap(([, members]) => members);
  const opened = useOpened(({ parameter }) => parameter);
  const list = useRef<HTMLDivElement>(null);

  function add(type: ParameterType) {
    const name = freeName("parameter", names);
    edit(addParameter(name, type));
    openParameter({ name, isNew: true });
  }

  function shift(name: string, by: -1 | 1) {
    const other = names[names.indexOf(name) + by];
    if (other === undefined) return;
    // A step over a heading only changes the group.
    const passes = groupOf({ layout }, name) === groupOf({ layout }, other);
    flushSync(() => edit(moveParameter(name, passes === by > 0 ? "after" : "before", other)));
    list.current?.querySelector<HTMLElement>(`[data-name="${CSS.escape(name)}"]`)?.focus();
  }

  const rows = (group: string, members: readonly string[]) =>
    members.map((name, index) => (
      // Keyed by place, so that a rename leaves the focus where the user put it.
      <ParameterRow
        key={index}
        name={name}
        group={group}
        opened={opened?.name === name ? opened : undefined}
        onOpen={openParameter}
        onShift={(by) => shift(name, by)}
      />
    ));

  return (
    <TabPanel actions={<AddMenu onAdd={add} />}>
      <div className="panel-scroll" ref={list}>
        {groups.map(([group, members]) =>
          group === "" ? (
            rows(group, members)
          ) : (
            <details key={group} className="parameter-group" open>
              <summary>
                <ChevronRight size={12} aria-hidden />
                <span className="truncate">{group}</span>
              </summary>
              {rows(group, members)}
            </details>
          ),
        )}
        <CurveValues />
        {names.length === 0 && (
          <EmptyState icon={SlidersHorizontal}>
            Parameters are the values that your game sets. Add one, then drag it to the canvas.
          </EmptyState>
        )}
      </div>
    </TabPanel>
  );
}

function AddMenu({ onAdd }: { readonly onAdd: (type: ParameterType) => void }) {
  const chosen = useRef<ParameterType>(undefined);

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
              <PortGlyph type={valueTypeOf(value)} />
              {label}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
