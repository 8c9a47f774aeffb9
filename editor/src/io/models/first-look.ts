import { movingAnimations } from "@animgraph/pipeline/character/add-clips.ts";
import { animationTitle } from "@animgraph/pipeline/clips/clip-names.ts";
import { asObject } from "@animgraph/pipeline/document/json.ts";
import { usesIn } from "@animgraph/pipeline/document/references/uses.ts";
import type { Rig } from "@animgraph/runtime";
import { clipPreview } from "../../state/player/clip-preview.ts";
import { currentProject } from "../../state/workspace.ts";

const CALM_CLIPS = [/^idle(_loop)?$/i, /idle|survey/i, /walk/i, /./];

/** A graph with no clip in it would show a statue, so one clip is previewed until its nodes change. */
export function previewIfUnwired(character: Rig): void {
  const project = currentProject();
  const { model, player } = project;
  if (usesIn(model, "clip").length > 0) return;
  const ids = [...Object.keys(asObject(model.settings.clips)), ...movingAnimations(character).map(({ name }) => name)];
  const id = CALM_CLIPS.map((pattern) => ids.find((each) => pattern.test(animationTitle(each) ?? each))).find(Boolean);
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
