import { X } from "lucide-react";
import { useStore } from "zustand";
import { characterStore } from "../../character/store.ts";
import { IconButton } from "../../ui/controls/button.tsx";
import { GhostLegend, Ghosts } from "../../watch/ghosts.tsx";
import { endJointPick, jointPickStore } from "../joint-pick.ts";
import { viewportStore } from "../store.ts";
import { Gizmo } from "./gizmo.tsx";
import { Guides } from "./guides.tsx";
import { useHandles } from "./handles.ts";
import { JointPicker } from "./joint-picker.tsx";
import "./overlay.css";

/** The marks over the picture. They are SVG, so they stay crisp, follow the theme and can take the focus. */
export function Overlay() {
  const isShown = useStore(viewportStore, ({ shown }) => shown !== undefined);
  const rig = useStore(characterStore, ({ character }) => character?.rig);
  const picking = useStore(jointPickStore, ({ pick }) => pick?.label);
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
