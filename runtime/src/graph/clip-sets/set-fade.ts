import { Inertializer } from "../blending/inertializer.ts";
import { VelocitySmoother } from "../blending/velocity-smoother.ts";
import type { Compilation, GraphNode } from "../compile/compilation.ts";
import { Builder } from "../compile/node-builder.ts";
import type { Behaviour, Cuts } from "../node/definition.ts";
import { makeLink, type PoseLink } from "../playback/pose-link.ts";
import { copyRootMotion, NO_ROOT_MOTION } from "../playback/root-motion.ts";
import type { Slot, State } from "../state/state.ts";

/** No node can have this path. */
const SET_FADE_PATH = ".";

/**
 * The node of a root blend tree whose pose goes through nothing but controllers and springs. The fade goes there, so
 * that they never see the cut: a locked foot stays put, and a tail is not flung. Undefined for a state machine.
 */
export function lastBeforeControllers(root: GraphNode): GraphNode | undefined {
  const before = (node: GraphNode | undefined) => node?.wires.get("pose")?.[0]?.node;
  let node = before(root.children.find(({ type }) => type.isResult));
  while (before(node) && ["Controllers", "Physics"].includes(node!.type.tab)) node = before(node);
  return node;
}

/** Hides the cut from one clip set to another, in a pose and its root motion. */
export class SetFade {
  readonly steps: Behaviour;
  readonly link: PoseLink;
  readonly inertializer: Inertializer;
  private readonly smoother: VelocitySmoother;
  private readonly inner: readonly Cuts[];

  constructor(compilation: Compilation, after: GraphNode, input: PoseLink) {
    const { poses, registry } = compilation;
    const node = new Builder(
      compilation,
      { ...after, path: SET_FADE_PATH },
      {
        request: input,
        treeRequest: input,
        outputs: new Map(),
        poseInputs: new Map(),
        sourcesOf: () => [],
        motionOf: () => undefined,
      },
    );
    const [travel, buffer] = [node.slot(...NO_ROOT_MOTION), poses.privatePose()];
    const inertializer = new Inertializer(node);
    const smoother = new VelocitySmoother(node, inertializer);
    this.link = makeLink(input, input, { ...input, travel, buffer });
    this.inertializer = inertializer;
    this.smoother = smoother;
    this.inner = [...registry.probes.keys()].flatMap((path) => registry.cutsOf(path) ?? []);
    this.steps = {
      collect(state) {
        inertializer.advance(state);
        copyRootMotion(state, travel, input.travel);
        smoother.apply(state, travel);
        smoother.remember(state, travel);
      },
      pose(state) {
        if (inertializer.recall(state, buffer)) return;
        poses.copy(buffer, input.buffer);
        inertializer.apply(state, buffer, undefined);
        inertializer.remember(state, buffer);
      },
    };
  }

  /** The update that follows counts toward the fade, so that a change in every update still gets somewhere. */
  start(state: State, duration: Slot): void {
    this.inertializer.start(state, duration, false);
    this.smoother.start(state, true);
    // They would take the cut for a velocity, and carry it on. This fade hides what is left of their own cuts.
    for (let index = 0; index < this.inner.length; index++) this.inner[index]!.forget(state);
  }
}
