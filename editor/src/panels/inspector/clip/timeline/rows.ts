// What each kind of thing on a clip's timeline is given, and gives back.
import type { JsonObject } from "@animgraph/pipeline/document/json.ts";
import type { ReactNode } from "react";

/** The one selected thing of a timeline. */
export interface Selected {
  readonly kind: "moment" | "section" | "curve";
  /** Which lane of that kind: the list of moments, the Slot's id or the curve's name. */
  readonly lane: string;
  /** Undefined for a whole curve. */
  readonly index: number | undefined;
  /** Just added, so its name is ready to be typed. */
  readonly isNew?: boolean;
}

export interface RowContext {
  readonly id: string;
  readonly clip: JsonObject;
  readonly duration: number;
  readonly seek: (time: number) => void;
  readonly selected: Selected | undefined;
  readonly select: (selected: Selected | undefined) => void;
}

export interface Rows {
  readonly lanes: ReactNode;
  /** Undefined unless the selected thing is in one of the lanes. */
  readonly fields: ReactNode | undefined;
}

export function selectedIn({ selected }: RowContext, kind: Selected["kind"], lane: string): Selected | undefined {
  return selected?.kind === kind && selected.lane === lane ? selected : undefined;
}

export function joinRows(rows: readonly Rows[]): Rows {
  return { lanes: rows.map(({ lanes }) => lanes), fields: rows.find(({ fields }) => fields)?.fields };
}
