import type { Rules } from "../xml/read-fields.ts";
import type { StoredObject } from "../xml/stored-object.ts";

/** How one of O3DE's classes differs from our definition of its node. */
export interface NodeClass {
  readonly type: string;
  readonly attributes?: Rules;
  /** O3DE's fields that change nothing here. */
  readonly ignored?: readonly string[];
  /** Our ports in the order of O3DE's numbers, where that is not the definition's. One that we lack is undefined. */
  readonly inputs?: readonly (string | undefined)[];
  readonly outputs?: readonly string[];
  /** An input whose unit differs from O3DE's, and what a wire into it must be divided by. */
  readonly divided?: { readonly input: string; readonly by: (source: StoredObject) => number };
  /** What the user has to check, given the inputs and outputs that have wires, and the imported attributes. */
  readonly advice?: (wired: ReadonlySet<string>, attributes: Readonly<Record<string, unknown>>) => string | undefined;
}
