import type { Animation, Rig } from "@animgraph/runtime";
import { inModelSpace, minus, sum, type Vector } from "./body/rest-pose.ts";
import { type Stance, upright } from "./stance.ts";

/** How far some joints' keys take the body over the floor in one animation: to its left and forward, in file units. */
export function travelOf(rig: Rig, stance: Stance, { tracks }: Animation, joints: readonly number[]): Vector {
  const steps = tracks
    .filter(({ channel, target }) => channel === "translation" && joints.includes(target))
    .map(({ target, values, interpolation }) => {
      // A cubic key has a tangent on each side of its value.
      const margin = interpolation === "cubic" ? 3 : 0;
      const at = (start: number): Vector => [values[start] ?? 0, values[start + 1] ?? 0, values[start + 2] ?? 0];
      return inModelSpace(rig, target, minus(at(values.length - 3 - margin), at(margin)));
    });
  const [x, , z] = upright(sum(steps), stance);
  return [x, 0, z];
}
