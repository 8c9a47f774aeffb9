import { createStore } from "zustand/vanilla";
import type { Model } from "@animgraph/pipeline/document/model.ts";

export interface SaveState {
  /** How the open project stands with the browser's storage. `untouched` is a sample or new graph with no edit. */
  readonly storage: "untouched" | "pending" | "stored" | "failed";
  /** The open project's key in storage. */
  readonly id?: string;
  /** What Save last wrote to disk. */
  readonly modelInFile?: Model | undefined;
}

export const saveStateStore = createStore<SaveState>(() => ({ storage: "untouched" }));
