import { ChevronDown, ChevronRight } from "lucide-react";
import { use } from "react";
import { IconButton } from "../controls/button.tsx";
import { PaneContext, panes } from "./panes.ts";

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
