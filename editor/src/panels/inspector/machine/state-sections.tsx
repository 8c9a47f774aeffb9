import { setEntry } from "@animgraph/pipeline/document/edits/machine/transitions.ts";
import { getKey, withKey } from "@animgraph/pipeline/document/json.ts";
import { entryOf, isMachine } from "@animgraph/pipeline/document/machine/transitions.ts";
import type { GraphNode } from "@animgraph/pipeline/document/model.ts";
import { updateData } from "@animgraph/pipeline/document/nodes/update-nodes.ts";
import { LogIn } from "lucide-react";
import { edit, useModel } from "../../../state/workspace.ts";
import { Button } from "../../../ui/controls/button.tsx";
import { Section } from "../../../widgets/forms/section.tsx";
import { ActionsEditor } from "./actions-editor.tsx";
import { TransitionList } from "./transition-list.tsx";

/** What a node has because it is a state. Nothing for one in a blend tree. */
export function StateSections({ node }: { readonly node: GraphNode }) {
  const machine = node.parent ?? "";
  const isState = useModel((model) => isMachine(model.nodes.get(machine)));
  const isEntry = useModel((model) => isState && entryOf(model, machine) === node.id);
  if (!isState) return null;
  const entry = isEntry ? (
    <span className="clip-tag">The machine starts here</span>
  ) : (
    <Button variant="quiet" icon={LogIn} onClick={() => edit(setEntry(machine, node.id))}>
      Make it the entry
    </Button>
  );
  return (
    <>
      <Section title="State" action={entry} />
      <TransitionList machine={machine} state={node} />
      <ActionsEditor
        value={getKey(node.data, "actions")}
        onChange={(next, gesture) =>
          edit(
            updateData(node.id, (data) => withKey(data, "actions", next)),
            gesture,
          )
        }
      />
    </>
  );
}
