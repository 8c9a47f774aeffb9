import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { type Address, type Heap, instantiate } from "../../../pose/heap.ts";
import type { HeapView } from "../../../pose/heap-view.ts";
import { jointStart } from "../../../pose/layout.ts";
import { kernelsText } from "./kernels.generated.ts";

/** The exports of runtime/kernels/controllers. */
export interface ControllerKernels {
  followPath(out: Address, pose: Address, path: Address): void;
  readFeet(stance: Address, pose: Address): void;
  aimFeet(stance: Address, isFresh: 0 | 1): void;
  planFeet(stance: Address): void;
  plantFeet(stance: Address, pose: Address): void;
  beginUpdate(stance: Address, isFresh: 0 | 1): void;
  aimFoot(leg: Address, stance: Address): void;
  planFoot(leg: Address, stance: Address): void;
  endUpdate(stance: Address): void;
}

const instances = /* @__PURE__ */ new WeakMap<Heap, ControllerKernels>();

export function kernelsFor({ poses: { heap } }: NodeBuilder): ControllerKernels {
  const env = { memory: heap.kernels.memory };
  if (!instances.has(heap)) instances.set(heap, instantiate(kernelsText, { env }) as ControllerKernels);
  return instances.get(heap)!;
}

/** How the kernels know a joint. */
export function jointOffset(joint: number): number {
  return 4 * jointStart(joint);
}

/** A count, then the joints. Each is the child of the one before. */
export function storePath({ poses }: NodeBuilder, joints: readonly number[]): HeapView {
  const path = poses.privateBlock(1 + joints.length);
  poses.heap.i32.set([joints.length, ...joints.map(jointOffset)], path.address >> 2);
  return path;
}
