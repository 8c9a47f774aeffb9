import { X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useStore } from "zustand";
import { endJointPick, viewportStore } from "../../../state/page/viewport.ts";
import { isRagdollNode } from "../../../state/ragdoll-editing.ts";
import { currentModel, currentPlayer, usePosedCharacter, useSelection } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { usePicture } from "../scene/picture.ts";
import { Ghosts } from "./ghosts.tsx";
import { Gizmo } from "./gizmo.tsx";
import { guidePaths, guideStyles } from "./guide-paths.ts";
import { useHandles } from "./handles.ts";
import { JointPicker } from "./joint-picker.tsx";
import { MatchingPaths } from "./matching-paths.tsx";
import "./overlay.css";

/** The marks over the picture. They are SVG, so they stay crisp, follow the theme and can take the focus. */
export function Overlay({ children }: { readonly children: ReactNode }) {
  const isShown = useStore(viewportStore, ({ shown }) => shown !== undefined);
  const rig = usePosedCharacter()?.rig;
  const picking = useStore(viewportStore, ({ pick }) => pick?.label);
  const handles = useHandles();
  if (!isShown || !rig) return null;
  return (
    <>
      <svg className="viewport-overlay">
        <MatchingPaths />
        <Ghosts />
        <Guides />
        {picking === undefined ? (
          <>
            {children}
            {handles.map((handle) => (
              <Gizmo key={handle.key} handle={handle} />
            ))}
          </>
        ) : (
          <JointPicker rig={rig} />
        )}
      </svg>
      {picking !== undefined && (
        <div className="corner-label viewport-preview viewport-prompt">
          <output className="truncate">
            <strong>Click a joint</strong> for {picking}
          </output>
          <IconButton icon={X} label="Stop picking" hint="Esc" onClick={endJointPick} />
        </div>
      )}
    </>
  );
}

/** Draws what the selected nodes say of their work: goals, chains, rays and colliders. */
function Guides() {
  const selected = useSelection((state) => state.nodes);
  const group = useRef<SVGGElement>(null);
  usePicture(({ lens }) => {
    // The scene draws a ragdoll's bodies itself.
    const drawn = [...selected].filter((id) => !isRagdollNode(currentModel().nodes.get(id)));
    const guides = drawn.flatMap((id) => currentPlayer().inspect(id)?.guides ?? []);
    const paths = guidePaths(guides, lens);
    for (const [index, style] of guideStyles.entries()) group.current?.children[index]?.setAttribute("d", paths[style]);
  });
  return (
    <g ref={group} className="guides">
      {guideStyles.map((style) => (
        <path key={style} data-guide={style} />
      ))}
    </g>
  );
}
