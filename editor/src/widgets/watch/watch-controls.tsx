import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { Ghost } from "lucide-react";
import { poseOutputOf } from "../../state/player/node-preview.ts";
import { toggleWatch, watchStore, watchStyle } from "../../state/watch.ts";
import { useModel, useProjectStore } from "../../state/workspace.ts";
import { IconButton } from "../../ui/controls/button.tsx";
import "./watch.css";

/** Shows a watched node's colour on its card. */
export function WatchMark({ id }: { readonly id: NodeId }) {
  const color = useProjectStore(watchStore, ({ nodes }) => nodes.get(id));
  if (color === undefined) return null;
  return (
    <span className="watch-mark" style={watchStyle(color)} title="Its pose is watched">
      <Ghost size={12} aria-hidden />
    </span>
  );
}

export function WatchButton({ id }: { readonly id: NodeId }) {
  const color = useProjectStore(watchStore, ({ nodes }) => nodes.get(id));
  const givesPose = useModel((model) => poseOutputOf(model, id) !== undefined);
  if (!givesPose) return null;
  return (
    <span className="watch-button" style={watchStyle(color ?? 0)}>
      <IconButton
        icon={Ghost}
        label="Watch pose"
        hint="W"
        pressed={color !== undefined}
        onClick={() => toggleWatch([id])}
      />
    </span>
  );
}
