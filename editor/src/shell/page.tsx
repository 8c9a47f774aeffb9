// What goes where on the page. The program that shows these decides how they are laid out.
import type { ReactNode } from "react";
import { AssigningDialog } from "../panels/assign-clips/assigning-dialog.tsx";
import { CanvasPanel } from "../panels/canvas/canvas-panel.tsx";
import { ChecksPanel, FindingCount } from "../panels/checks/checks-panel.tsx";
import { ClipSetsPanel } from "../panels/clip-sets/clip-sets-panel.tsx";
import { ClipsPanel } from "../panels/clips/clips-panel.tsx";
import { CostPanel } from "../panels/cost/cost-panel.tsx";
import { EventsPanel } from "../panels/events/events-panel.tsx";
import { DropZone } from "../panels/files/drop-zone.tsx";
import { FileDialogs } from "../panels/files/file-dialogs.tsx";
import { ImportProgress } from "../panels/files/import-progress.tsx";
import { Inspector } from "../panels/inspector/inspector.tsx";
import { SkeletonDialog } from "../panels/joint-matches/skeleton-dialog.tsx";
import { JointPanel } from "../panels/joint/joint-panel.tsx";
import { LinkBar } from "../panels/live-link/link-bar.tsx";
import { LinkDialog } from "../panels/live-link/link-dialog.tsx";
import { Palette } from "../panels/palette/palette.tsx";
import { ParametersPanel } from "../panels/parameters/parameters-panel.tsx";
import { ProblemCounts, ProblemsPanel } from "../panels/problems/problems-panel.tsx";
import { TimelinePanel } from "../panels/timeline/timeline-panel.tsx";
import { Viewport } from "../panels/viewport/viewport.tsx";
import { TooltipProvider } from "../ui/controls/tooltip.tsx";
import { PanelBoundary } from "../ui/layout/panel-boundary.tsx";
import { TabbedPanels } from "../ui/layout/tab-panel.tsx";
import { NoticeList } from "../ui/popups/notice-list.tsx";
import { CommandList } from "./help/command-list.tsx";
import { FirstSteps } from "./help/first-steps.tsx";
import { ShortcutSheet } from "./help/shortcut-sheet.tsx";
import { MenuBar } from "./menu-bar/menu-bar.tsx";

/** An exception in one part must not take down the rest. */
const guarded = (name: string, part: ReactNode) => <PanelBoundary name={name}>{part}</PanelBoundary>;

/** By the id of its pane. A new panel is usually one more tab here. */
export const paneContents = {
  palette: guarded("palette", <Palette />),
  parameters: <TabbedPanels pane="parameters" panels={{ Parameters: <ParametersPanel />, Clips: <ClipsPanel /> }} />,
  canvas: guarded("canvas", <CanvasPanel />),
  problems: (
    <TabbedPanels
      pane="problems"
      panels={{
        Problems: <ProblemsPanel />,
        Checks: <ChecksPanel />,
        Events: <EventsPanel />,
        Timeline: <TimelinePanel />,
        Joint: <JointPanel />,
        Cost: <CostPanel />,
        "Clip Sets": <ClipSetsPanel />,
      }}
      status={[<ProblemCounts key="problems" />, <FindingCount key="findings" />]}
    />
  ),
  viewport: guarded("viewport", <Viewport />),
  inspector: guarded("inspector", <Inspector />),
};

/** The bars, dialogs and notices around the panes. */
export function Page({ children }: { readonly children: ReactNode }) {
  return (
    <TooltipProvider delayDuration={350}>
      <div className="app">
        <PanelBoundary name="menu bar">
          <MenuBar />
          <LinkBar />
        </PanelBoundary>
        <FirstSteps />
        <PanelBoundary name="dialog">
          <FileDialogs />
          <LinkDialog />
          <SkeletonDialog />
          <AssigningDialog />
          <CommandList />
          <ShortcutSheet />
        </PanelBoundary>
        {children}
      </div>
      <DropZone />
      <ImportProgress />
      <NoticeList />
    </TooltipProvider>
  );
}
