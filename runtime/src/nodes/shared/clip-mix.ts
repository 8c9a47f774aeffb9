import type { ClipPlayer } from "../../graph/clip-player.ts";
import type { ClipWeight, NodeBuilder } from "../../graph/definition.ts";
import type { PoseLink, Timing } from "../../graph/pose-link.ts";
import type { PoseWork } from "../../graph/pose-work.ts";
import { ONE, type Slot, type State } from "../../graph/state.ts";
import { mixTravel, NO_TRAVEL } from "../../graph/travel.ts";
import type { Address } from "../../pose/heap.ts";

/** A clip no longer than one frame is a still pose, and has no say in the tempo. The margin allows for float32. */
const LONGEST_STILL = 1 / 60 + 1e-6;

export interface MixedClip {
  readonly player: ClipPlayer;
  readonly speed: number;
}

/** The core of a blend space: one or two picked clips, played at one phase and mixed by weight. */
export class ClipMix {
  /** How many clips are picked; then their indices, and their weights, which sum to 1. */
  readonly count: Slot;
  readonly picks: Slot;
  readonly weights: Slot;
  readonly timing: Timing;
  readonly travels: boolean;
  private readonly clips: readonly MixedClip[];
  private readonly poses: PoseWork;
  private readonly scratch: Address;
  private readonly otherTravel: Slot;
  private readonly eventWeight: Slot;

  constructor(node: NodeBuilder, clips: readonly MixedClip[]) {
    this.count = node.slot(1);
    this.picks = node.slot(0, 0);
    this.weights = node.slot(1, 0);
    this.timing = {
      duration: node.slot(0),
      speed: node.slot(0),
      phase: node.state("phase", 0),
      loops: ONE,
      follows: ONE,
    };
    this.travels = clips.some(({ player }) => player.travels);
    this.clips = clips;
    this.poses = node.poses;
    this.scratch = node.scratchPose();
    this.otherTravel = node.slot(...NO_TRAVEL);
    this.eventWeight = node.slot(0);
  }

  /** Blends lengths and speeds separately, over the clips that move. */
  measure(state: State): void {
    let moving = 0;
    let duration = 0;
    let speed = 0;
    for (let pick = 0; pick < state[this.count]; pick++) {
      const clip = this.picked(state, pick);
      if (clip.player.duration <= LONGEST_STILL) continue;
      const weight = state[this.weights + pick]!;
      moving += weight;
      duration += weight * clip.player.duration;
      speed += weight * clip.speed;
    }
    state[this.timing.duration] = moving > 0 ? duration / moving : 0;
    state[this.timing.speed] = moving > 0 ? speed / moving : 1;
  }

  collectTravel(state: State, out: PoseLink): void {
    this.picked(state, 0).player.travel(state, out.travel, out);
    if (state[this.count] === 1) return;
    this.picked(state, 1).player.travel(state, this.otherTravel, out);
    mixTravel(state, out.travel, out.travel, this.otherTravel, this.weights + 1);
  }

  /** Only the stronger clip fires; of two equals, the one listed first. */
  fireEvents(state: State, out: PoseLink): void {
    const second = state[this.weights + 1]!;
    const strongest = second > 0.5 || (second === 0.5 && state[this.picks + 1]! < state[this.picks]) ? 1 : 0;
    state[this.eventWeight] = state[out.weight] * state[this.weights + strongest]!;
    this.picked(state, strongest).player.fireEvents(state, out, this.eventWeight);
  }

  pose(state: State, out: PoseLink): void {
    this.picked(state, 0).player.sample(state, out.buffer, out.phase);
    if (state[this.count] === 1) return;
    this.picked(state, 1).player.sample(state, this.scratch, out.phase);
    this.poses.blend(state, out.buffer, out.buffer, this.scratch, this.weights + 1);
  }

  clipWeights(state: State): ClipWeight[] {
    return Array.from({ length: state[this.count] }, (_, pick) => ({
      clip: this.picked(state, pick).player.id,
      weight: state[this.weights + pick]!,
    }));
  }

  private picked(state: State, pick: number): MixedClip {
    return this.clips[state[this.picks + pick]! | 0]!;
  }
}
