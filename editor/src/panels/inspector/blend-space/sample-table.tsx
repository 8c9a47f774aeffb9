import { durationOf } from "@animgraph/pipeline/clips/clip-data.ts";
import { placeNew } from "../../../state/blend-samples.ts";
import { useClipRigs, useModel } from "../../../state/workspace.ts";
import type { FieldOf, FieldProps } from "../../../widgets/fields/field-props.ts";
import { FieldEditor } from "../../../widgets/forms/field-editor.tsx";
import { ListEditor } from "../../../widgets/forms/list-editor.tsx";
import { type SpaceProps, useSpace } from "./use-space.ts";

/** Tells whether a clip has no length. */
function useIsStill(): (clip: string) => boolean {
  const { rig, files } = useClipRigs();
  const clips = useModel((model) => model.settings.clips);
  return (clip) => durationOf({ clips }, clip, rig, files) === 0;
}

/** A blend space's `clips`, with measured positions standing in for those that are not typed. */
export function SampleTable({ node, axes, ...list }: SpaceProps & FieldProps<FieldOf<"list">>) {
  const { samples } = useSpace({ node, axes });
  const stills = samples.map(({ clip }) => clip).filter(useIsStill());
  function measured(listed: number, key: string) {
    const axis = axes.findIndex(({ position }) => position === key);
    return samples[listed]?.measured[axis] ? Number(samples[listed].position[axis]?.toFixed(2)) : undefined;
  }
  return (
    <>
      <ListEditor
        {...list}
        ItemEditor={FieldEditor}
        unordered
        measured={measured}
        prepare={(entry) => placeNew(node, axes, samples, entry)}
      />
      {samples.some((sample) => sample.measured.includes(true)) && (
        <p className="hint">
          <em className="measured-key">Italics</em> are measured. Type over one, or empty it again.
        </p>
      )}
      {stills.length > 0 && (
        <p className="hint">Of no length, so held still and left out of the tempo: {stills.join(", ")}.</p>
      )}
    </>
  );
}
