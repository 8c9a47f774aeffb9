import { Panel } from "@xyflow/react";
import { Magnet } from "lucide-react";
import { memo } from "react";
import { useStore } from "zustand";
import { useSelection } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { CommandButton } from "../../../widgets/commands/command-controls.tsx";
import { toggleSnap, toolStore } from "./tool-store.ts";

const ALIGNMENTS = [
  "alignLeft",
  "alignRight",
  "alignTop",
  "alignBottom",
  "distributeAcross",
  "distributeDown",
] as const;

export const CanvasTools = memo(function CanvasTools() {
  const snaps = useStore(toolStore, (state) => state.snaps);
  const canAlign = useSelection(({ nodes }) => nodes.size > 1);
  return (
    <Panel position="bottom-left" className="canvas-tools">
      <CommandButton id="findNode" />
      <IconButton icon={Magnet} label="Snap to Grid" pressed={snaps} onClick={toggleSnap} />
      <CommandButton id="addGroup" />
      <CommandButton id="addComment" />
      {canAlign && <hr />}
      {canAlign && ALIGNMENTS.map((id) => <CommandButton key={id} id={id} />)}
    </Panel>
  );
});
