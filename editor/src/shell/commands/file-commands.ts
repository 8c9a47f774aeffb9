import { MODEL_EXTENSIONS } from "@animgraph/pipeline/import/read-sources.ts";
import { FolderOpen, Radio } from "lucide-react";
import { save, saveAs } from "../../io/disk/save.ts";
import { exportJson, exportTypes, exportZip } from "../../io/export/export.ts";
import { loadCharacterFiles } from "../../io/models/load-files.ts";
import { newGraph } from "../../io/open/new-graph.ts";
import { chooseFiles, chooseFolder } from "../../io/open/open.ts";
import { pickFiles } from "../../io/reading/pick-files.ts";
import { saveTest } from "../../io/recorded-tests/recorded-test.ts";
import { openSample } from "../../io/samples/open-sample.ts";
import { saveServed } from "../../io/served/save-served.ts";
import { session } from "../../io/served/session.ts";
import type { Command } from "../../state/page/commands.ts";
import { showDialog } from "../../state/page/dialogs.ts";

export const fileCommands = {
  new: { label: "New Graph", menu: ["File", 0], run: () => newGraph() },
  newStateMachine: {
    label: "New State Machine",
    menu: ["File", 0],
    run: () => newGraph({ type: "state-machine", nodes: {} }),
  },
  open: {
    label: "Open…",
    menu: ["File", 0],
    keys: ["Mod+O"],
    run: () => void chooseFiles([".json", ".animgraph", ...MODEL_EXTENSIONS]),
  },
  openFolder: { label: "Open Folder…", menu: ["File", 0], run: () => void chooseFolder() },
  openCharacter: {
    label: "Open Character…",
    menu: ["File", 0],
    icon: FolderOpen,
    run: () => void pickFiles(MODEL_EXTENSIONS).then(loadCharacterFiles),
  },
  recent: { label: "Recent Projects…", menu: ["File", 0], run: () => showDialog("recent") },
  save: { label: "Save", menu: ["File", 1], keys: ["Mod+S"], run: session ? saveServed : save },
  saveAs: { label: "Save As…", menu: ["File", 1], keys: ["Mod+Shift+S"], run: saveAs },
  exportFiles: { label: "Export…", menu: ["File", 2], run: () => showDialog("export") },
  exportGame: { label: "Export for a Game…", menu: ["File", 2], run: () => showDialog("gameExport") },
  export: { label: "Export JSON", menu: ["File", 2], run: exportJson },
  exportZip: { label: "Export Zip with Assets", menu: ["File", 2], run: exportZip },
  exportTypes: { label: "Export TypeScript Types", menu: ["File", 2], run: exportTypes },
  saveTest: { label: "Save Recording as a Test", menu: ["File", 2], run: () => void saveTest() },
  attach: { label: "Attach to a Game…", menu: ["File", 3], icon: Radio, run: () => showDialog("games") },
  locomotionSample: { menu: ["Samples", 0], label: "Locomotion", run: () => void openSample("locomotion") },
  strafeAimSample: { menu: ["Samples", 0], label: "Strafe and Aim", run: () => void openSample("strafe-aim") },
  thirdPersonSample: { menu: ["Samples", 0], label: "Third Person", run: () => void openSample("third-person") },
  combatSample: { menu: ["Samples", 0], label: "Combat", run: () => void openSample("combat") },
  ragdollSample: { menu: ["Samples", 0], label: "Ragdoll", run: () => void openSample("ragdoll") },
  motionMatchingSample: {
    menu: ["Samples", 0],
    label: "Motion Matching",
    run: () => void openSample("motion-matching", "Match"),
  },
  additiveSample: {
    menu: ["Samples", 0],
    label: "Additive and Legacy Additive",
    run: () => void openSample("additive"),
  },
  lookAtSample: { menu: ["Samples", 1], label: "Look at a Target", run: () => void openSample("look-at", "Head") },
  reachSample: { menu: ["Samples", 1], label: "Reach for a Target", run: () => void openSample("reach", "Arm") },
  stairsSample: { menu: ["Samples", 1], label: "Feet on Stairs", run: () => void openSample("stairs", "Feet") },
  tailSample: { menu: ["Samples", 1], label: "Springy Tail", run: () => void openSample("tail", "Springs") },
} satisfies Record<string, Command>;
