import { FolderOpen } from "lucide-react";
import { openSample } from "../character/samples.ts";
import { exportJson } from "../files/export.ts";
import { chooseFiles, newGraph } from "../files/open.ts";
import type { Command } from "./command.ts";

const CHARACTER_FILES = ".glb,.gltf,.bin,image/*";

export const fileCommands = {
  new: { label: "New Graph", menu: ["File", 0], run: newGraph },
  open: { label: "Open…", menu: ["File", 0], keys: ["Mod+O"], run: () => chooseFiles(`.json,${CHARACTER_FILES}`) },
  openCharacter: {
    label: "Open Character…",
    menu: ["File", 0],
    icon: FolderOpen,
    run: () => chooseFiles(CHARACTER_FILES),
  },
  export: { label: "Export JSON", menu: ["File", 1], keys: ["Mod+S"], run: exportJson },
  locomotionSample: { menu: ["Samples", 0], label: "Locomotion", run: () => void openSample("locomotion") },
  strafeAimSample: { menu: ["Samples", 0], label: "Strafe and Aim", run: () => void openSample("strafe-aim") },
  additiveSample: {
    menu: ["Samples", 0],
    label: "Additive and Legacy Additive",
    run: () => void openSample("additive"),
  },
} satisfies Record<string, Command>;
