import {
  renameNode,
  renameProblem,
  setAttribute,
  setDisabled,
  setInput,
} from "@animgraph/pipeline/document/edits/nodes.ts";
import { applyAction } from "@animgraph/pipeline/document/edits/wiring/rewiring.ts";
import { getKey, withKey } from "@animgraph/pipeline/document/json.ts";
import { shownInputs } from "@animgraph/pipeline/document/layout/node-shape.ts";
import type { GraphNode } from "@animgraph/pipeline/document/model.ts";
import { isMatchingNode } from "@animgraph/pipeline/document/nodes/matching.ts";
import {
  definitionOf,
  isContainer,
  portsOfNode,
  storedAttributes,
  storedInputs,
  typeNameOf,
  typeOf,
} from "@animgraph/pipeline/document/nodes/node-data.ts";
import { updateData } from "@animgraph/pipeline/document/nodes/update-nodes.ts";
import { CircleHelp, FolderOpen } from "lucide-react";
import { useShallow } from "zustand/react/shallow";
import { isRagdollNode } from "../../../state/ragdoll-editing.ts";
import { enterContainer } from "../../../state/select.ts";
import { currentModel, edit, useModel, useProblems } from "../../../state/workspace.ts";
import { Button } from "../../../ui/controls/button.tsx";
import { Checkbox } from "../../../ui/controls/checkbox.tsx";
import { Property } from "../../../ui/controls/property.tsx";
import { TextField } from "../../../ui/controls/text-field.tsx";
import { nodeIcons, tabIcons, tabStyle } from "../../../ui/graph-style.tsx";
import { attributeProps } from "../../../widgets/fields/node-fields.tsx";
import { Place } from "../../../widgets/forms/place.tsx";
import { ProblemCallouts, Section } from "../../../widgets/forms/section.tsx";
import { unknownKeys, UnknownKeys } from "../../../widgets/forms/unknown-keys.tsx";
import { WatchButton } from "../../../widgets/watch/watch-controls.tsx";
import { BlendSpaceEditor } from "../blend-space/blend-space-editor.tsx";
import { SampleTable } from "../blend-space/sample-table.tsx";
import { StateSections } from "../machine/state-sections.tsx";
import { MatchingSections } from "../matching/matching-sections.tsx";
import { RagdollSection } from "../ragdoll/ragdoll-section.tsx";
import { AttributeEditor } from "./attribute-editor.tsx";
import { GraphFileEditor } from "./graph-file-editor.tsx";
import { InputProperty } from "./node-inputs.tsx";
import { SlotControls } from "./slot-controls.tsx";

export function NodeInspector({ node }: { readonly node: GraphNode }) {
  const { inputs } = useModel((model) => portsOfNode(model, node));
  const shown = useModel(useShallow((model) => shownInputs(model, node)));
  const problems = useProblems(({ within }) => within.get(node.id));
  const own = problems?.filter((problem) => problem.node === node.id) ?? [];
  const definition = definitionOf(node);
  const axes = definition?.axes;
  // An attribute that a pin overrides is edited in that pin's row: there is one value, not two.
  const pinned = new Set(Object.values(inputs).map(({ attribute }) => attribute));
  const isMatching = isMatchingNode(node);
  const attributes = Object.entries(definition?.attributes ?? {}).filter(
    ([id]) => !pinned.has(id) && !(isMatching && id === "clips"),
  );
  const disabled = getKey(node.data, "disabled") === true;
  const canDisable = definition?.canDisable === true || disabled;
  const unknown = [
    ...own.flatMap(({ code, place: [key, deeper] }) => {
      if (code !== "unknown-key" || typeof key !== "string" || deeper !== undefined) return [];
      const remove = () => edit(updateData(node.id, (data) => withKey(data, key, undefined)));
      return { key, within: [], value: getKey(node.data, key), remove };
    }),
    ...unknownKeys(storedAttributes(node), definition?.attributes ?? {}, ["attributes"], (key) =>
      edit(setAttribute(node.id, key, undefined)),
    ),
    ...unknownKeys(storedInputs(node), inputs, ["inputs"], (key) => edit(setInput(node.id, key, undefined))),
  ];

  return (
    <>
      <NodeTitle node={node} />
      {/* Above the problems, which come and go during a drag and would shift the plot under the pointer. */}
      {axes && <BlendSpaceEditor node={node} axes={axes} />}
      <ProblemCallouts problems={own} />
      {typeOf(node) === "slot" && <SlotControls node={node} />}
      {isMatching && <MatchingSections key={node.id} node={node} />}
      {isRagdollNode(node) && <RagdollSection />}
      {(attributes.length > 0 || canDisable) && (
        <Section
          title="Attributes"
          action={Object.entries(definition?.actions ?? {}).map(([label, action]) => (
            <Button key={label} variant="quiet" title={action.help} onClick={() => edit(applyAction(node.id, action))}>
              {label}
            </Button>
          ))}
        >
          {attributes.map(([id, field]) => (
            <Place key={id} at={["attributes", id]}>
              {axes && id === "clips" && field.kind === "list" ? (
                <SampleTable {...attributeProps(node, id, field)} field={field} node={node} axes={axes} />
              ) : field.kind === "reference" && field.to === "graph" ? (
                <GraphFileEditor node={node} id={id} field={field} />
              ) : (
                <AttributeEditor node={node} id={id} field={field} />
              )}
            </Place>
          ))}
          {canDisable && (
            <Property label="Disabled" help="Switches the node off.">
              <Checkbox label="Disabled" checked={disabled} onChange={(next) => edit(setDisabled(node.id, next))} />
            </Property>
          )}
        </Section>
      )}
      {shown.length > 0 && (
        <Section title="Inputs">
          {Object.entries(inputs)
            .filter(([id]) => shown.includes(id))
            .map(([id, port]) => (
              <Place key={id} at={["inputs", id]}>
                <InputProperty node={node} id={id} port={port} />
              </Place>
            ))}
        </Section>
      )}
      <StateSections node={node} />
      <UnknownKeys keys={unknown} />
    </>
  );
}

function NodeTitle({ node }: { readonly node: GraphNode }) {
  const definition = definitionOf(node);
  const Icon = definition ? (nodeIcons[definition.type] ?? tabIcons[definition.tab]) : CircleHelp;
  return (
    <div className="inspector-title" style={tabStyle(definition?.tab)}>
      <div>
        <span className="tab-badge">
          <Icon size={14} aria-hidden />
        </span>
        <TextField
          label="Node name"
          value={node.name}
          problemWith={(name) => renameProblem(currentModel(), node.id, name)}
          onCommit={(name) => edit(renameNode(node.id, name))}
        />
        <WatchButton id={node.id} />
        {isContainer(node) && (
          <Button icon={FolderOpen} onClick={() => enterContainer(node.id)}>
            Open
          </Button>
        )}
      </div>
      <p className="hint">
        <strong>{typeNameOf(node)}.</strong> {definition?.help ?? "This release has no such node. It is kept as it is."}
      </p>
    </div>
  );
}
