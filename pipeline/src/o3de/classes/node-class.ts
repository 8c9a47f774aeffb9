import type { Rules } from "../xml/read-fields.ts";

/** How one of O3DE's classes differs from our definition of its node. */
export interface NodeClass {
  readonly type: string;
  readonly attributes?: Rules;
  /** O3DE's fields that change nothing here. */
  readonly ignored?: readonly string[];
  /** Our ports in the order of O3DE's numbers, where that is not the definition's. */
  readonly inputs?: readonly string[];
  readonly outputs?: readonly string[];
  /** What the user has to check, given the inputs and outputs that have wires, and the imported attributes. */
  readonly advice?: (wired: ReadonlySet<string>, attributes: Readonly<Record<string, unknown>>) => string | undefined;
}
