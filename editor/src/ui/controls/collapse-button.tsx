import { ChevronDown, ChevronRight } from "lucide-react";
import { use } from "react";
import { IconButton } from "./button.tsx";
import { PaneContext, panes } from "../panels/panes.ts";

export function CollapseButton() {
  const pane = use(PaneContext);
  if (!pane) return null;
  return (
    <IconButton
      icon={pane.collapsed ? ChevronRight : ChevronDown}
      label={pane.collapsed ? "Expand panel" : "Collapse panel"}
      onClick={() => panes.get(pane.id)?.toggle()}
    />
  );
}
