import type { Graph, Instance } from "../graph/instance/instance.ts";
import type { Files } from "./files.ts";

/** The characters that play any version of one graph. It keeps none of them alive. */
export class Cast {
  /** Hears of each new character. */
  onJoin: ((instance: Instance) => void) | undefined;
  private readonly versions = new WeakSet<Graph>();
  private readonly known = new WeakSet<Instance>();
  private readonly members = new Set<WeakRef<Instance>>();
  private readonly dropped = new FinalizationRegistry<WeakRef<Instance>>((member) => this.members.delete(member));
  private latest: { readonly graph: Graph; readonly create: Graph["createInstance"] } | undefined;

  /** Swaps a new version into every character, and makes it the one that all versions create. */
  play(graph: Graph, formerPaths?: ReadonlyMap<string, string>): void {
    if (this.versions.has(graph)) return;
    this.latest = { graph, create: graph.createInstance.bind(graph) };
    this.versions.add(graph);
    const hooks: Pick<Graph, "createInstance" | "onSwap"> = {
      createInstance: (options) => this.join(this.latest!.create(options)),
      onSwap: (instance) => this.join(instance),
    };
    Object.assign(graph, hooks);
    for (const member of this.members) {
      const instance = member.deref();
      if (!instance || instance.isDisposed) this.members.delete(member);
      // The game may have swapped it to some other graph.
      else if (this.versions.has(instance.graph)) instance.swap(graph, formerPaths);
    }
  }

  private join(instance: Instance): Instance {
    if (!this.known.has(instance)) {
      const member = new WeakRef(instance);
      this.known.add(instance);
      this.members.add(member);
      this.dropped.register(instance, member);
      this.onJoin?.(instance);
    }
    if (instance.graph !== this.latest!.graph) instance.swap(this.latest!.graph);
    return instance;
  }
}

const casts = /* @__PURE__ */ new WeakMap<Files, Cast>();

/** One for each loaded graph, so that hot reload and the live link swap into the same characters. */
export function castOf(files: Files): Cast {
  if (!casts.has(files)) casts.set(files, new Cast());
  return casts.get(files)!;
}
