import { AnimGraphError, messageOf } from "../../format/diagnostics.ts";
import { emptyValue, isParameterInput, isValueType, literalNumbers } from "../../format/ports.ts";
import type { Compilation, GraphNode } from "./compilation.ts";
import type { Behaviour, MotionHandle } from "../node/definition.ts";
import { isLayer, onlyPose } from "./layer-input.ts";
import { Builder, type Surroundings } from "./node-builder.ts";
import { bypass } from "../node/pass-through.ts";
import type { PoseLink } from "../playback/pose-link.ts";
import type { Schedule } from "./schedule.ts";
import type { Slot, StateLayout } from "../state/state.ts";

export function allocateOutputs(layout: StateLayout, node: GraphNode): Map<string, Slot> {
  const slots = new Map<string, Slot>();
  for (const [id, { type, delayed, isBorrowed }] of Object.entries(node.ports.outputs)) {
    if (!isValueType(type) || isBorrowed) continue;
    const empty = literalNumbers(emptyValue(type));
    slots.set(id, delayed ? layout.allocateLasting(node.path, id, empty) : layout.allocate(empty));
    if (delayed && type === "trigger") layout.save(node.path, id, slots.get(id)!, "due");
  }
  return slots;
}

function build(compilation: Compilation, node: GraphNode, builder: Builder): Behaviour {
  try {
    return node.disabled ? bypass(builder, node.type.bypass) : node.type.build(builder);
  } catch (error) {
    if (error instanceof AnimGraphError) throw error;
    compilation.report.error("node-failed", node.place, `${node.type.name} could not be built. ${messageOf(error)}`);
    builder.link = undefined;
    return {};
  }
}

/**
 * Builds one node and adds its steps to a schedule; without one it is built only for its diagnostics.
 * Its pose's buffer is then held for so many readers.
 */
export function compileNode(
  compilation: Compilation,
  node: GraphNode,
  around: Surroundings,
  readers: number,
  schedule: Schedule | undefined,
): { link: PoseLink | undefined; motion: MotionHandle | undefined } {
  const { buffers, registry } = compilation;
  const wire = node.wires.has("pose") && isLayer(node) && !node.disabled && around.poseInputs.get("pose")?.link;
  const { rareFeatures } = compilation.sources;
  const shared = wire && rareFeatures!.sharedByStates(compilation, wire);
  const builder = new Builder(compilation, node, {
    ...around,
    sourcesOf(input) {
      const given = node.literals.get(input);
      if (!isParameterInput(given)) return around.sourcesOf(input);
      const { type } = compilation.parameters.get(given.parameter)!;
      return [{ slot: compilation.parameterSlots.get(given.parameter)!, type, delayed: false }];
    },
    ...(shared && { poseInputs: onlyPose(shared) }),
  });
  const morphUses = registry.morphUses.length;
  const built = build(compilation, node, builder);
  const behaviour = shared ? rareFeatures!.playingInput(built, wire, shared) : built;
  // The input is a part of the pose only where a Pass Through shows it.
  if (shared) builder.poseSources.delete("pose");
  // A node that never runs drives no morph, and neither do those inside it.
  if (!schedule) registry.morphUses.length = morphUses;
  const { motion } = builder;
  const givesPose = Object.values(node.ports.outputs).some((port) => port.type === "pose");
  const link = givesPose ? (builder.link ?? compilation.bindPose(around.request)) : undefined;
  if (link) buffers.hold(link.buffer, readers);
  for (const buffer of builder.taken) buffers.release(buffer);
  if (behaviour.plan) registry.blendSpaces.set(node.path, behaviour.plan);
  registry.nodes.set(node.path, { node, pose: link, motion });
  const { isSound, poseSources: inputs, expectations, clips } = builder;
  compilation.records.push({ node, compilation, link, readers, isSound, inputs, expectations, clips });
  if (!schedule) return { link, motion };

  for (const measure of builder.beforeMeasure) schedule.add({ measure });
  for (const collect of builder.beforeCollect) schedule.add({ collect });
  for (const pose of around.poseValues?.add(node, behaviour, builder, link) ?? []) schedule.add({ pose }, link);
  schedule.add(compilation.sources.instrument?.(node, behaviour) ?? behaviour, link);
  registry.probes.set(node.path, {
    node,
    tick: (link ?? around.treeRequest).tick,
    pose: link,
    poseInputs: new Map([...around.poseInputs].map(([input, edge]) => [input, edge.link])),
    inputs: builder.inputs,
    outputs: around.outputs,
    behaviour,
  });
  return { link, motion };
}
