import { Move3d } from "lucide-react";
import { useStore } from "zustand";
import { setGizmo, showsGizmo } from "@animgraph/pipeline/document/layout/gizmos.ts";
import { documentStore, edit } from "../document/store.ts";
import { IconButton } from "../ui/controls/button.tsx";

export function GizmoToggle({ name }: { readonly name: string }) {
  const isShown = useStore(documentStore, ({ model }) => showsGizmo(model, name));
  return (
    <IconButton
      icon={Move3d}
      label={`Show ${name} in the viewport`}
      pressed={isShown}
      onClick={() => edit(setGizmo(name, !isShown))}
    />
  );
}
