import type { Graph, Instance } from "../graph/instance/instance.ts";
import type { Files } from "./files.ts";
import type { GraphObserver } from "../graph/instance/observer.ts";

/** Swaps each new version of a graph into the instances that play it. It keeps none of them alive. */
export class HotReload implements GraphObserver {
  latest!: Graph;
  /** Hears of each new character. */
  onAdopt: ((instance: Instance) => void) | undefined;
  private readonly known = new WeakSet<Instance>();
  private readonly members = new Set<WeakRef<Instance>>();
  private readonly dropped = new FinalizationRegistry<WeakRef<Instance>>((member) => this.members.delete(member));

  /** Swaps a new version into every character, and makes it the one that all versions create. */
  play(graph: Graph, formerPaths?: ReadonlyMap<string, string>): void {
    if (graph.observer === this) return;
    graph.observer = this;
    this.latest = graph;
    for (const member of this.members) {
      const instance = member.deref();
      if (!instance || instance.isDisposed) this.members.delete(member);
      // The game may have swapped it to some other graph.
      else if (instance.graph.observer === this) instance.swap(graph, formerPaths);
    }
  }

  adopt(instance: Instance): void {
    if (!this.known.has(instance)) {
      const member = new WeakRef(instance);
      this.known.add(instance);
      this.members.add(member);
      this.dropped.register(instance, member);
      this.onAdopt?.(instance);
    }
    if (instance.graph !== this.latest) instance.swap(this.latest);
  }
}

const hotReloads = /* @__PURE__ */ new WeakMap<Files, HotReload>();

/** One for each loaded graph, so that hot reload and the live link swap into the same characters. */
export function hotReloadOf(files: Files): HotReload {
  if (!hotReloads.has(files)) hotReloads.set(files, new HotReload());
  return hotReloads.get(files)!;
}
