import { useEffect, useMemo, useState } from "react";
import { player, playerStore } from "../player/index.ts";
import type { PreviewSubject } from "../player/preview.ts";
import { durationOf } from "@animgraph/pipeline/clips/clip-data.ts";
import { previewDocument } from "@animgraph/pipeline/clips/clip-documents.ts";
import { clipFileRigs } from "./use-clip-rigs.ts";

/** Seconds. A preview that has stopped is just short of its end. */
const AT_END = 0.001;

export interface ClipPreview {
  readonly seek: (time: number) => void;
  readonly play: () => void;
  /** Otherwise it stops on its last frame. */
  readonly loops: boolean;
  readonly setLoops: (loops: boolean) => void;
}

export function clipPreview(id: string, base: string | undefined): PreviewSubject {
  return {
    label: base === undefined ? id : `${id} over ${base}`,
    describe: ({ settings }, rig) => {
      const files = clipFileRigs();
      const document = previewDocument(settings, id, rig, files, base);
      return { document, length: durationOf(settings, id, rig, files) ?? 0 };
    },
  };
}

/** Previews a clip for as long as the component lives. If the user goes back to the graph, these controls return. */
export function useClipPreview(id: string, base: string | undefined, duration: number): ClipPreview {
  const [loops, setLoops] = useState(true);
  const subject = useMemo(() => clipPreview(id, base), [id, base]);
  useEffect(() => {
    player.preview(subject);
    return () => player.endPreview();
  }, [subject]);
  useEffect(() => (loops ? undefined : stopAtEnd(subject)), [loops, subject]);

  function show() {
    if (playerStore.getState().previewing !== subject) player.preview(subject);
  }

  return {
    loops,
    setLoops,
    seek(time) {
      show();
      player.seekPreview(time);
    },
    play() {
      show();
      if (!loops && player.time() > duration - AT_END) player.seekPreview(0);
      player.play();
    },
  };
}

/** Pauses a subject's preview on its last frame whenever its clock starts over. Returns the way to stop doing so. */
function stopAtEnd(subject: PreviewSubject): () => void {
  let shown = player.time();
  const stops = [
    player.onFrame(() => (shown = player.time())),
    player.onUpdate(() => {
      if (playerStore.getState().previewing === subject && player.time() < shown) player.seekPreview(Infinity);
      shown = player.time();
    }),
  ];
  return () => stops.forEach((stop) => stop());
}

/** Where the preview is in its clip; the start while the graph is on show. */
export function playheadTime(): number {
  return playerStore.getState().previewing ? player.time() : 0;
}
