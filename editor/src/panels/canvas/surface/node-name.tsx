import { renameNode, renameProblem } from "@animgraph/pipeline/document/edits/nodes.ts";
import type { GraphNode } from "@animgraph/pipeline/document/model.ts";
import type { KeyboardEvent } from "react";
import { stopRenaming, useOpened } from "../../../state/opened.ts";
import { currentModel, edit } from "../../../state/workspace.ts";
import { TextField } from "../../../ui/controls/text-field.tsx";

function leaveOnKey({ key, currentTarget }: KeyboardEvent) {
  if (key !== "Enter" && key !== "Escape") return;
  const card = currentTarget.closest<HTMLElement>(".react-flow__node");
  stopRenaming();
  // Once the field is gone, since leaving it would commit what Escape has given up.
  requestAnimationFrame(() => document.activeElement === document.body && card?.focus({ preventScroll: true }));
}

/** A node's name, which turns into a field while the node is being renamed. */
export function NodeName({ node: { id, name } }: { readonly node: GraphNode }) {
  const isRenaming = useOpened(({ renaming }) => renaming === id);
  if (!isRenaming) {
    return (
      <span className="truncate" title={name}>
        {name}
      </span>
    );
  }
  return (
    <span
      className="node-name-field nodrag"
      role="presentation"
      onBlur={stopRenaming}
      onKeyDown={leaveOnKey}
      onDoubleClick={(event) => event.stopPropagation()}
    >
      <TextField
        label="Node name"
        value={name}
        startFocused
        problemWith={(text) => renameProblem(currentModel(), id, text)}
        onCommit={(text) => edit(renameNode(id, text))}
      />
    </span>
  );
}
