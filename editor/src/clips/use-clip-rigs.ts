import type { Rig } from "@animgraph/runtime";
import { useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";
import { createStore } from "zustand/vanilla";
import { characterStore } from "../character/store.ts";
import { documentStore } from "../document/store.ts";
import { linkedSources, onLinkedSourcesChange } from "../files/linked/linked-sources.ts";
import type { FileRigs } from "@animgraph/pipeline/clips/clip-data.ts";

/** The rigs of the files that the open graph's clips name, as far as they have been read. */
export function clipFileRigs(): FileRigs {
  const { clips } = documentStore.getState().model.settings;
  return linkedSources({ clips }, characterStore.getState().character?.rig).files;
}

const rigsStore = createStore<{ readonly files: FileRigs }>(() => ({ files: {} }));

function refresh() {
  rigsStore.setState({ files: clipFileRigs() });
}

onLinkedSourcesChange(refresh);
characterStore.subscribe(({ character }, before) => character !== before.character && refresh());
documentStore.subscribe(({ model }, before) => model.settings.clips !== before.model.settings.clips && refresh());

/** The character's rig and those of the clip files. Each stays the same object until it changes. */
export function useClipRigs(): { rig: Rig | undefined; files: FileRigs } {
  const rig = useStore(characterStore, (state) => state.character?.rig);
  const files = useStore(
    rigsStore,
    useShallow((state) => state.files),
  );
  return { rig, files };
}
