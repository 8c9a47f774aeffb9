import { type FileRigs, storedClip } from "@animgraph/pipeline/clips/clip-data.ts";
import { loopGap } from "@animgraph/pipeline/clips/loop-gap.ts";
import { setClipKey } from "@animgraph/pipeline/document/edits/clips/clip-settings.ts";
import type { JsonObject } from "@animgraph/pipeline/document/json.ts";
import type { Rig } from "@animgraph/runtime";
import { useDeferredValue, useMemo } from "react";
import { edit } from "../../../state/workspace.ts";
import { Checkbox } from "../../../ui/controls/checkbox.tsx";
import { Property } from "../../../ui/controls/property.tsx";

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
