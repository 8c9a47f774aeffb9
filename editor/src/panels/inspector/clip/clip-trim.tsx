import { type FileRigs, rounded, storedClip } from "@animgraph/pipeline/clips/clip-data.ts";
import { extentOf, framesOf, leadInLeft, trimLeadIns } from "@animgraph/pipeline/clips/key-times.ts";
import { loopGap } from "@animgraph/pipeline/clips/loop-gap.ts";
import { setClipKey } from "@animgraph/pipeline/document/edits/clips/clip-settings.ts";
import { cutOffMoments, spanOf, trimClip } from "@animgraph/pipeline/document/edits/clips/clip-trim.ts";
import type { Span } from "@animgraph/pipeline/document/edits/clips/cut-off.ts";
import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import type { JsonObject } from "@animgraph/pipeline/document/json.ts";
import { readMoment } from "@animgraph/pipeline/document/moments.ts";
import type { Animation, Rig } from "@animgraph/runtime";
import { RotateCcw, Scissors } from "lucide-react";
import { type ReactNode, useDeferredValue, useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { edit, useModel } from "../../../state/workspace.ts";
import { Button } from "../../../ui/controls/button.tsx";
import { Checkbox } from "../../../ui/controls/checkbox.tsx";
import { NumberField } from "../../../ui/controls/number-field.tsx";
import { Property } from "../../../ui/controls/property.tsx";
import { SeverityIcon } from "../../../ui/severity-icon.tsx";
import { Section } from "../../../widgets/forms/section.tsx";
import { TrimStrip } from "./timeline/trim-strip.tsx";
import type { ClipPreview } from "./timeline/use-clip-preview.ts";
import "../../../widgets/clips/clip-callout.css";

/** Seconds. Handles that met would leave no timeline to drag them on. */
const SHORTEST_CLIP = 0.01;

interface ClipTrimProps {
  readonly id: string;
  readonly clip: JsonObject;
  readonly animation: Animation;
  readonly preview: ClipPreview;
  /** Further rows. */
  readonly children: ReactNode;
}

/** Which part of its animation a clip plays. */
export function ClipTrim({ id, clip, animation, preview, children }: ClipTrimProps) {
  const { duration } = animation;
  const span = spanOf(clip, duration);
  const frames = useMemo(() => framesOf(animation), [animation]);
  const cutOff = useModel(useShallow((model) => cutOffMoments(model, id))).map(readMoment);
  const leadIn = leadInLeft(clip, animation);
  const trim = (next: Span, gesture?: Gesture) => edit(trimClip(id, next, extentOf(animation)), gesture);

  function move(side: keyof Span, time: number, gesture?: Gesture) {
    const [latestStart, earliestEnd] = [rounded(span.end - SHORTEST_CLIP), rounded(span.start + SHORTEST_CLIP)];
    const allowed = side === "start" ? Math.min(time, latestStart) : Math.max(time, earliestEnd);
    trim({ ...span, [side]: allowed }, gesture);
    preview.seek(side === "start" ? 0 : duration);
  }

  const reset = (
    <Button
      variant="quiet"
      icon={RotateCcw}
      aria-label="Reset the trim"
      disabled={clip.trim === undefined}
      onClick={() => trim({ start: 0, end: duration })}
    >
      Reset
    </Button>
  );
  return (
    <Section title="Trim and loop" action={reset}>
      <TrimStrip {...{ duration, span, frames, cutOff }} onMove={move} />
      <Property
        label="Start, end"
        help="The part of the animation that is the clip. Events, keys and sections keep their frames."
      >
        {(["start", "end"] as const).map((side) => (
          <NumberField
            key={side}
            label={`Trim ${side}`}
            value={rounded(span[side])}
            min={0}
            step={0.01}
            unit="s"
            onChange={(time, gesture) => move(side, time, gesture)}
            onClear={() => move(side, side === "start" ? 0 : duration)}
          />
        ))}
      </Property>
      {leadIn > 0 && (
        <div className="clip-callout" data-severity="info">
          <SeverityIcon severity="info" />
          <p>It waits {rounded(leadIn)} s for its first key, so each loop pauses.</p>
          <Button icon={Scissors} aria-label="Trim the lead-in" onClick={() => edit(trimLeadIns([{ id, animation }]))}>
            Trim
          </Button>
        </div>
      )}
      {cutOff.length > 0 && (
        <p className="hint">Cut off, and back with a wider trim: {cutOff.map(({ name }) => name).join(", ")}.</p>
      )}
      {children}
    </Section>
  );
}

interface CloseLoopProps {
  readonly id: string;
  readonly settings: JsonObject;
  readonly rig: Rig | undefined;
  readonly files: FileRigs;
}

/** The `closeLoop` setting, beside whether the clip needs it. */
export function CloseLoop({ id, settings, rig, files }: CloseLoopProps) {
  const isClosed = storedClip(settings, id).closeLoop === true;
  // Measuring bakes the clip, which a drag should not wait for.
  const measured = useDeferredValue(settings);
  const gap = useMemo(() => rig && loopGap(rig, measured, id, files), [rig, measured, id, files]);
  return (
    <>
      <Property label="Close loop" help="Spreads the difference between the last and first pose over the clip.">
        <Checkbox
          label="Close loop"
          checked={isClosed}
          onChange={(checked) => edit(setClipKey(id, "closeLoop", checked || undefined))}
        />
        {!gap && <span className="hint truncate">{isClosed ? "Its ends meet" : "No need: its ends meet"}</span>}
      </Property>
      {gap && (
        <p className="hint">
          Its ends differ by {Math.round(gap.degrees)}° at <bdi>{gap.joint}</bdi>. If it is a cycle, close the loop.
        </p>
      )}
    </>
  );
}
