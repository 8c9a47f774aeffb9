import { clipNameProblem, renameClip } from "@animgraph/pipeline/document/edits/clips/clips.ts";
import { referencedClips } from "@animgraph/pipeline/project/played-clips.ts";
import { openClip, openedStore } from "../../state/opened.ts";
import { currentCharacter, currentFiles, currentModel, edit } from "../../state/workspace.ts";

/** The props that make a text field rename a clip. */
export function clipRenaming(id: string) {
  return {
    problemWith: (name: string) => {
      const animations = currentCharacter()?.rig.animations ?? [];
      return clipNameProblem(
        currentModel(),
        id,
        name,
        animations.map((each) => each.name),
      );
    },
    onCommit: (name: string) => {
      const wasOpen = openedStore().getState().clip?.id === id;
      edit(renameClip(id, name, referencedClips(currentModel(), currentFiles()).has(id)));
      if (wasOpen) openClip(name);
    },
  };
}
