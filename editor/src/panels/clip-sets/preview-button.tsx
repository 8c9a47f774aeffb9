import { Eye } from "lucide-react";
import { useCanChooseClipSet, useShownClipSet } from "../../state/clip-set.ts";
import { currentPlayer, useCompiledGraph } from "../../state/workspace.ts";
import { IconButton } from "../../ui/controls/button.tsx";

/** Plays a set in the viewport, or without one the graph's own clips. */
export function PreviewButton({ set }: { readonly set?: string }) {
  const [shown, canChoose, { clipSets }] = [useShownClipSet(), useCanChooseClipSet(), useCompiledGraph()];
  return (
    <IconButton
      icon={Eye}
      label={`Preview ${set ?? "the graph’s own clips"}`}
      pressed={shown === set}
      disabled={!canChoose || (set !== undefined && !clipSets.includes(set))}
      onClick={() => currentPlayer().useClipSet(set)}
    />
  );
}
