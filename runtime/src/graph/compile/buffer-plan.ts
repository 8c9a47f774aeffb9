import type { Address } from "../../pose/heap.ts";
import type { PoseSpace } from "../../rig/pose-space.ts";

/** Assigns pose buffers while compiling. Nodes compile in the order they run, so a buffer is free after its last reader. */
export class BufferPlan {
  private readonly space: PoseSpace;
  private readonly free: Address[] = [];
  /** The bind pose is not in here, so it is never freed or written over. */
  private readonly readers = new Map<Address, number>();

  constructor(space: PoseSpace) {
    this.space = space;
  }

  /** A buffer with one reader: the caller, who releases it. */
  take(): Address {
    const buffer = this.free.pop() ?? this.space.buffer(this.readers.size);
    this.readers.set(buffer, 1);
    return buffer;
  }

  hold(buffer: Address, readers: number): void {
    const before = this.readers.get(buffer);
    if (before !== undefined) this.readers.set(buffer, before + readers);
  }

  release(buffer: Address): void {
    this.hold(buffer, -1);
    if (this.readers.get(buffer) === 0) this.free.push(buffer);
  }

  hasOneReader(buffer: Address): boolean {
    return this.readers.get(buffer) === 1;
  }
}
