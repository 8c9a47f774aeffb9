import { Check, ChevronDown } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useCanChooseClipSet, useShownClipSet } from "../../state/clip-set.ts";
import { currentPlayer, useCompiledGraph, usePlayer } from "../../state/workspace.ts";

/** Names the clip set that is playing, and chooses another. A clip's own preview plays no set. */
export function ClipSetMenu() {
  const [shown, canChoose, { clipSets }] = [useShownClipSet(), useCanChooseClipSet(), useCompiledGraph()];
  const showsClip = usePlayer(({ source }) => source.kind === "preview" && source.subject.node === undefined);
  if (clipSets.length === 0 || showsClip) return null;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="viewport-meshes viewport-clip-set" disabled={!canChoose}>
        <span className="truncate">{shown === undefined ? "No clip set" : `Clip set: ${shown}`}</span>
        {canChoose && <ChevronDown size={12} aria-hidden />}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="popup viewport-mesh-list"
          side="left"
          align="start"
          sideOffset={16}
          collisionPadding={8}
        >
          {[undefined, ...clipSets].map((set, index) => (
            <DropdownMenu.CheckboxItem
              key={index}
              className="popup-item"
              checked={set === shown}
              onSelect={() => currentPlayer().useClipSet(set)}
            >
              <Check size={14} aria-hidden />
              <span className="truncate">{set ?? "No clip set"}</span>
            </DropdownMenu.CheckboxItem>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
