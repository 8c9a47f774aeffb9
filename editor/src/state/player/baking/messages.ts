import type { Rig } from "@animgraph/runtime";
import type { ClipOrder } from "@animgraph/runtime/authoring";

type Source = ClipOrder["recipe"]["source"];

/** A source whose rig is given by its number, so that each rig is copied to the worker once. */
interface NumberedSource extends Omit<Source, "rig" | "animation" | "fit"> {
  readonly rig: number;
  readonly animation: number;
  readonly fit: Omit<NonNullable<Source["fit"]>, "apply"> | undefined;
}

export interface NumberedOrder {
  readonly rig: number;
  readonly isMeasured: boolean;
  readonly recipe: Omit<ClipOrder["recipe"], "source" | "reference">;
  readonly source: NumberedSource;
  readonly reference: { readonly source: NumberedSource | undefined; readonly time: number } | undefined;
}

export interface Request {
  /** The rigs that the worker has not had yet. They take the next numbers. */
  readonly rigs: readonly Rig[];
  readonly order: NumberedOrder;
}

/** Adds the rigs that are new to `rigs`. */
export function numberOrder(
  { rig, isMeasured, recipe: { source, reference, ...recipe } }: ClipOrder,
  rigs: Rig[],
): NumberedOrder {
  const numberOf = (each: Rig) => (rigs.includes(each) ? rigs.indexOf(each) : rigs.push(each) - 1);
  const numbered = ({ fit, ...each }: Source): NumberedSource => ({
    ...each,
    rig: numberOf(each.rig),
    animation: each.rig.animations.indexOf(each.animation),
    fit: fit && { sources: fit.sources, retargeting: fit.retargeting },
  });
  return {
    rig: numberOf(rig),
    isMeasured,
    recipe,
    source: numbered(source),
    reference: reference && { time: reference.time, source: reference.source && numbered(reference.source) },
  };
}

export function readOrder(
  { rig, isMeasured, recipe, source, reference }: NumberedOrder,
  rigs: readonly Rig[],
): ClipOrder {
  const read = (each: NumberedSource) =>
    ({ ...each, rig: rigs[each.rig], animation: rigs[each.rig]!.animations[each.animation] }) as Source;
  const base = reference && { time: reference.time, source: reference.source && read(reference.source) };
  return { rig: rigs[rig]!, isMeasured, recipe: { ...recipe, source: read(source), reference: base } };
}
