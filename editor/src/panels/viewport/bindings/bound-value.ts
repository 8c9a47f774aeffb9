import { rounded } from "@animgraph/pipeline/clips/clip-data.ts";
import { type Binding, takesAmount } from "@animgraph/pipeline/document/layout/bindings.ts";
import type { Parameter } from "@animgraph/pipeline/document/parameters.ts";
import type { Literal } from "@animgraph/runtime";
import { clamp } from "@animgraph/runtime/authoring";
import { type Held, PRESSED } from "../../../ui/input-devices.ts";

interface Pull {
  readonly strength: number;
  readonly target: readonly (number | undefined)[];
}

/** The sum of the pulls, no longer than the longest, so that a diagonal is no faster. */
function pulledVector(rest: readonly number[], pulls: readonly Pull[], heading: number): number[] {
  const offsets = pulls.map(({ target }) => rest.map((part, axis) => (target[axis] ?? part) - part));
  const [x = 0, y = 0, z = 0] = rest.map((_, axis) =>
    pulls.reduce((sum, { strength }, at) => sum + strength * offsets[at]![axis]!, 0),
  );
  const longest = Math.max(...offsets.map((offset) => Math.hypot(...offset)));
  const scale = Math.min(1, longest / (Math.hypot(x, y, z) || 1));
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  const turned = [x * cos + z * sin, y, z * cos - x * sin];
  // Rounded, so that the value on show is the whole value, and can be typed into `animgraph eval`.
  return turned.map((part, axis) => rounded(rest[axis]! + part * scale));
}

/**
 * The value that held inputs give a parameter, or undefined while none of its own is held. A flag takes the opposite
 * of its default. Each input pulls a number from its default to the binding's value, so opposite keys work against
 * each other, and inputs that agree go no further than the strongest value.
 *
 * @param heading The way that the camera looks, in radians about +Y from +Z. It turns a Vector3's pull.
 */
export function boundValue(
  { type, initial }: Parameter,
  bindings: readonly Binding[],
  held: Held,
  shift: boolean,
  heading = 0,
): Literal | undefined {
  const pulls = bindings.flatMap(({ input, value, shiftValue }) => {
    const strength = held.get(input);
    return strength ? [{ strength, target: [(shift ? shiftValue : undefined) ?? value].flat() }] : [];
  });
  if (!takesAmount(type)) {
    return pulls.some(({ strength }) => strength >= PRESSED) ? type === "trigger" || !initial : undefined;
  }
  if (pulls.length === 0) return undefined;
  if (type === "vector3" && typeof initial === "object") return pulledVector(initial, pulls, heading);
  const pulled = (rest: number, axis: number) => {
    const targets = pulls.map(({ target }) => target[axis] ?? rest);
    const sum = pulls.reduce((total, { strength, target }) => total + strength * ((target[axis] ?? rest) - rest), rest);
    return clamp(sum, Math.min(rest, ...targets), Math.max(rest, ...targets));
  };
  if (typeof initial === "object") return initial.map(pulled);
  const value = pulled(Number(initial), 0);
  return type === "int" ? Math.round(value) : value;
}
