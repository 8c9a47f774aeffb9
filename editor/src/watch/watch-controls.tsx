import { Ghost } from "lucide-react";
import { useStore } from "zustand";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { documentStore } from "../document/store.ts";
import { poseOutputOf } from "../player/node-preview.ts";
import { IconButton } from "../ui/controls/button.tsx";
import { toggleWatch, watchStore, watchStyle } from "./store.ts";
import "./watch.css";

/** Shows a watched node's colour on its card. */
export function WatchMark({ id }: { readonly id: NodeId }) {
  const color = useStore(watchStore, ({ nodes }) => nodes.get(id));
  if (color === undefined) return null;
  return (
    <span className="watch-mark" style={watchStyle(color)} title="Its pose is watched">
      <Ghost size={12} aria-hidden />
    </span>
  );
}

export function WatchButton({ id }: { readonly id: NodeId }) {
  const color = useStore(watchStore, ({ nodes }) => nodes.get(id));
  const givesPose = useStore(documentStore, ({ model }) => poseOutputOf(model, id) !== undefined);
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
