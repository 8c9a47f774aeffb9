import { type Address, type Heap, instantiate } from "../heap.ts";
import { kernelsText } from "./kernels.generated.ts";

/** The exports of runtime/kernels/mirror.ts. */
export interface MirrorKernels {
  mirror(out: Address, pose: Address, table: Address): void;
}

const instances = /* @__PURE__ */ new WeakMap<Heap, MirrorKernels>();

export function mirrorKernelsOf(heap: Heap): MirrorKernels {
  const env = { memory: heap.kernels.memory };
  if (!instances.has(heap)) instances.set(heap, instantiate(kernelsText, { env }) as MirrorKernels);
  return instances.get(heap)!;
}
