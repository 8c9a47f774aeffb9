import { walkWires } from "../../format/check/walk-wires.ts";
import type { Compilation, GraphNode } from "./compilation.ts";
import { allocateOutputs, compileNode } from "./compile-node.ts";
import { isLayer } from "./layer-input.ts";
import type { MotionHandle } from "../node/definition.ts";
import type { CompiledPose, Surroundings } from "./node-builder.ts";
import { makeLink, type PoseLink, type Request } from "../playback/pose-link.ts";
import { Schedule } from "./schedule.ts";
import { ZERO } from "../state/state.ts";
import { TreePlan } from "./tree-plan.ts";

/** Compiles the nodes of a blend tree into flat lists of steps. */
export function compileTree(compilation: Compilation, tree: GraphNode, treeRequest: Request): CompiledPose {
  const { layout, buffers, report } = compilation;
  const plan = new TreePlan(layout, tree, treeRequest);
  const schedule = new Schedule();
  const { rareFeatures } = compilation.sources;
  const poseValues = rareFeatures && new rareFeatures.PoseValues();
  const built = new Map<GraphNode, { link: PoseLink | undefined; motion: MotionHandle | undefined }>();
  // Outputs come first, because a clock's trigger may feed a node that compiles before the clock.
  const outputs = new Map(tree.children.map((node) => [node, allocateOutputs(layout, node)]));

  /** Nodes that only pass on the clock of a pose whose time another consumer sets. */
  const borrowers = new Set<GraphNode>();

  const poseInputsOf = (node: GraphNode) => {
    const inputs = [...plan.edgesInto(node)].map(([input, { producer, request, isFirst }]) => {
      const source = built.get(producer)!.link!;
      // A machine's synced transitions must not move a clock that other nodes play by.
      const keepsTime = isLayer(node) && (plan.consumerCount(producer) > 1 || borrowers.has(producer));
      return [
        input,
        {
          link: makeLink(request, keepsTime ? { ...source, follows: ZERO } : source, source),
          isFirst: isFirst && !borrowers.has(producer),
        },
      ] as const;
    });
    return new Map(inputs);
  };

  const running = new Set(plan.running);
  // Nodes that nothing depends on are built too, for their diagnostics, but never run.
  for (const node of walkWires([...running, ...tree.children])) {
    const { request, merge } = plan.requestOf(node);
    const around: Surroundings = {
      request,
      treeRequest,
      poseValues,
      posesBefore: () => schedule.posesSoFar(treeRequest),
      outputs: outputs.get(node)!,
      poseInputs: poseInputsOf(node),
      sourcesOf: (input) =>
        (node.wires.get(input) ?? []).map(({ node: source, port, output }) => ({
          slot: outputs.get(source)!.get(port)!,
          type: output.type,
          delayed: output.delayed === true,
        })),
      motionOf: (input) => node.wires.get(input)?.map((wire) => built.get(wire.node)?.motion)[0],
    };
    const own = compileNode(
      compilation,
      node,
      around,
      plan.consumerCount(node),
      running.has(node) ? schedule : undefined,
    );
    built.set(node, {
      ...own,
      link: own.link && (compilation.sources.afterNode?.(compilation, node, own.link, schedule) ?? own.link),
    });
    schedule.add({ advance: merge });
    const out = built.get(node)?.link;
    const timed = [...around.poseInputs.values()].find(({ link }) => link.phase === out?.phase);
    if (timed?.isFirst === false && out?.follows !== ZERO) borrowers.add(node);
    // The result's input stays held, for whoever asked for the tree.
    if (node !== plan.result) for (const { link } of around.poseInputs.values()) buffers.release(link.buffer);
  }

  poseValues?.force(compilation, treeRequest);
  const [source] = plan.result ? poseInputsOf(plan.result).values() : [];
  if (plan.result && !source && !report.hasErrorIn(plan.result.place)) {
    const message = "Nothing is wired to Final Output, so this tree gives the bind pose. Wire a pose to it.";
    report.warn("unwired-input", plan.result.place, message);
  }
  return { behaviour: schedule.behaviour(treeRequest), link: source?.link ?? compilation.bindPose(treeRequest) };
}
