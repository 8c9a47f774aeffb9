import { isMachine } from "@animgraph/pipeline/document/machine/transitions.ts";
import { placementProblem } from "@animgraph/pipeline/document/nodes/node-data.ts";
import type { NodeDefinition } from "@animgraph/runtime";
import { type Tab, tabs } from "@animgraph/runtime/authoring";
import { PackageOpen, SearchX } from "lucide-react";
import { Tabs } from "radix-ui";
import { useState } from "react";
import { placeNode } from "../../state/canvas-view.ts";
import { definitions, searchEntries, usableFirst } from "../../state/node-types.ts";
import { startNodeDrag } from "../../state/page/drag.ts";
import { currentModel, useModel, useSelection } from "../../state/workspace.ts";
import { SearchField } from "../../ui/controls/text-field.tsx";
import { releaseFocus } from "../../ui/focus.ts";
import { nodeIcons, tabIcons, tabStyle } from "../../ui/graph-style.tsx";
import { EmptyState, Panel } from "../../ui/layout/panel.tsx";
import "./palette.css";

export function Palette() {
  const container = useSelection((state) => state.container);
  const kind = useModel((model) => (isMachine(model.nodes.get(container)) ? "machine" : "tree"));
  // Each kind of canvas keeps its own tab, since a machine can take nothing from most of them.
  const [chosenTabs, setChosenTabs] = useState<Record<typeof kind, Tab>>({ tree: "Blending", machine: "Sources" });
  const tab = chosenTabs[kind];
  const [query, setQuery] = useState("");
  const searching = query.trim() !== "";
  const matching = searching
    ? searchEntries(definitions(), query)
    : definitions().filter((definition) => definition.tab === tab);
  const listed = usableFirst(matching, (definition) => placementProblem(currentModel(), container, definition));

  function chooseTab(chosen: Tab) {
    setChosenTabs({ ...chosenTabs, [kind]: chosen });
    setQuery("");
  }

  return (
    <Panel title="Anim Graph Palette">
      <Tabs.Root className="palette" value={tab} onValueChange={(chosen) => chooseTab(chosen as Tab)}>
        <SearchField
          label="Search nodes"
          value={query}
          onChange={setQuery}
          onKeyDown={({ key }) => key === "Enter" && searching && listed[0] && placeNode(listed[0])}
        />
        <Tabs.List className="palette-tabs" aria-label="Node categories" data-searching={searching}>
          {tabs.map((name) => (
            <Tabs.Trigger key={name} value={name} style={tabStyle(name)} onClick={() => chooseTab(name)}>
              {name}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Tabs.Content value={tab} className="panel-scroll palette-nodes" tabIndex={listed.length > 0 ? -1 : 0}>
          {listed.map((definition) => (
            <PaletteEntry key={definition.type} definition={definition} />
          ))}
          {listed.length === 0 && (
            <EmptyState icon={searching ? SearchX : PackageOpen}>
              {searching ? "No node matches. Try fewer words." : `There are no ${tab} nodes yet. Try another tab.`}
            </EmptyState>
          )}
        </Tabs.Content>
      </Tabs.Root>
    </Panel>
  );
}

function PaletteEntry({ definition }: { readonly definition: NodeDefinition }) {
  const container = useSelection((state) => state.container);
  const problem = useModel((model) => placementProblem(model, container, definition));
  const Icon = nodeIcons[definition.type] ?? tabIcons[definition.tab];
  return (
    <div
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- Firefox does not let a button be dragged.
      role="button"
      tabIndex={0}
      className="palette-entry"
      style={tabStyle(definition.tab)}
      aria-label={definition.name}
      aria-disabled={problem !== undefined}
      title={problem ?? definition.help}
      draggable={problem === undefined}
      onDragStart={(event) => startNodeDrag(event, definition)}
      onDoubleClick={() => {
        placeNode(definition);
        releaseFocus();
      }}
      onKeyDown={({ key }) => (key === "Enter" || key === " ") && placeNode(definition)}
    >
      <span className="tab-badge">
        <Icon size={14} aria-hidden />
      </span>
      <span className="palette-entry-name truncate">{definition.name}</span>
      <span className="hint">{problem ?? definition.help}</span>
    </div>
  );
}
