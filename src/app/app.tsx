import {
  CanvasPanel,
  ClipsPanel,
  DropZone,
  Inspector,
  MenuBar,
  NoticeList,
  Palette,
  ParametersPanel,
  ProblemsPanel,
  TabbedPanels,
  TooltipProvider,
  Viewport,
} from "@animgraph/editor";
import { Panel, Separator } from "react-resizable-panels";
import { Split } from "./split.tsx";
import "./app.css";

/** The height of a panel's title bar, which stays in view when the panel is collapsed. */
const TITLE_BAR = 34;

export function App() {
  return (
    <TooltipProvider delayDuration={350}>
      <div className="app">
        <MenuBar />
        <main>
          <Split id="columns" orientation="horizontal">
            <Panel id="left" defaultSize="15%" minSize={216} maxSize="35%" collapsible>
              <Split id="left-rows" orientation="vertical">
                <Panel id="palette" minSize={180} collapsible collapsedSize={TITLE_BAR}>
                  <Palette />
                </Panel>
                <Separator aria-label="Resize the palette and the parameters" />
                <Panel id="parameters" defaultSize="42%" minSize={120} collapsible collapsedSize={TITLE_BAR}>
                  <TabbedPanels panels={{ Parameters: <ParametersPanel />, Clips: <ClipsPanel /> }} />
                </Panel>
              </Split>
            </Panel>
            <Separator aria-label="Resize the left panels" />
            <Panel id="middle" minSize={320}>
              <Split id="middle-rows" orientation="vertical">
                <Panel id="canvas" minSize={200}>
                  <CanvasPanel />
                </Panel>
                <Separator aria-label="Resize the problems" />
                <Panel
                  id="problems"
                  groupResizeBehavior="preserve-pixel-size"
                  defaultSize={104}
                  minSize={68}
                  collapsible
                  collapsedSize={TITLE_BAR}
                >
                  <ProblemsPanel />
                </Panel>
              </Split>
            </Panel>
            <Separator aria-label="Resize the right panels" />
            <Panel id="right" defaultSize="26%" minSize={310} maxSize="60%" collapsible>
              <Split id="right-rows" orientation="vertical">
                <Panel id="viewport" defaultSize="52%" minSize={180} collapsible>
                  <Viewport />
                </Panel>
                <Separator aria-label="Resize the viewport and the inspector" />
                <Panel id="inspector" minSize={120} collapsible collapsedSize={TITLE_BAR}>
                  <Inspector />
                </Panel>
              </Split>
            </Panel>
          </Split>
        </main>
      </div>
      <DropZone />
      <NoticeList />
    </TooltipProvider>
  );
}
