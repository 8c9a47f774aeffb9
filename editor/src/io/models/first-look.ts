import { calmestClip } from "@animgraph/pipeline/character/calmest-clip.ts";
import { usesIn } from "@animgraph/pipeline/document/references/uses.ts";
import type { Rig } from "@animgraph/runtime";
import { clipPreview } from "../../state/player/clip-preview.ts";
import { currentProject } from "../../state/workspace.ts";

/** A graph with no clip in it would show a statue, so one clip is previewed until its nodes change. */
export function previewIfUnwired(character: Rig): void {
  const project = currentProject();
  const { model, player } = project;
  if (usesIn(model, "clip").length > 0) return;
  const id = calmestClip(model, character);
  if (id === undefined) return;
  const [subject, { playing }] = [clipPreview(id), player];
  player.preview(subject);
  if (player.previewing !== subject) return;
  if (playing) player.play();
  const stop = project.onClose(
    project.document.subscribe((state) => {
      if (state.model.nodes === model.nodes && state.model.settings.clips === model.settings.clips) return;
      stop();
      if (player.previewing === subject) player.endPreview();
    }),
  );
}
