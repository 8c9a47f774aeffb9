import { useEffect, useMemo, useState } from "react";
import { clipPreview } from "../../../../state/player/clip-preview.ts";
import type { Player } from "../../../../state/player/player.ts";
import type { PreviewSubject } from "../../../../state/player/preview.ts";
import { currentSource, useProject } from "../../../../state/workspace.ts";

/** Seconds. A preview that has stopped is just short of its end. */
const AT_END = 0.001;

export interface ClipPreview {
  readonly seek: (time: number) => void;
  readonly play: () => void;
  /** Otherwise it stops on its last frame. */
  readonly loops: boolean;
  readonly setLoops: (loops: boolean) => void;
}

/** Previews a clip for as long as the component lives. If the user goes back to the graph, these controls return. */
export function useClipPreview(id: string, base: string | undefined, duration: number): ClipPreview {
  const { player } = useProject();
  const [loops, setLoops] = useState(true);
  const subject = useMemo(() => clipPreview(id, base), [id, base]);
  useEffect(() => {
    player.preview(subject);
    return () => player.endPreview();
  }, [player, subject]);
  useEffect(() => (loops ? undefined : stopAtEnd(player, subject)), [player, loops, subject]);

  function show() {
    if (player.previewing !== subject) player.preview(subject);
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
      if (!loops && player.source.time > duration - AT_END) player.seekPreview(0);
      player.play();
    },
  };
}

/** Pauses a subject's preview on its last frame whenever its clock starts over. Returns the way to stop doing so. */
function stopAtEnd(player: Player, subject: PreviewSubject): () => void {
  let shown = player.source.time;
  const stops = [
    player.onFrame(() => (shown = player.source.time)),
    player.onUpdate(() => {
      if (player.previewing === subject && player.source.time < shown) player.seekPreview(Infinity);
      shown = player.source.time;
    }),
  ];
  return () => stops.forEach((stop) => stop());
}

/** Where the preview is in its clip; the start while the graph is on show. */
export function playheadTime(): number {
  const { kind, time } = currentSource();
  return kind === "preview" ? time : 0;
}
