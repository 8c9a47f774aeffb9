import type { ClipPlayer } from "../../graph/clips/clip-player.ts";
import type { Instance } from "../../graph/instance/instance.ts";
import { ONE } from "../../graph/state/state.ts";
import { playedClips } from "../poses/played-clips.ts";
import { poseAside } from "../poses/pose-aside.ts";
import { traceMix } from "../poses/trace-mix.ts";
import { type Build, positionIn } from "./build.ts";

const SAMPLES_PER_SECOND = 60;
const MOST_SAMPLES = 600;
/** In sizes of the character. No ankle stands higher, so a clip whose feet stay above this is in the air. */
const HIGHEST_ANKLE = 0.15;
/** So is a clip whose feet stay this much higher than in most others. */
const HOVER = 0.03;
/** The mix of clips is traced again when a weight has changed by about this much. */
const WEIGHT_STEP = 0.05;

/**
 * How high the joints of the feet are when they are planted: the lowest that they get in the clips that move them. The
 * bind pose cannot tell, since a file's nodes may rest in mid-stride or mid-jump.
 */
export class PlantedHeights {
  /** Each has its ankle first, then the joints below it. */
  readonly feet: readonly (readonly number[])[];
  private readonly build: Build;
  /** By joint. */
  private readonly lowest = new Map<ClipPlayer | undefined, readonly number[]>();
  /** How low a foot gets, in each clip that has moved the feet. */
  private readonly soles = new Map<string, number>();
  private known: { readonly mix: string; readonly heights: ReadonlyMap<number, number> } | undefined = undefined;

  constructor(build: Build, feet: readonly (readonly number[])[]) {
    this.build = build;
    this.feet = feet;
  }

  /** By joint, for the clips that an instance plays now. A fade may be to a clip in the air, so there the lowest counts. */
  of(instance: Instance, isFading: boolean): ReadonlyMap<number, number> {
    const weights = playedClips(instance).map(({ key, weight }) => [key, Math.round(weight / WEIGHT_STEP)]);
    const mix = JSON.stringify([isFading, weights]);
    if (this.known?.mix !== mix) this.known = { mix, heights: this.blended(instance, isFading) };
    return this.known.heights;
  }

  private blended(instance: Instance, takesLowest: boolean): Map<number, number> {
    const mix = traceMix(instance);
    const heights = new Map<number, number>();
    for (const joints of this.feet) {
      for (const { player, isAdded, weight } of mix(joints[0]!)) {
        if (isAdded || weight === 0) continue;
        const lowest = this.lowestIn(instance, player);
        const lift = this.liftOf(this.soleOf(lowest));
        for (const joint of joints) {
          const [height, before] = [lowest[joint]! - lift, heights.get(joint)];
          heights.set(joint, takesLowest ? Math.min(before ?? Infinity, height) : (before ?? 0) + weight * height);
        }
      }
    }
    return heights;
  }

  private soleOf(heights: readonly number[]): number {
    return Math.min(...this.feet.flat().map((joint) => heights[joint]!));
  }

  /** How far above the floor a clip keeps its feet. */
  private liftOf(sole: number): number {
    const usual = [...this.soles.values()].sort((a, b) => a - b)[(this.soles.size - 1) >> 1] ?? sole;
    if (sole > HIGHEST_ANKLE * this.build.size) return sole;
    return sole > usual + HOVER * this.build.size ? sole - usual : 0;
  }

  /** Without a player, it is the bind pose that is shown. */
  private lowestIn(instance: Instance, player: ClipPlayer | undefined): readonly number[] {
    const lowest =
      this.lowest.get(player) ?? (player ? this.measure(instance, player) : this.build.positions.map(([, y]) => y));
    this.lowest.set(player, lowest);
    if (player) this.soles.set(player.id, this.soleOf(lowest));
    return lowest;
  }

  private measure(instance: Instance, player: ClipPlayer): number[] {
    const { space, placement } = instance.graph.program;
    const steps = Math.min(Math.ceil(player.duration * SAMPLES_PER_SECOND), MOST_SAMPLES) || 1;
    const lowest = space.rig.joints.map(() => Infinity);
    const buffer = this.build.sparePose();
    return poseAside(instance, (state) => {
      for (let step = 0; step <= steps; step++) {
        // The state is a copy, so any slot may hold the phase.
        state[ONE] = step / steps;
        player.sample(state, buffer, ONE);
        space.matrices.compute(buffer, placement);
        for (const joint of this.feet.flat())
          lowest[joint] = Math.min(lowest[joint]!, positionIn(space.matrices.model, joint)[1]);
      }
      return lowest;
    });
  }
}
