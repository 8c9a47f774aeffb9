import { isMachine } from "@animgraph/pipeline/document/machine/transitions.ts";
import { lineageOf, type NodeId } from "@animgraph/pipeline/document/model.ts";
import { ReactFlowProvider } from "@xyflow/react";
import { ChevronRight } from "lucide-react";
import { useShallow } from "zustand/react/shallow";
import { enterContainer } from "../../state/select.ts";
import { useModel, useProject, useSelection } from "../../state/workspace.ts";
import { MaximiseButton } from "../../ui/layout/panel.tsx";
import { CommandButton } from "../../widgets/commands/command-controls.tsx";
import { PastLabel } from "../../widgets/playback/past-label.tsx";
import { BlendTreeCanvas } from "./blend-tree/blend-tree-canvas.tsx";
import { CanvasMenus } from "./building/canvas-menus.tsx";
import { menuGestures } from "./building/menu-gestures.ts";
import { MachineCanvas } from "./machine/machine-canvas.tsx";
import "@xyflow/react/base.css";
import "./canvas.css";
import "./building/building.css";

export function CanvasPanel() {
  const container = useSelection((state) => state.container);
  const key = `${useProject().id} ${container}`;
  const Canvas = useModel((model) => isMachine(model.nodes.get(container))) ? MachineCanvas : BlendTreeCanvas;
  return (
    <section className="panel" aria-label="Graph">
      <header className="panel-bar canvas-bar">
        <Breadcrumbs container={container} />
        <CommandButton id="arrange" />
        <CommandButton id="zoomOut" />
        <CommandButton id="zoomIn" />
        <CommandButton id="frame" />
        <MaximiseButton id="canvas" />
      </header>
      <div className="canvas" {...menuGestures}>
        <ReactFlowProvider key={key}>
          <Canvas container={container} />
        </ReactFlowProvider>
        <PastLabel />
      </div>
      <CanvasMenus />
    </section>
  );
}

function Breadcrumbs({ container }: { readonly container: NodeId }) {
  const lineage = useModel(useShallow((model) => lineageOf(model, container)));
  return (
    <nav className="breadcrumbs" aria-label="Breadcrumbs">
      {lineage.map(({ id, name }, depth) => (
        <span key={id}>
          {depth > 0 && <ChevronRight size={12} aria-hidden />}
          <button
            type="button"
            className="truncate"
            aria-current={id === container ? "location" : undefined}
            onClick={() => enterContainer(id)}
          >
            {depth === 0 ? "Root" : name}
          </button>
        </span>
      ))}
    </nav>
  );
}
