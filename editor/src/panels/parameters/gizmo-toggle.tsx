import { setGizmo, showsGizmo } from "@animgraph/pipeline/document/layout/gizmos.ts";
import { Move3d } from "lucide-react";
import { edit, useModel } from "../../state/workspace.ts";
import { IconButton } from "../../ui/controls/button.tsx";

export function GizmoToggle({ name }: { readonly name: string }) {
  const isShown = useModel((model) => showsGizmo(model, name));
  return (
    <IconButton
      icon={Move3d}
      label={`Show ${name} in the viewport`}
      pressed={isShown}
      onClick={() => edit(setGizmo(name, !isShown))}
    />
  );
}
