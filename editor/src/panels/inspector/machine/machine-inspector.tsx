import type { GraphNode } from "@animgraph/pipeline/document/model.ts";
import { definitionOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { updateData } from "@animgraph/pipeline/document/nodes/update-nodes.ts";
import { nodeFields } from "@animgraph/runtime/authoring";
import { edit, useProblems } from "../../../state/workspace.ts";
import { attributeProps } from "../../../widgets/fields/node-fields.tsx";
import { FieldEditor, RecordRows } from "../../../widgets/forms/field-editor.tsx";
import { Place } from "../../../widgets/forms/place.tsx";
import { ProblemCallouts, Section } from "../../../widgets/forms/section.tsx";
import { GraphSettings } from "../graph/graph-inspector.tsx";
import { TransitionList } from "./transition-list.tsx";

const entry = { entry: { ...nodeFields.entry, required: true } };

/** The open machine, shown while nothing in it is selected. */
export function MachineInspector({ machine }: { readonly machine: GraphNode }) {
  const problems = useProblems(({ within }) => within.get(machine.id));
  return (
    <>
      <ProblemCallouts problems={problems?.filter(({ node }) => node === machine.id) ?? []} />
      <Section title="State machine">
        <RecordRows fields={entry} value={machine.data} onChange={(next) => edit(updateData(machine.id, () => next))} />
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
