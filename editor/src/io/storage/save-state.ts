import type { Model } from "@animgraph/pipeline/document/model.ts";
import { createStore } from "zustand/vanilla";
import { perProject } from "../../state/workspace.ts";

interface SaveState {
  /** How the open project stands with the browser's storage. `untouched` is a sample or new graph with no edit. */
  readonly storage: "untouched" | "pending" | "stored" | "failed";
  /** The open project's key in storage. */
  readonly id?: string;
  /** What Save last wrote to disk. */
  readonly modelInFile?: Model | undefined;
  /** Whether its file had comments, until the user has heard that saving leaves them out. */
  readonly hasComments?: boolean;
}

export const saveStateStore = perProject(() => createStore<SaveState>(() => ({ storage: "untouched" })));
