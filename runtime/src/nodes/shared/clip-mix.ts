import type { ClipWeight, CurveMix, NodeBuilder } from "../../graph/node/definition.ts";
import type { Delta, PoseLink } from "../../graph/playback/pose-link.ts";
import type { PoseWork } from "../../graph/poses/pose-work.ts";
import type { Slot, State } from "../../graph/state/state.ts";
import {
  addStrideToSum,
  addToRootMotionSum,
  finishRootMotionSum,
  NO_ROOT_MOTION,
  startRootMotionSum,
} from "../../graph/playback/root-motion.ts";
import type { Address } from "../../pose/heap.ts";
import { MixClock, type MixedClip, type MixSync, type Picks, pickCount, type Voice } from "./mix-clock.ts";
import type { WideJoints } from "./wide-joints.ts";

/** Under "all currently active motions", a clip needs more weight than this to be heard. */
const FAINTEST_HEARD = 0.001;

export type MixEvents = "most-active-motion-only" | "all-currently-active-motions" | "none";

/** The core of a blend space: up to three picked clips, played in step and mixed by weight. */
export class ClipMix {
  /** For the node to fill in before `clock.measure`. At first the first clip plays alone. */
  readonly picks: Picks;
  readonly clock: MixClock;
  readonly hasRootMotion: boolean;
  readonly hasEvents: boolean;
  readonly delta: Delta | undefined;
  private readonly poses: PoseWork;
  private readonly scratch: readonly Address[];
  private readonly partRootMotion: Slot;
  private readonly eventWeight: Slot;

  constructor(node: NodeBuilder, clips: readonly MixedClip[], sync?: MixSync) {
    this.picks = { count: node.slot(1), clips: node.slot(0, 0, 0), weights: node.slot(1, 0, 0) };
    this.clock = new MixClock(node, clips, this.picks, sync);
    this.hasRootMotion = clips.some(({ player }) => player.travels);
    this.hasEvents = clips.some(({ player }) => player.hasEvents);
    this.delta = clips[0]?.player.delta;
    this.poses = node.poses;
    this.scratch = clips.slice(1, 3).map(() => node.scratchPose(this.delta));
    this.partRootMotion = node.slot(...NO_ROOT_MOTION);
    this.eventWeight = node.slot(0);
  }

  /** Makes the mix its node's pose output. */
  poseOutput(node: NodeBuilder): PoseLink {
    const travel = this.hasRootMotion ? node.slot(...NO_ROOT_MOTION) : undefined;
    return node.poseOutput({ timing: this.clock.timing, travel, delta: this.delta });
  }

  collectRootMotion(state: State, out: PoseLink): void {
    const { weights } = this.picks;
    const count = pickCount(state, this.picks);
    startRootMotionSum(state, out.travel);
    for (let pick = 0; pick < count; pick++) {
      const voice = this.picked(state, pick);
      const { player } = voice;
      if (player.stride) addStrideToSum(state, out.travel, player.stride, voice, weights + pick);
      else {
        player.travel(state, this.partRootMotion, voice);
        addToRootMotionSum(state, out.travel, this.partRootMotion, weights + pick);
      }
    }
    finishRootMotionSum(state, out.travel);
  }

  fireEvents(state: State, out: PoseLink, filter: MixEvents): void {
    if (filter === "none" || state[out.weight] === 0) return;
    const { weights } = this.picks;
    const count = pickCount(state, this.picks);
    const only = filter === "most-active-motion-only" ? this.strongest(state) : -1;
    for (let pick = 0; pick < count; pick++) {
      if (only >= 0 ? pick !== only : state[weights + pick]! <= FAINTEST_HEARD) continue;
      const voice = this.picked(state, pick);
      state[this.eventWeight] = state[out.weight] * state[weights + pick]!;
      voice.player.fireEvents(state, voice, out, this.eventWeight);
    }
  }

  /** `wide` has the joints whose rotations the kernels cannot be left to mix. */
  pose(state: State, out: Address, wide?: WideJoints): void {
    const { poses, scratch } = this;
    const { weights } = this.picks;
    const count = pickCount(state, this.picks);
    for (let pick = 0; pick < count; pick++) {
      const voice = this.picked(state, pick);
      voice.player.sample(state, pick === 0 ? out : scratch[pick - 1]!, voice.phase);
    }
    if (count > 1) wide?.settle(state, this.picks, out, scratch);
    if (count === 2) poses.blend(state, out, out, scratch[0]!, weights + 1);
    if (count === 3) poses.blendThree(state, out, out, scratch[0]!, scratch[1]!, weights);
  }

  addCurves(state: State, curves: CurveMix): void {
    for (let pick = 0; pick < pickCount(state, this.picks); pick++) {
      const { player, phase } = this.picked(state, pick);
      curves.add(state, player, phase, this.picks.weights + pick);
    }
  }

  clipWeights(state: State): ClipWeight[] {
    return Array.from({ length: pickCount(state, this.picks) }, (_, pick) => {
      const { player, listed, phase } = this.picked(state, pick);
      return { clip: player.id, listed, weight: state[this.picks.weights + pick]!, phase: state[phase] };
    });
  }

  /** Metres a second over the ground, averaged over a cycle. */
  travelSpeed(state: State): number {
    let [x, z] = [0, 0];
    for (let pick = 0; pick < pickCount(state, this.picks); pick++) {
      const voice = this.picked(state, pick);
      const share = state[this.picks.weights + pick]! * this.clock.cyclesPerSecond(state, voice);
      x += share * voice.player.measures.displacement[0];
      z += share * voice.player.measures.displacement[2];
    }
    return Math.hypot(x, z);
  }

  /** Of equals, the one listed first. */
  private strongest(state: State): number {
    const { clips, weights } = this.picks;
    const count = pickCount(state, this.picks);
    let best = 0;
    for (let pick = 1; pick < count; pick++) {
      const lead = state[weights + pick]! - state[weights + best]!;
      if (lead > 0 || (lead === 0 && state[clips + pick]! < state[clips + best]!)) best = pick;
    }
    return best;
  }

  private picked(state: State, pick: number): Voice {
    return this.clock.picked(state, pick);
  }
}
