import { Boxes } from "lucide-react";
import { useStore } from "zustand";
import { ClipEditor } from "../clips/clip-editor.tsx";
import { openClipStore } from "../clips/store.ts";
import { selectionStore } from "../document/selection.ts";
import { documentStore } from "../document/store.ts";
import { EmptyState, Panel } from "../ui/panel.tsx";
import { GraphInspector } from "./graph-inspector.tsx";
import { NodeInspector } from "./node-inspector.tsx";
import { Place } from "./place.tsx";
import "./inspector.css";

export function Inspector() {
  const selected = useStore(selectionStore, (state) => state.nodes);
  const [id] = selected;
  const node = useStore(documentStore, ({ model }) => (selected.size === 1 ? model.nodes.get(id ?? "") : undefined));
  const clip = useStore(openClipStore, (state) => state.clip);
  if (clip)
    return (
      <Place at={["clips", clip.id]}>
        <ClipEditor key={clip.opening} id={clip.id} findContacts={clip.findContacts} />
      </Place>
    );
  return (
    <Panel
      title="Inspector"
      actions={selected.size === 0 && <span className="hint inspector-subject">Graph settings</span>}
    >
      <div className="panel-scroll" key={node?.id}>
        {selected.size === 0 && <GraphInspector />}
        {node && <NodeInspector node={node} />}
        {selected.size > 1 && (
          <EmptyState icon={Boxes}>{selected.size} nodes are selected. Select one to edit its attributes.</EmptyState>
        )}
      </div>
    </Panel>
  );
}
