import { useEffect, useMemo } from "react";
import { player, playerStore } from "../player/index.ts";
import type { PreviewSubject } from "../player/preview.ts";
import { animationOf } from "./clip-data.ts";
import { previewDocument } from "./clip-documents.ts";

export interface ClipPreview {
  readonly seek: (time: number) => void;
  readonly play: () => void;
}

export function clipPreview(id: string, base: string | undefined): PreviewSubject {
  return {
    label: base === undefined ? id : `${id} over ${base}`,
    describe: ({ settings }, rig) => ({
      document: previewDocument(settings, id, rig, base),
      length: animationOf(settings, id, rig)?.duration ?? 0,
    }),
  };
}

/** Previews a clip for as long as the component lives. If the user goes back to the graph, these controls return. */
export function useClipPreview(id: string, base: string | undefined): ClipPreview {
  const subject = useMemo(() => clipPreview(id, base), [id, base]);
  useEffect(() => {
    player.preview(subject);
    return () => player.endPreview();
  }, [subject]);

  function show() {
    if (playerStore.getState().previewing !== subject) player.preview(subject);
  }

  return {
    seek(time) {
      show();
      player.seekPreview(time);
    },
    play() {
      show();
      player.play();
    },
  };
}

/** Where the preview is in its clip; the start while the graph is on show. */
export function playheadTime(): number {
  return playerStore.getState().previewing ? player.time() : 0;
}
