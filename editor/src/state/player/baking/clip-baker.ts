import type { Rig } from "@animgraph/runtime";
import { type ClipOrder, DeferredClips, keepBaked, type ShapedKeys } from "@animgraph/runtime/authoring";
import { createStore } from "zustand/vanilla";
import { numberOrder, type Request } from "./messages.ts";

/** The keys that one compile may shape on the page's thread. They take under a tenth of a second. */
const KEYS_AT_ONCE = 100_000;

interface Baking {
  /** In seconds of animation. Undefined while there is nothing to bake. */
  readonly progress?: { readonly done: number; readonly total: number } | undefined;
}

/** Bakes the clips that a compile has put off. A worker shapes them, one at a time. */
export class ClipBaker {
  readonly store = createStore<Baking>(() => ({}));
  readonly #onBaked: () => void;
  #worker: Worker | undefined;
  /** Those that the worker has, and those that the keys of `#waiting` number. */
  #sentRigs: Rig[] = [];
  #keyedRigs: Rig[] = [];
  #waiting = new Map<string, ClipOrder>();
  #isShaping = false;
  #releases: (() => void)[] = [];
  #done = 0;
  // Node has no web workers.
  #hasWorkers = typeof Worker !== "undefined";

  /** `onBaked` has to compile again, and to call `bake` with what is still missing then. */
  constructor(onBaked: () => void) {
    this.#onBaked = onBaked;
  }

  get isBusy(): boolean {
    return this.store.getState().progress !== undefined;
  }

  /** For the next compile. */
  defer(): DeferredClips {
    return new DeferredClips(this.#hasWorkers ? KEYS_AT_ONCE : Infinity);
  }

  /** Replaces the clips that are waiting. With none it stops, and lets go of those that no graph has taken. */
  order(orders: readonly ClipOrder[]): void {
    this.#waiting = new Map(orders.map((order) => [JSON.stringify(numberOrder(order, this.#keyedRigs)), order]));
    if (orders.length > 0) return this.#next();
    this.#worker?.terminate();
    for (const release of this.#releases.splice(0)) release();
    [this.#worker, this.#isShaping, this.#sentRigs, this.#keyedRigs, this.#done] = [undefined, false, [], [], 0];
    if (this.isBusy) this.store.setState({ progress: undefined });
  }

  /** Resolves once there is nothing to bake. */
  finished(): Promise<void> {
    return new Promise((resolve) => {
      if (!this.isBusy) return resolve();
      const stop = this.store.subscribe(() => {
        if (this.isBusy) return;
        stop();
        resolve();
      });
    });
  }

  #next() {
    const [first] = this.#waiting;
    if (!first) return this.#onBaked();
    if (!this.#isShaping) this.#send(...first);
    const left = [...this.#waiting.values()].reduce((sum, { recipe }) => sum + recipe.source.duration, 0);
    this.store.setState({ progress: { done: this.#done, total: this.#done + left } });
  }

  #send(key: string, order: ClipOrder) {
    this.#isShaping = true;
    this.#worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }: MessageEvent<ShapedKeys>) => this.#take(key, order, data);
    this.#worker.onerror = this.#worker.onmessageerror = () => this.#giveUp();
    const known = this.#sentRigs.length;
    const numbered = numberOrder(order, this.#sentRigs);
    this.#worker.postMessage({ order: numbered, rigs: this.#sentRigs.slice(known) } satisfies Request);
  }

  /** The compile does the work then, and reports a fault in a clip or a lack of memory as it always does. */
  #giveUp() {
    this.#hasWorkers = false;
    this.#onBaked();
  }

  #take(key: string, order: ClipOrder, shaped: ShapedKeys) {
    this.#isShaping = false;
    // An edit may have outdated the clip meanwhile.
    if (this.#waiting.delete(key)) {
      try {
        this.#releases.push(keepBaked(order, shaped));
      } catch {
        return this.#giveUp();
      }
      this.#done += order.recipe.source.duration;
    }
    // The compile is a long task, and gets one of its own.
    if (this.#waiting.size > 0) this.#next();
    else setTimeout(() => this.isBusy && this.#next());
  }
}
