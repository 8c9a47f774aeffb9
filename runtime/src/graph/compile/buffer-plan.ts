import type { Address } from "../../pose/heap.ts";
import type { Allocations } from "../../pose/allocations.ts";
import type { Rest } from "../../pose/layout.ts";
import type { PoseSpace } from "../../rig/pose-space.ts";

/**
 * Assigns pose buffers while compiling. Nodes compile in the order they run, so a buffer is free after its last reader.
 * Deltas get buffers of their own, since one that changes its rest pose has to be written in full.
 */
export class BufferPlan {
  private readonly space: PoseSpace;
  private readonly free: Record<Rest, Address[]> = { bind: [], neutral: [] };
  private readonly made: Record<Rest, number> = { bind: 0, neutral: 0 };
  /** The bind pose is not in here, so it is never freed or written over. */
  private readonly uses = new Map<Address, { readonly rest: Rest; readers: number }>();
  private neutralPose: Address | undefined;

  constructor(space: PoseSpace) {
    this.space = space;
  }

  /** A buffer with one reader: the caller, who releases it. */
  take(rest: Rest): Address {
    const buffer = this.free[rest].pop() ?? this.space.buffer(rest, this.made[rest]++);
    this.uses.set(buffer, { rest, readers: 1 });
    return buffer;
  }

  /** The additive pose that adds nothing. Like the bind pose, it is never freed or written over. */
  neutral(owner: Allocations): Address {
    return (this.neutralPose ??= this.space.newPose("neutral", owner));
  }

  hold(buffer: Address, readers: number): void {
    const use = this.uses.get(buffer);
    if (use) use.readers += readers;
  }

  release(buffer: Address): void {
    const use = this.uses.get(buffer);
    if (use && --use.readers === 0) this.free[use.rest].push(buffer);
  }

  hasOneReader(buffer: Address): boolean {
    return this.uses.get(buffer)?.readers === 1;
  }
}
