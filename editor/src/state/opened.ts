import { skeletonNames } from "@animgraph/pipeline/character/skeleton-entry.ts";
import { allClipIds } from "@animgraph/pipeline/clips/clip-data.ts";
import type { Foot } from "@animgraph/pipeline/clips/feet/feet.ts";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import type { Diagnostic } from "@animgraph/runtime";
import { createStore } from "zustand/vanilla";
import { showTab } from "../ui/layout/panes.ts";
import { selectNodes } from "./select.ts";
import { perProject, useProjectStore } from "./workspace.ts";

/** What the user has open for editing, beside the selection. One panel often opens a thing in another. */
interface Opened {
  /** In the inspector. `opening` grows with each opening, so that the clip's editor starts afresh. */
  readonly clip?: { readonly id: string; readonly opening: number; readonly findContacts: boolean };
  /** In the inspector, with the joint of the selected body. */
  readonly ragdoll?: { readonly body: string | undefined };
  /** The user's correction of the guessed feet, which holds for every clip of this character. */
  readonly feet?: readonly Foot[];
  /** A place under `clipSets` that their table is yet to give the focus. */
  readonly clipSetPlace?: Diagnostic["path"];
  /** The one parameter whose settings are showing. */
  readonly parameter?: OpenedParameter;
  /** The `skeletons` entry whose table of joint matches is showing. */
  readonly skeleton?: string;
  /** Whether the dialog that assigns clips is showing. */
  readonly isAssigning?: boolean;
  /** The node whose header shows a field for its name, or the note whose text is being typed. */
  readonly renaming?: NodeId;
  /** The editor of one mask at a time, so that it is plain whose joints are lit. */
  readonly mask?: string;
}

export interface OpenedParameter {
  readonly name: string;
  readonly isNew?: boolean;
}

export const openedStore = perProject((project) => {
  const store = createStore<Opened>(() => ({}));
  project.onClose(
    project.selection.subscribe(() => {
      const { clip, ragdoll } = store.getState();
      if (clip ?? ragdoll) store.setState({ clip: undefined, ragdoll: undefined });
    }),
    project.character.store.subscribe(({ character }, before) => {
      if (character !== before.character) store.setState({ clip: undefined, feet: undefined });
    }),
    project.document.subscribe(({ model: { settings } }) => {
      const { clip, skeleton, ragdoll } = store.getState();
      if (ragdoll && settings.ragdoll === undefined) store.setState({ ragdoll: undefined });
      if (clip && !allClipIds(settings, project.character.rig).includes(clip.id)) store.setState({ clip: undefined });
      if (skeleton !== undefined && !skeletonNames(settings).includes(skeleton))
        store.setState({ skeleton: undefined });
    }),
  );
  return store;
});

export const useOpened = <Part>(select: (opened: Opened) => Part): Part => useProjectStore(openedStore, select);

let openings = 0;

/** Shows a clip's editor in the inspector, until it is closed or the canvas's selection changes. */
export function openClip(id: string, { findContacts = false } = {}): void {
  selectNodes([]);
  openedStore().setState({ clip: { id, opening: ++openings, findContacts } });
}

/** Leads to a place under the document's `clipSets`, in their table. */
export function revealClipSet(clipSetPlace: Diagnostic["path"]): void {
  showTab("problems", "Clip Sets");
  openedStore().setState({ clipSetPlace });
}

export const closeClip = () => openedStore().setState({ clip: undefined });
export const openParameter = (parameter: OpenedParameter | undefined) => openedStore().setState({ parameter });
export const showSkeleton = (skeleton: string | undefined) => openedStore().setState({ skeleton });
export const showAssigning = (isAssigning = true) => openedStore().setState({ isAssigning });
export const startRenamingNode = (renaming: NodeId) => openedStore().setState({ renaming });
export const stopRenaming = () => openedStore().setState({ renaming: undefined });
