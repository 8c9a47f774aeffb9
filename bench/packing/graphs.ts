import type { Graph, GraphDocument } from "@animgraph/runtime";

/** In metres. */
const SHELL = 0.03;
/** It falls on no frame rate's keys, so that what lies between them is measured too. */
const STEP = 1 / 97;

/** A state for each of a rig's animations, named by its index. */
export function playingAll(
  { animations }: { readonly animations: readonly { readonly name: string }[] },
  settings: Partial<GraphDocument> = {},
): GraphDocument {
  const states = animations.map(
    ({ name: clip }, index) => [index, { type: "motion", attributes: { clips: [{ clip }] } }] as const,
  );
  const root = { type: "state-machine", entry: "0", nodes: Object.fromEntries(states) };
  return { format: "animgraph", version: 1, ...settings, root };
}

/** The most millimetres between two such graphs, in model space, 3 cm along each axis of each joint. */
export function largestError(exact: Graph, other: Graph): number {
  const [a, b] = [exact.createInstance(), other.createInstance()];
  const theirs = new Map(other.rig.joints.map(({ name }, joint) => [name, 16 * joint]));
  let worst = 0;
  for (const [index, { duration }] of exact.rig.animations.entries()) {
    for (const hero of [a, b]) hero.switchTo(String(index));
    for (let time = STEP; time < duration; time += STEP) {
      for (const hero of [a, b]) hero.update(STEP);
      const [own, seen] = [a.modelMatrices(), b.modelMatrices()];
      for (const [joint, { name }] of exact.rig.joints.entries()) {
        const gap = (part: number) => own[16 * joint + part]! - seen[theirs.get(name)! + part]!;
        for (const axis of [0, 4, 8]) {
          const length = Math.hypot(...own.subarray(16 * joint + axis, 16 * joint + axis + 3));
          for (const along of length > 0 ? [SHELL / length, -SHELL / length] : [])
            worst = Math.max(worst, Math.hypot(...[0, 1, 2].map((part) => gap(12 + part) + along * gap(axis + part))));
        }
      }
    }
  }
  return 1000 * worst;
}
