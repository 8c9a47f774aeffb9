import { characterStore } from "../character/store.ts";
import { clipNameProblem, renameClip } from "@animgraph/pipeline/document/edits/clips/clips.ts";
import { documentStore, edit } from "../document/store.ts";
import { openClip, openClipStore } from "./store.ts";

/** The props that make a text field rename a clip. */
export function clipRenaming(id: string) {
  return {
    problemWith: (name: string) => {
      const animations = characterStore.getState().character?.rig.animations ?? [];
      return clipNameProblem(
        documentStore.getState().model,
        id,
        name,
        animations.map((each) => each.name),
      );
    },
    onCommit: (name: string) => {
      const wasOpen = openClipStore.getState().clip?.id === id;
      edit(renameClip(id, name));
      if (wasOpen) openClip(name);
    },
  };
}
