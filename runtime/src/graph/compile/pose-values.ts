import { walkWires } from "../../format/check/walk-wires.ts";
import type { Behaviour } from "../node/definition.ts";
import { isAsked, type Request } from "../playback/pose-link.ts";
import { RANDOM, type Step } from "../state/state.ts";
import type { Compilation, GraphNode } from "./compilation.ts";
import type { Builder } from "./node-builder.ts";
import { Schedule } from "./schedule.ts";

/** Works a value out again without using up random numbers, which belong to logic. */
function again(measure: Step): Step {
  return (state) => {
    const seed = state[RANDOM];
    measure(state);
    state[RANDOM] = seed;
  };
}

/**
 * Follows the values that one blend tree makes during pose work, as Get Transform does. A node with no memory works on
 * them again in that pass, so later pose work has this update's value. Logic finds the value that the update before
 * left, and so the pose work behind it is done in every update, asked for or not.
 */
export class PoseValues {
  /** The nodes whose outputs change during pose work. */
  readonly sources = new Set<GraphNode>();
  private readonly readByLogic: GraphNode[] = [];
  private readonly work: { node: GraphNode; pose: Step; link: Request | undefined }[] = [];

  /** Takes each running node, producers first. Returns the steps to run before its own `pose` step. */
  add(node: GraphNode, { measure, advance, collect, pose }: Behaviour, builder: Builder, link?: Request): Step[] {
    const outputs = Object.values(node.ports.outputs);
    const isPure = builder.isPure && !(link || advance || collect || pose) && outputs.length > 0;
    const relays = isPure && outputs.every(({ type }) => type !== "trigger");
    const steps: Step[] = [];
    for (const [input, wires] of node.wires) {
      for (const wire of wires.filter((each) => this.sources.has(each.node))) {
        const convert = builder.conversions.get(input);
        if (!relays && !node.ports.inputs[input]?.inPose) this.readByLogic.push(wire.node);
        else if (convert) steps.push(convert);
        if (relays) this.sources.add(node);
      }
    }
    if (measure && this.sources.has(node)) steps.push(again(measure));
    if (pose && !link) this.sources.add(node);
    for (const step of pose ? [...steps, pose] : steps) this.work.push({ node, pose: step, link });
    return steps;
  }

  /** Has the pose work that logic depends on done at the end of each update in which the tree runs. */
  force({ layout, registry, space }: Compilation, tree: Request): void {
    const needed = new Set(walkWires(this.readByLogic));
    if (needed.size === 0) return;
    const schedule = new Schedule();
    for (const { node, pose, link } of this.work) if (needed.has(node)) schedule.add({ pose }, link);
    const { pose } = schedule.behaviour(tree);
    // A restart around the tree may rewind it after it has run, and then it has nothing to pose.
    layout.rewindable.push({ slot: tree.tick, size: 1 });
    registry.afterUpdate.push((state) => {
      if (!isAsked(state, tree)) return;
      space.heldPose = -1;
      pose?.(state);
    });
  }
}
