import { skeletonNames } from "@animgraph/pipeline/character/skeleton-entry.ts";
import { setGround } from "@animgraph/pipeline/document/layout/ground.ts";
import { Play, Search, SkipBack, StepForward } from "lucide-react";
import { replayInputs } from "../../io/recorded-tests/recorded-test.ts";
import { canPlayFromHere, playFromHere } from "../../panels/timeline/actions.ts";
import { showAssigning, showSkeleton } from "../../state/opened.ts";
import type { Command } from "../../state/page/commands.ts";
import { closeDialog, dialogStore, showDialog } from "../../state/page/dialogs.ts";
import { viewportStore } from "../../state/page/viewport.ts";
import { currentModel, currentPlayer, edit } from "../../state/workspace.ts";
import { MAXIMISE_KEY, resetPanes, showTab, toggleMaximised, togglePane } from "../../ui/layout/panes.ts";
import { setTheme, themeStore } from "../../ui/theme.ts";
import { showHint } from "../help/first-steps.tsx";

const firstSkeleton = () => skeletonNames(currentModel().settings)[0];

export const pageCommands = {
  play: {
    label: "Play or Pause",
    menu: ["View", 6],
    icon: Play,
    keys: ["K"],
    run: () => (currentPlayer().playing ? currentPlayer().pause() : currentPlayer().play()),
  },
  step: {
    label: "Step One Frame",
    menu: ["View", 6],
    icon: StepForward,
    keys: ["."],
    run: () => currentPlayer().step(),
  },
  restart: {
    label: "Restart Playback",
    menu: ["View", 6],
    icon: SkipBack,
    keys: [","],
    run: () => currentPlayer().restart(),
  },
  skeleton: {
    label: "Show or Hide the Skeleton",
    run: () => viewportStore.setState(({ showSkeleton }) => ({ showSkeleton: !showSkeleton })),
  },
  rootMotion: {
    label: "Move with Root Motion or Stay in Place",
    run: () => currentPlayer().toggleRootMotion(),
  },
  flatGround: { label: "Walk on Flat Ground", run: () => edit(setGround("flat")) },
  slopeGround: { label: "Walk on a Slope", run: () => edit(setGround("slope")) },
  stairsGround: { label: "Walk on Stairs", run: () => edit(setGround("stairs")) },
  frameCharacter: { label: "Frame the Character", run: () => viewportStore.getState().stage?.frame() },
  leftPanels: { label: "Toggle Left Panels", menu: ["View", 7], keys: ["["], run: () => togglePane("left") },
  rightPanels: { label: "Toggle Right Panels", menu: ["View", 7], keys: ["]"], run: () => togglePane("right") },
  viewportPanel: { label: "Toggle Viewport", menu: ["View", 7], run: () => togglePane("viewport") },
  resetPanels: { label: "Reset Panels", menu: ["View", 7], run: resetPanes },
  maximise: {
    label: "Maximise or Restore the Panel",
    // The second is for keyboards on which the first is an accent.
    keys: [MAXIMISE_KEY, "Shift+F"],
    run: () => toggleMaximised(),
  },
  showProblems: { label: "Show Problems", run: () => showTab("problems", "Problems") },
  showEvents: { label: "Show Events", run: () => showTab("problems", "Events") },
  showTimeline: { label: "Show the Timeline", run: () => showTab("problems", "Timeline") },
  showClipSets: { label: "Show Clip Sets", run: () => showTab("problems", "Clip Sets") },
  goLive: { label: "Back to Live", run: () => currentPlayer().goLive() },
  playFromHere: { label: "Play On from This Frame", enabled: canPlayFromHere, run: playFromHere },
  replayInputs: {
    label: "Replay Through the Edited Graph",
    enabled: () => !currentPlayer().source.external?.isLive,
    run: replayInputs,
  },
  assignClips: { label: "Assign Clips…", menu: ["View", 8], run: () => showAssigning() },
  jointMatches: {
    label: "Joint Matches…",
    menu: ["View", 8],
    enabled: () => firstSkeleton() !== undefined,
    run: () => showSkeleton(firstSkeleton()),
  },
  theme: {
    label: "Switch Dark and Light",
    menu: ["View", 8],
    run: () => setTheme(themeStore.getState().theme === "dark" ? "light" : "dark"),
  },
  findCommand: {
    label: "Find a Command…",
    menu: ["Help", 0],
    icon: Search,
    keys: ["Mod+K"],
    run: () => (dialogStore.getState().open === "commands" ? closeDialog() : showDialog("commands")),
  },
  shortcutSheet: {
    label: "Keys and Gestures",
    menu: ["Help", 0],
    keys: ["?"],
    run: () => showDialog("shortcuts"),
  },
  hint: { label: "Show the First Steps", menu: ["Help", 1], run: () => showHint(true) },
} satisfies Record<string, Command>;
