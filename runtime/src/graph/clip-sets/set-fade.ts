import { Inertializer } from "../blending/inertializer.ts";
import { VelocitySmoother } from "../blending/velocity-smoother.ts";
import type { Compilation, GraphNode } from "../compile/compilation.ts";
import { Builder, type CompiledPose } from "../compile/node-builder.ts";
import { completeSteps } from "../compile/schedule.ts";
import type { Behaviour, Cuts } from "../node/definition.ts";
import { type PoseLink, timingOf } from "../playback/pose-link.ts";
import { copyRootMotion, NO_ROOT_MOTION } from "../playback/root-motion.ts";
import type { Slot, State } from "../state/state.ts";

/** No node can have this path. */
const SET_FADE_PATH = ".";

/** Goes around a graph's root, and hides the cut from one clip set to another. */
export class SetFade implements CompiledPose {
  readonly behaviour: Behaviour;
  readonly link: PoseLink;
  readonly inertializer: Inertializer;
  private readonly smoother: VelocitySmoother;
  private readonly inner: readonly Cuts[];

  constructor(compilation: Compilation, root: GraphNode, { behaviour, link }: CompiledPose) {
    const node = new Builder(
      compilation,
      { ...root, path: SET_FADE_PATH },
      {
        request: link,
        treeRequest: link,
        outputs: new Map(),
        poseInputs: new Map(),
        sourcesOf: () => [],
        motionOf: () => undefined,
      },
    );
    const steps = completeSteps(behaviour);
    const out = node.poseOutput({ timing: timingOf(link), travel: node.slot(...NO_ROOT_MOTION), delta: link.delta });
    const inertializer = new Inertializer(node);
    const smoother = new VelocitySmoother(node, inertializer);
    const { poses, registry } = compilation;
    this.link = out;
    this.inertializer = inertializer;
    this.smoother = smoother;
    this.inner = [...registry.probes.keys()].flatMap((path) => registry.cutsOf(path) ?? []);
    this.behaviour = {
      measure: steps.measure,
      advance: steps.advance,
      collect(state) {
        steps.collect(state);
        inertializer.advance(state);
        copyRootMotion(state, out.travel, link.travel);
        smoother.apply(state, out.travel);
        smoother.remember(state, out.travel);
      },
      pose(state) {
        // The root runs even for a pose that is known, since tools read what its nodes leave behind.
        steps.pose(state);
        if (inertializer.recall(state, out.buffer)) return;
        poses.copy(out.buffer, link.buffer);
        inertializer.apply(state, out.buffer, undefined);
        inertializer.remember(state, out.buffer);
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
