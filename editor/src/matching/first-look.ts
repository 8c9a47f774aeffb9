import type { Rig } from "@animgraph/runtime";
import { clipPreview } from "../clips/use-clip-preview.ts";
import { asObject } from "@animgraph/pipeline/document/json.ts";
import { documentStore } from "../document/store.ts";
import { usesIn } from "@animgraph/pipeline/document/references/uses.ts";
import { player, playerStore } from "../player/index.ts";
import { movingAnimations } from "@animgraph/pipeline/character/add-clips.ts";
import { animationTitle } from "@animgraph/pipeline/clips/clip-names.ts";

const CALM_CLIPS = [/^idle(_loop)?$/i, /idle|survey/i, /walk/i, /./];

/** A graph with no clip in it would show a statue, so one clip is previewed until its nodes change. */
export function previewIfUnwired(character: Rig): void {
  const { model } = documentStore.getState();
  if (usesIn(model, "clip").length > 0) return;
  const ids = [...Object.keys(asObject(model.settings.clips)), ...movingAnimations(character).map(({ name }) => name)];
  const id = CALM_CLIPS.map((pattern) => ids.find((each) => pattern.test(animationTitle(each) ?? each))).find(Boolean);
  if (id === undefined) return;
  const [subject, { playing }] = [clipPreview(id, undefined), playerStore.getState()];
  player.preview(subject);
  if (playerStore.getState().previewing !== subject) return;
  if (playing) player.play();
  const stop = documentStore.subscribe((state) => {
    if (state.model.nodes === model.nodes && state.model.settings.clips === model.settings.clips) return;
    stop();
    if (playerStore.getState().previewing === subject) player.endPreview();
  });
}
