import "@fontsource-variable/inter/index.css";
import "./ui/styles.css";

export { Page, paneContents } from "./shell/page.tsx";
export { startEditor } from "./shell/start.ts";
export { storedPanelSizes, storePanelSizes } from "./ui/layout/panel-sizes.ts";
export { PaneContext, type PaneId, type PanelId, panelStore, panes } from "./ui/layout/panes.ts";
export { installTheme } from "./ui/theme.ts";
