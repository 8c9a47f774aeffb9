import { createStore } from "zustand/vanilla";
import { characterPath, characterStore } from "../character/store.ts";
import { clipFileRigs } from "../clips/use-clip-rigs.ts";
import { documentStore } from "../document/store.ts";
import { isImported } from "@animgraph/pipeline/o3de/stored-remarks.ts";
import { animationsAmong, clipRows, isBorrowed } from "@animgraph/pipeline/o3de/assigning/clip-rows.ts";

export const assigningStore = createStore<{ readonly isOpen: boolean }>()(() => ({ isOpen: false }));

export function showAssigning(isOpen = true): void {
  assigningStore.setState({ isOpen });
}

/** Call it when models have joined the project. An imported graph may have been waiting for their animations. */
export function offerAssigning(): void {
  const { model } = documentStore.getState();
  if (!isImported(model)) return;
  const rigs = { character: characterStore.getState().character?.rig, files: clipFileRigs() };
  const rows = clipRows(model, rigs, animationsAmong(characterPath(), rigs.character, rigs.files), []);
  if (rows.some(({ current }) => !current || isBorrowed(current))) showAssigning();
}

documentStore.subscribe(({ openCount }, before) => openCount !== before.openCount && showAssigning(false));
