import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Animation, Rig } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";

/** Per character and frame: two gaits blended equally, a third clip added at half weight, and model matrices. */
export interface Workload {
  readonly rig: Rig;
  readonly walk: Animation;
  readonly run: Animation;
  /** Made additive against its own first frame. */
  readonly layer: Animation;
}

export const FRAME_SECONDS = 1 / 60;
export const LAYER_WEIGHT = 0.5;

/** A crowd that one library animates. */
export interface Contender {
  readonly name: string;
  /** Advances every character by one frame and computes its model matrices. */
  frame(): void;
  /** Where a character's joints are in model space: x, y, z each, in the rig's order. */
  positions(character: number): number[];
}

/** How far a character is into its clips at the start, so that no two sample the same keys. */
export function headStart(character: number): number {
  return character * 0.137;
}

/** For each role, the first pattern that names a clip wins. */
const preferences = [
  [/^Walk_Loop$/, /^walk$/i, /walk/i],
  [/^Jog_Fwd_Loop$/, /^run$/i, /jog|run/i],
  [/^Idle_Talking_Loop$/, /^wave$/i, /idle/i],
];

export async function loadWorkload(path: string): Promise<Workload> {
  const rig = await readGltf(await readFile(path), { resolve: (uri) => readFile(join(dirname(path), uri)) });
  const unused = rig.animations.filter(({ duration }) => duration > 0);
  const [walk, run, layer] = preferences.map((patterns) => {
    const found = patterns.map((pattern) => unused.findIndex(({ name }) => pattern.test(name))).find((at) => at >= 0);
    return unused.splice(found ?? 0, 1)[0];
  });
  if (!walk || !run || !layer) throw new Error(`${path} has fewer than three moving clips. Use a character with more.`);
  return { rig, walk, run, layer };
}
