import { emptyValue, isValueType, literalNumbers } from "../format/ports.ts";
import { walkWires } from "../format/walk-wires.ts";
import type { Compilation, GraphNode } from "./compilation.ts";
import type { Behaviour, MotionHandle } from "./definition.ts";
import { Builder, type CompiledPose } from "./node-builder.ts";
import { bypass } from "./pass-through.ts";
import { allocateRequest, makeLink, type PoseLink, type Request } from "./pose-link.ts";
import { Schedule } from "./schedule.ts";
import { type Slot, ZERO } from "./state.ts";
import { TreePlan } from "./tree-plan.ts";

function hasPoseOutput(node: GraphNode): boolean {
  return Object.values(node.ports.outputs).some((port) => port.type === "pose");
}

class TreeCompiler {
  private readonly compilation: Compilation;
  private readonly request: Request;
  private readonly plan: TreePlan;
  private readonly schedule = new Schedule();
  private readonly outputs = new Map<GraphNode, Map<string, Slot>>();
  private readonly motions = new Map<GraphNode, MotionHandle>();
  private readonly links = new Map<GraphNode, PoseLink>();
  /** Nodes that only pass on the clock of a pose whose time another consumer sets. */
  private readonly borrowers = new Set<GraphNode>();

  constructor(compilation: Compilation, tree: GraphNode, request: Request) {
    this.compilation = compilation;
    this.request = request;
    this.plan = new TreePlan(compilation.layout, tree, request);
    // Outputs come first, because a clock's trigger may feed a node that compiles before the clock.
    for (const node of tree.children) this.outputs.set(node, this.allocateOutputs(node));
  }

  compile(tree: GraphNode): CompiledPose {
    const { plan, compilation } = this;
    const running = new Set(plan.running);
    // Nodes that nothing depends on are built too, for their diagnostics, but never run.
    for (const node of walkWires([...running, ...tree.children])) this.compileNode(node, running.has(node));

    const [source] = plan.result ? this.poseInputsOf(plan.result).values() : [];
    if (plan.result && !source && !compilation.report.hasErrorIn(plan.result.place)) {
      const message = "Nothing is wired to Final Output, so this tree gives the bind pose. Wire a pose to it.";
      compilation.report.warn("unwired-input", plan.result.place, message);
    }
    return { behaviour: this.schedule.behaviour(), link: source?.link ?? compilation.bindPose(this.request) };
  }

  private allocateOutputs(node: GraphNode): Map<string, Slot> {
    const { layout } = this.compilation;
    const slots = new Map<string, Slot>();
    for (const [id, { type, delayed }] of Object.entries(node.ports.outputs)) {
      if (!isValueType(type)) continue;
      const empty = literalNumbers(emptyValue(type));
      slots.set(id, delayed ? layout.allocateLasting(node.path, id, empty) : layout.allocate(empty));
    }
    return slots;
  }

  private poseInputsOf(node: GraphNode) {
    const inputs = [...this.plan.edgesInto(node)].map(([input, { producer, request, isFirst }]) => {
      const source = this.links.get(producer)!;
      return [
        input,
        { link: makeLink(request, source, source), isFirst: isFirst && !this.borrowers.has(producer) },
      ] as const;
    });
    return new Map(inputs);
  }

  private compileNode(node: GraphNode, runs: boolean): void {
    const { compilation, plan } = this;
    const { request, merge } = plan.requestOf(node);
    const outputs = this.outputs.get(node)!;
    const poseInputs = this.poseInputsOf(node);
    const builder = new Builder(compilation, node, {
      request,
      treeRequest: this.request,
      outputs,
      poseInputs,
      sourcesOf: (input) =>
        (node.wires.get(input) ?? []).map(({ node: source, port, output }) => ({
          slot: this.outputs.get(source)!.get(port)!,
          type: output.type,
          delayed: output.delayed === true,
        })),
      motionOf: (input) => node.wires.get(input)?.map((wire) => this.motions.get(wire.node))[0],
      compileTree: () => compileTree(compilation, node, request),
    });
    const behaviour = this.build(node, builder);
    if (builder.motion) this.motions.set(node, builder.motion);
    if (behaviour.plan) compilation.blendSpaces.set(node.path, behaviour.plan);

    const link = hasPoseOutput(node) ? (builder.link ?? compilation.bindPose(request)) : undefined;
    if (link) {
      this.links.set(node, link);
      const timed = [...poseInputs.values()].find((input) => input.link.phase === link.phase);
      if (timed?.isFirst === false && link.follows !== ZERO) this.borrowers.add(node);
      compilation.buffers.hold(link.buffer, plan.consumerCount(node));
    }
    // The result's input stays held, for whoever asked for the tree.
    const read = node === plan.result ? [] : [...poseInputs.values()].map((input) => input.link.buffer);
    for (const buffer of [...builder.taken, ...read]) compilation.buffers.release(buffer);
    if (!runs) return;

    for (const measure of builder.beforeMeasure) this.schedule.add({ measure });
    for (const collect of builder.beforeCollect) this.schedule.add({ collect });
    this.schedule.add(behaviour, link);
    this.schedule.add({ advance: merge });
    compilation.probes.set(node.path, {
      node,
      tick: (link ?? this.request).tick,
      pose: link,
      poseInputs: new Map([...poseInputs].map(([input, edge]) => [input, edge.link])),
      inputs: builder.inputs,
      outputs,
      behaviour,
    });
  }

  private build(node: GraphNode, builder: Builder): Behaviour {
    try {
      return node.disabled ? bypass(builder, node.type.bypass) : node.type.build(builder);
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      this.compilation.report.error("node-failed", node.place, `${node.type.name} could not be built. ${reason}`);
      builder.link = undefined;
      return {};
    }
  }
}

function compileTree(compilation: Compilation, tree: GraphNode, request: Request): CompiledPose {
  return new TreeCompiler(compilation, tree, request).compile(tree);
}

/** Compiles a document's root. One that is missing or disabled gives the bind pose. */
export function compileRoot(compilation: Compilation, root: GraphNode | undefined): CompiledPose {
  const request = allocateRequest(compilation.layout);
  if (!root || root.disabled) return { behaviour: {}, link: compilation.bindPose(request) };
  return compileTree(compilation, root, request);
}
