import "@fontsource-variable/inter/index.css";
import "./ui/styles.css";

export { CanvasPanel } from "./canvas/canvas-panel.tsx";
export { ClipsPanel } from "./clips/clips-panel.tsx";
export { openClip } from "./clips/store.ts";
export { DropZone } from "./files/drop-zone.tsx";
export { Inspector } from "./inspector/inspector.tsx";
export { MenuBar } from "./menu/menu-bar.tsx";
export { Palette } from "./palette/palette.tsx";
export { ParametersPanel } from "./parameters/parameters-panel.tsx";
export { ProblemsPanel } from "./problems/problems-panel.tsx";
export { startEditor } from "./start.ts";
export { NoticeList } from "./ui/notice-list.tsx";
export { TabbedPanels } from "./ui/tab-panel.tsx";
export { TooltipProvider } from "./ui/tooltip.tsx";
export { Viewport } from "./viewport/viewport.tsx";
