import { type Block, sharedHeap } from "./heap.ts";

const abandoned = /* @__PURE__ */ new FinalizationRegistry<Allocations>((allocations) => allocations.giveBack());

/**
 * Kernel memory that is given back when its last user lets go. Whoever makes it is the first user.
 * The garbage collector does not see that memory, and runs no finalizer in the middle of a loop, so users are counted.
 */
export class Allocations {
  private users = 1;
  private readonly blocks: Block[] = [];
  private readonly shares: Allocations[] = [];
  private readonly onGivenBack: (() => void) | undefined;

  constructor(onGivenBack?: () => void) {
    this.onGivenBack = onGivenBack;
  }

  /** Takes on a newly allocated block. */
  own(block: Block): Block {
    this.blocks.push(block);
    return block;
  }

  /** Takes on one use of other allocations. */
  share(other: Allocations): void {
    this.shares.push(other);
  }

  retain(): void {
    this.users++;
  }

  release(): void {
    if (--this.users === 0) this.giveBack();
  }

  /** For users that never let go: gives all back once `owner` is collected. Nothing held may refer to `owner`. */
  endWith(owner: object): void {
    abandoned.register(owner, this, this);
  }

  giveBack(): void {
    abandoned.unregister(this);
    for (const block of this.blocks.splice(0)) sharedHeap().free(block);
    for (const other of this.shares.splice(0)) other.release();
    this.onGivenBack?.();
  }
}

/** Remembers what was made for a key for as long as any allocations have a share in it. */
export class SharedCache<Key, Value> {
  private readonly entries = new Map<Key, { value: Value; allocations: Allocations }>();

  /** `make` is given the allocations that will own the value's blocks. */
  get(key: Key, user: Allocations, make: (allocations: Allocations) => Value): Value {
    const known = this.entries.get(key);
    known?.allocations.retain();
    const allocations = known?.allocations ?? new Allocations(() => this.entries.delete(key));
    user.share(allocations);
    if (known) return known.value;
    const value = make(allocations);
    this.entries.set(key, { value, allocations });
    return value;
  }
}
