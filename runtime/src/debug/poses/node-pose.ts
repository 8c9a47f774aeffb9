import type { NodeProbe, Registry } from "../../graph/compile/registry.ts";
import type { Instance } from "../../graph/instance/instance.ts";
import { isAsked, isShown } from "../../graph/playback/pose-link.ts";
import type { State } from "../../graph/state/state.ts";
import type { Address } from "../../pose/heap.ts";
import { SCALAR_INDEX } from "../../pose/layout.ts";
import { poseAside } from "./pose-aside.ts";

function* inputsOf({ probes }: Registry, { node, poseInputs }: NodeProbe) {
  for (const [input, link] of poseInputs) {
    // A state's input is the one that is wired into the nearest machine around it.
    let source = node.wires.get(input)?.[0]?.node;
    for (const names = node.path.split("/"); !source && names.pop(); )
      source = probes.get(names.join("/"))?.node.wires.get(input)?.[0]?.node;
    const producer = source && probes.get(source.path);
    if (producer) yield { link, producer };
  }
}

/** Has a node that runs with no weight sampled after all, and with it whatever has a share in its pose. */
function giveWeight(state: State, registry: Registry, start: NodeProbe): void {
  const reached = new Set([start]);
  for (const probe of reached) {
    const { pose, node } = probe;
    if (pose) state[pose.weight] = 1;
    for (const { link, producer } of inputsOf(registry, probe)) {
      if (!isAsked(state, link) || state[link.share] === 0) continue;
      state[link.weight] = 1;
      reached.add(producer);
    }
    for (const { link, share, node: inner } of registry.machines.get(node.path)?.stack.states ?? []) {
      const playing = registry.probes.get(inner.path);
      if (playing && isAsked(state, link) && state[share] > 0) reached.add(playing);
    }
    // A tree hands its own request to the node that feeds its result.
    for (const other of registry.probes.values()) if (pose && other.pose?.weight === pose.weight) reached.add(other);
  }
}

/** Runs only what feeds a node, because its consumers would write over its buffer. */
function poseUpTo(state: State, registry: Registry, last: NodeProbe): void {
  const feeding = new Set([last]);
  for (const probe of feeding) for (const { producer } of inputsOf(registry, probe)) feeding.add(producer);
  // Buffers are planned for the order in which the nodes compiled.
  for (const probe of registry.probes.values())
    if (feeding.has(probe) && probe.pose && isShown(state, probe.pose)) probe.behaviour.pose?.(state);
}

/** Where a node's pose is, until the next pose work. */
export function poseOfNode(instance: Instance, path: string): Address | undefined {
  const { program } = instance;
  const { registry, space } = program;
  const probe = registry.probes.get(path);
  const link = probe?.pose;
  if (!probe || !link || !isAsked(instance.shown(), link)) return undefined;
  const reference = link.delta?.reference();
  return poseAside(instance, (state) => {
    // Values such as a Get Transform's are written by the pose work of the whole graph.
    program.pose(state);
    if (!isShown(state, link)) giveWeight(state, registry, probe);
    poseUpTo(state, registry, probe);
    let pose = link.buffer;
    if (reference !== undefined) {
      pose = space.buffer("bind", 0);
      space.heap.f64.fill(1, SCALAR_INDEX, SCALAR_INDEX + 2);
      space.heap.kernels.add(pose, reference, link.buffer, 0);
    }
    return pose;
  });
}

/**
 * The pose that a node gives now, laid out as `modelMatrices()` is, even if it has no weight. An additive pose is laid
 * on its reference. It leaves the instance as it is. For tools: it allocates, and does the character's pose work again.
 *
 * @returns Undefined for a node that is paused, gives no pose or is not in the running graph.
 */
export function nodeMatrices(instance: Instance, path: string): Float32Array | undefined {
  const { space, placement } = instance.program;
  const pose = poseOfNode(instance, path);
  if (pose === undefined) return undefined;
  space.matrices.compute(pose, placement);
  return space.matrices.model.slice();
}
