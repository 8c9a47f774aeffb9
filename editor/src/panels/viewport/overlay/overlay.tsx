import { X } from "lucide-react";
import { useStore } from "zustand";
import { endJointPick, viewportStore } from "../../../state/page/viewport.ts";
import { useRig } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { GhostLegend, Ghosts } from "./ghosts.tsx";
import { Gizmo } from "./gizmo.tsx";
import { Guides } from "./guides.tsx";
import { useHandles } from "./handles.ts";
import { JointPicker } from "./joint-picker.tsx";
import "./overlay.css";

/** The marks over the picture. They are SVG, so they stay crisp, follow the theme and can take the focus. */
export function Overlay() {
  const isShown = useStore(viewportStore, ({ shown }) => shown !== undefined);
  const rig = useRig();
  const picking = useStore(viewportStore, ({ pick }) => pick?.label);
  const handles = useHandles();
  if (!isShown || !rig) return null;
  return (
    <>
      <svg className="viewport-overlay">
        <Ghosts />
        <Guides />
        {picking === undefined ? (
          handles.map((handle) => <Gizmo key={handle.key} handle={handle} />)
        ) : (
          <JointPicker rig={rig} />
        )}
      </svg>
      <GhostLegend />
      {picking !== undefined && (
        <div className="viewport-preview viewport-prompt">
          <output className="truncate">
            <strong>Click a joint</strong> for {picking}
          </output>
          <IconButton icon={X} label="Stop picking" hint="Esc" onClick={endJointPick} />
        </div>
      )}
    </>
  );
}
