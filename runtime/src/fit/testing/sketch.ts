import { byAxis, minus, NO_ROTATION } from "../../rig/math.ts";
import type { Joint, Rig, Vector3 } from "../../rig/rig.ts";

/**
 * A rig with no mesh, from lines such as `Hips > *Thigh 10 90 0 > *Shin 10 50 2`: a parent, or `-` for none, and then a
 * chain with each joint's place in centimetres. A line with `*` is drawn on both sides, as `Left` and `Right`.
 */
export function sketch(text: string): Rig {
  const joints: Joint[] = [];
  const places: Vector3[] = [];
  for (const line of text.trim().split(/\s*\n\s*/)) {
    for (const sign of line.includes("*") ? [1, -1] : [1]) {
      const [top, ...chain] = line.replaceAll("*", sign > 0 ? "Left" : "Right").split(" > ");
      let parent = joints.findIndex(({ name }) => name === top);
      for (const [name = "", ...numbers] of chain.map((entry) => entry.split(" "))) {
        const place = byAxis((axis) => ((axis === 0 ? sign : 1) * Number(numbers[axis])) / 100);
        const t = minus(place, places[parent] ?? [0, 0, 0]);
        places.push(place);
        parent = joints.push({ name, node: joints.length, parent, bind: { t, r: NO_ROTATION, s: [1, 1, 1] } }) - 1;
      }
    }
  }
  return { joints, morphs: [], animations: [], skins: [], hasMesh: false, humanoid: {} };
}

export function withoutNames(rig: Rig): Rig {
  return { ...rig, humanoid: {}, joints: rig.joints.map((joint, at) => ({ ...joint, name: `#${at}` })) };
}
