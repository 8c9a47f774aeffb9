import type { Rig } from "../../rig/rig.ts";
import { indicesByName, nameOf } from "../body/hierarchy.ts";
import { limbJoints } from "../body/parts.ts";
import { readBody } from "../body/read-body.ts";
import { type MirrorPair, pairBySide } from "../body/sides.ts";

/** Exporters that number their joints, or name none, leave only the parts of the body to go by. */
function limbPairs(rig: Rig): MirrorPair[] {
  const body = readBody(rig);
  const right = limbJoints(body.right);
  const partners = new Map([...limbJoints(body.left)].map(([part, joint]) => [joint, right.get(part)]));
  for (const [at, { side, joints }] of body.legs.entries()) {
    const others = side === "left" ? body.legs[at + 1]?.joints : undefined;
    if (others?.length === joints.length)
      for (const [index, joint] of joints.entries()) partners.set(joint, others[index]);
  }
  return [...partners].flatMap(([joint, partner]) => {
    const [one, other] = [nameOf(rig, joint), nameOf(rig, partner)];
    return one !== undefined && other !== undefined ? [[one, other] as const] : [];
  });
}

/** Pairs the joints whose names differ only by side, and those of like limbs. Joints in `known` pairs are left out. */
export function guessMirrorPairs(rig: Rig, known: readonly MirrorPair[] = []): MirrorPair[] {
  const named = pairBySide(indicesByName(rig).keys(), known);
  const paired = new Set([...known, ...named].flat());
  return [...named, ...limbPairs(rig).filter((pair) => !pair.some((name) => paired.has(name)))];
}
