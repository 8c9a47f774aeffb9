import type { Contents, OnBytes } from "./read-file.ts";

let clock = 0;

/** Tells which of two things began first. */
export const now = () => ++clock;

/** One reading of a file, which several loads may wait for. It stops when the last of them does. */
export class Download {
  readonly began = now();
  private readonly requests = new AbortController();
  private readonly waiting = new Set<OnBytes>();
  private readonly contents: Promise<Contents>;

  constructor(read: (signal: AbortSignal, onBytes: OnBytes) => Promise<Contents>) {
    this.contents = read(this.requests.signal, (loaded, total) => {
      for (const onBytes of this.waiting) onBytes(loaded, total);
    });
    this.contents.catch(() => this.requests.abort());
  }

  /** It has failed, or nothing waited for its end. */
  get isLost(): boolean {
    return this.requests.signal.aborted;
  }

  async wait(onBytes: OnBytes): Promise<Contents> {
    this.waiting.add(onBytes);
    const contents = await this.contents;
    this.waiting.delete(onBytes);
    return contents;
  }

  leave(onBytes: OnBytes): void {
    if (this.waiting.delete(onBytes) && this.waiting.size === 0) this.requests.abort();
  }
}
