import type { Graph, Instance } from "./instance.ts";

/** Writes all of a feed, or only its first number. Returns false, and changes nothing, if the graph has no such feed. */
export function feed(instance: Instance, name: string, numbers: Float64Array): boolean {
  const span = instance.program.registry.world.feeds.get(name);
  if (!span || (numbers.length !== span.size && numbers.length !== 1)) return false;
  instance.live().set(numbers, span.slot);
  instance.forgetPose();
  instance.observer?.didFeed(name, numbers);
  return true;
}

const names = /* @__PURE__ */ new WeakMap<Graph, readonly string[]>();

/** The names of a graph's feeds. */
export function feedNames(graph: Graph): readonly string[] {
  return names.get(graph) ?? names.set(graph, [...graph.program.registry.world.feeds.keys()]).get(graph)!;
}
