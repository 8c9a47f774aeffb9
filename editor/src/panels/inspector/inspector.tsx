import { asList, getKey } from "@animgraph/pipeline/document/json.ts";
import { isMachine, transitionKey } from "@animgraph/pipeline/document/machine/transitions.ts";
import type { GraphNode } from "@animgraph/pipeline/document/model.ts";
import { definitionOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { updateData } from "@animgraph/pipeline/document/nodes/update-nodes.ts";
import { nodeFields } from "@animgraph/runtime/authoring";
import { Boxes } from "lucide-react";
import { useOpened } from "../../state/opened.ts";
import { edit, useModel, useProblems, useSelection } from "../../state/workspace.ts";
import { EmptyState, Panel } from "../../ui/layout/panel.tsx";
import { attributeProps } from "../../widgets/fields/node-fields.tsx";
import { FieldEditor, RecordRows } from "../../widgets/forms/field-editor.tsx";
import { Place } from "../../widgets/forms/place.tsx";
import { ProblemCallouts, Section } from "../../widgets/forms/section.tsx";
import { ClipEditor } from "./clip/clip-editor.tsx";
import { GraphInspector, GraphSettings } from "./graph/graph-inspector.tsx";
import { TransitionInspector } from "./machine/transition-inspector.tsx";
import { TransitionList } from "./machine/transition-list.tsx";
import { NodeInspector } from "./node/node-inspector.tsx";
import { RagdollEditor } from "./ragdoll/ragdoll-editor.tsx";
import "./inspector.css";
import "./machine/machine.css";

export function Inspector() {
  const selected = useSelection((state) => state.nodes);
  const [id] = selected;
  const node = useModel((model) => (selected.size === 1 ? model.nodes.get(id ?? "") : undefined));
  const wires = useSelection((state) => state.wires);
  const container = useSelection((state) => state.container);
  const open = useModel((model) => model.nodes.get(container));
  const machine = selected.size === 0 && isMachine(open) ? open : undefined;
  const transitions = asList(getKey(machine?.data, "transitions")).flatMap((_, index) =>
    wires.has(transitionKey(index)) ? index : [],
  );
  const [transition] = transitions;
  const subject = transition === undefined ? (machine ? "State machine" : "Graph settings") : "Transition";
  const clip = useOpened((state) => state.clip);
  const isRagdollOpen = useOpened((state) => state.ragdoll !== undefined);
  if (isRagdollOpen) return <RagdollEditor />;
  if (clip)
    return (
      <Place at={["clips", clip.id]}>
        <ClipEditor key={clip.opening} id={clip.id} findContacts={clip.findContacts} />
      </Place>
    );
  return (
    <Panel title="Inspector" actions={selected.size === 0 && <span className="hint inspector-subject">{subject}</span>}>
      <div className="panel-scroll" key={node?.id ?? `${machine?.id} ${transition}`}>
        {selected.size === 0 && !machine && <GraphInspector />}
        {machine && transition === undefined && <MachineInspector machine={machine} />}
        {transition !== undefined && transitions.length === 1 && (
          <TransitionInspector machine={container} index={transition} />
        )}
        {transitions.length > 1 && (
          <EmptyState icon={Boxes}>{transitions.length} transitions are selected. Select one to edit it.</EmptyState>
        )}
        {node && <NodeInspector node={node} />}
        {selected.size > 1 && (
          <EmptyState icon={Boxes}>{selected.size} nodes are selected. Select one to edit its attributes.</EmptyState>
        )}
      </div>
    </Panel>
  );
}

const entryFields = { entry: { ...nodeFields.entry, required: true } };

/** The open machine, shown while nothing in it is selected. */
function MachineInspector({ machine }: { readonly machine: GraphNode }) {
  const problems = useProblems(({ within }) => within.get(machine.id));
  return (
    <>
      <ProblemCallouts problems={problems?.filter(({ node }) => node === machine.id) ?? []} />
      <Section title="State machine">
        <RecordRows
          fields={entryFields}
          value={machine.data}
          onChange={(next) => edit(updateData(machine.id, () => next))}
        />
        <div className="property-list wide-labels">
          {Object.entries(definitionOf(machine)?.attributes ?? {}).map(([id, field]) => (
            <Place key={id} at={["attributes", id]}>
              <FieldEditor {...attributeProps(machine, id, field)} />
            </Place>
          ))}
        </div>
      </Section>
      <TransitionList machine={machine.id} />
      <GraphSettings />
    </>
  );
}
