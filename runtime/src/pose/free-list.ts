interface Gap {
  start: number;
  size: number;
}

/** Hands out ranges of an address space that has a start and no end, lowest first. */
export class FreeList {
  /** Free ranges below `top`, in order and never touching. */
  private readonly gaps: Gap[] = [];
  /** The end of the highest range in use. */
  top: number;

  constructor(start: number) {
    this.top = start;
  }

  take(size: number): number {
    const index = this.gaps.findIndex((gap) => gap.size >= size);
    const gap = this.gaps[index];
    if (!gap) {
      this.top += size;
      return this.top - size;
    }
    gap.start += size;
    gap.size -= size;
    if (gap.size === 0) this.gaps.splice(index, 1);
    return gap.start - size;
  }

  give(start: number, size: number): void {
    const { gaps } = this;
    let index = gaps.findLastIndex((gap) => gap.start < start);
    let gap = gaps[index];
    if (gap && gap.start + gap.size === start) gap.size += size;
    else {
      gap = { start, size };
      gaps.splice(++index, 0, gap);
    }
    const next = gaps[index + 1];
    if (next?.start === gap.start + gap.size) {
      gap.size += next.size;
      gaps.splice(index + 1, 1);
    }
    if (gap.start + gap.size === this.top) {
      this.top = gap.start;
      gaps.pop();
    }
  }
}
