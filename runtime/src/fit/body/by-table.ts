import type { Rig } from "../../rig/rig.ts";
import { indicesByName } from "./hierarchy.ts";
import { fingerNames, type Landmarks, type Limbs, limbParts } from "./parts.ts";
import type { Side } from "./sides.ts";

/** A thumb has all but the third of these, and a finger all but the first. */
const SEGMENTS = ["Metacarpal", "Proximal", "Intermediate", "Distal"];

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** What a VRM file's own table of human bones says. Undefined for other files. */
export function landmarksByTable(rig: Rig): Landmarks | undefined {
  const indices = indicesByName(rig);
  const bones = new Map(Object.entries(rig.humanoid).map(([bone, joint]) => [bone, indices.get(joint)]));
  if (bones.get("hips") === undefined) return undefined;
  const limbsOf = (side: Side): Limbs => {
    const chainOf = (finger: string) => SEGMENTS.flatMap((part) => bones.get(side + capitalised(finger) + part) ?? []);
    return {
      ...Object.fromEntries(limbParts.map((part) => [part, bones.get(side + capitalised(part))])),
      fingers: Object.fromEntries(fingerNames.map((finger) => [finger, chainOf(finger)])),
    };
  };
  return { hips: bones.get("hips"), head: bones.get("head"), left: limbsOf("left"), right: limbsOf("right") };
}
