import type { Feet } from "@animgraph/runtime/fit";
import { createStore } from "zustand/vanilla";
import { characterStore } from "../character/store.ts";
import { selectionStore, selectNodes } from "../document/selection.ts";
import { documentStore } from "../document/store.ts";
import { allClipIds } from "@animgraph/pipeline/clips/clip-data.ts";

interface OpenClip {
  readonly id: string;
  /** Grows with each opening, so that the editor starts afresh. */
  readonly opening: number;
  readonly findContacts: boolean;
}

interface OpenClipState {
  readonly clip?: OpenClip;
  /** The user's correction of the guessed feet, which holds for every clip of this character. */
  readonly feet?: Feet;
}

export const openClipStore = createStore<OpenClipState>()(() => ({}));

let openings = 0;

/** Shows a clip's editor in the inspector, until it is closed or the canvas's selection changes. */
export function openClip(id: string, { findContacts = false } = {}): void {
  selectNodes([]);
  openClipStore.setState({ clip: { id, opening: ++openings, findContacts } });
}

export function closeClip(): void {
  if (openClipStore.getState().clip) openClipStore.setState({ clip: undefined });
}

function closeIfGone() {
  const { clip } = openClipStore.getState();
  const { settings } = documentStore.getState().model;
  if (clip && !allClipIds(settings, characterStore.getState().character?.rig).includes(clip.id)) closeClip();
}

selectionStore.subscribe(closeClip);
documentStore.subscribe(closeIfGone);
characterStore.subscribe(({ character }, before) => {
  if (character !== before.character) openClipStore.setState({ clip: undefined, feet: undefined });
});
