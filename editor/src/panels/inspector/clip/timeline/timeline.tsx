import { Pause, Play, Repeat } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { currentPlayer, useEachFrame, usePlayer } from "../../../../state/workspace.ts";
import { IconButton } from "../../../../ui/controls/button.tsx";
import { useDrag } from "../../../../ui/use-drag.ts";
import { keyStep, percentOf, ticksOf, timeAt } from "./scale.ts";
import { type ClipPreview, playheadTime } from "./use-clip-preview.ts";
import "./timeline.css";

interface TimelineProps {
  readonly duration: number;
  readonly preview: ClipPreview;
  /** The lanes. */
  readonly children: ReactNode;
}

/** A ruler and a playhead that scrub the preview. The playhead moves without React. */
export function Timeline({ duration, preview, children }: TimelineProps) {
  const playing = usePlayer((state) => state.playing && state.source.kind === "preview");
  const ruler = useRef<HTMLDivElement>(null);
  const playhead = useRef<HTMLDivElement>(null);
  const clock = useRef<HTMLSpanElement>(null);
  useEachFrame(() => {
    const time = playheadTime();
    playhead.current?.style.setProperty("translate", percentOf(time, duration));
    ruler.current?.setAttribute("aria-valuenow", time.toFixed(3));
    clock.current?.replaceChildren(time.toFixed(2));
  });

  const scrubbing = useDrag<Element>()({
    leaps: true,
    begin: (event) => event.currentTarget,
    move: ({ start }, { clientX }) => preview.seek(timeAt(clientX, start, duration)),
  });

  return (
    <div className="timeline">
      <div className="timeline-lane">
        <span className="timeline-title">
          <span className="timeline-clock" ref={clock} />
          <IconButton
            icon={Repeat}
            label="Loop the preview"
            pressed={preview.loops}
            onClick={() => preview.setLoops(!preview.loops)}
          />
          <IconButton
            icon={playing ? Pause : Play}
            label={playing ? "Pause the clip" : "Play the clip"}
            onClick={() => (playing ? currentPlayer().pause() : preview.play())}
          />
        </span>
        <div
          ref={ruler}
          className="timeline-ruler"
          // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- An input cannot hold the ticks.
          role="slider"
          tabIndex={0}
          aria-label="Playhead"
          aria-valuenow={0}
          aria-valuemin={0}
          aria-valuemax={duration}
          {...scrubbing}
          onKeyDown={({ key }) => {
            const step = keyStep(key);
            if (step !== undefined) preview.seek(playheadTime() + step);
          }}
        >
          {ticksOf(duration).map((time) => (
            <span key={time} style={{ left: percentOf(time, duration) }}>
              {time}
            </span>
          ))}
        </div>
      </div>
      {children}
      <div className="timeline-playhead" ref={playhead} />
    </div>
  );
}
