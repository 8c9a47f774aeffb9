import { type Binding, takesAmount } from "@animgraph/pipeline/document/layout/bindings.ts";
import type { Parameter } from "@animgraph/pipeline/document/parameters.ts";
import type { Literal } from "@animgraph/runtime";
import { type Held, PRESSED } from "../../../ui/input-devices.ts";

/**
 * The value that held inputs give a parameter, or undefined while none of its own is held. A flag takes the opposite
 * of its default. Each input pulls a number from its default to the binding's value, so opposite keys work against
 * each other, and inputs that agree go no further than the strongest value.
 */
export function boundValue(
  { type, initial }: Parameter,
  bindings: readonly Binding[],
  held: Held,
  shift: boolean,
): Literal | undefined {
  const pulls = bindings.flatMap(({ input, value, shiftValue }) => {
    const strength = held.get(input);
    return strength ? [{ strength, target: [(shift ? shiftValue : undefined) ?? value].flat() }] : [];
  });
  if (!takesAmount(type)) {
    return pulls.some(({ strength }) => strength >= PRESSED) ? type === "trigger" || !initial : undefined;
  }
  if (pulls.length === 0) return undefined;
  const pulled = (rest: number, axis: number) => {
    const targets = pulls.map(({ target }) => target[axis] ?? rest);
    const sum = pulls.reduce((total, { strength, target }) => total + strength * ((target[axis] ?? rest) - rest), rest);
    return Math.min(Math.max(sum, Math.min(rest, ...targets)), Math.max(rest, ...targets));
  };
  if (typeof initial === "object") return initial.map(pulled);
  const value = pulled(Number(initial), 0);
  return type === "int" ? Math.round(value) : value;
}
