import type { FieldOf, FieldProps } from "../fields/field-props.ts";
import { FieldEditor } from "../inspector/field-editor.tsx";
import { ListEditor } from "../inspector/list-editor.tsx";
import { placeNew } from "./samples.ts";
import { type SpaceProps, useSpace } from "./use-space.ts";

/** A blend space's `clips`, with measured positions standing in for those that are not typed. */
export function SampleTable({ node, axes, ...list }: SpaceProps & FieldProps<FieldOf<"list">>) {
  const { samples } = useSpace({ node, axes });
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
          <em className="measured-key">Italics</em> are measured. Type to override; empty to measure again.
        </p>
      )}
    </>
  );
}
