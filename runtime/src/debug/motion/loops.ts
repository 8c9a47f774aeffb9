import type { ClipPlayer } from "../../graph/clips/clip-player.ts";
import type { Instance } from "../../graph/instance/instance.ts";
import { ONE, type Slot, ZERO } from "../../graph/state/state.ts";
import { LOCAL_POSE_STRIDE } from "../../rig/pose-space.ts";
import { playedClips } from "../poses/played-clips.ts";
import { poseAside } from "../poses/pose-aside.ts";
import { traceMix } from "../poses/trace-mix.ts";
import { type Build, type Fault, UNITS } from "./build.ts";

/** A smaller gap does not show: in degrees, and in sizes of the character. */
const LEAST_GAP = { degrees: 2, metres: 0.01 };

type Gap = Omit<Fault, "frame">;

export interface LoopFault extends Fault {
  readonly clip: string;
  readonly node: string;
}

/** Finds clips that start over with ends that do not meet. Each is measured once, when it first does so. */
export class LoopCheck {
  private readonly build: Build;
  private readonly gaps = new Map<string, Gap | undefined>();
  /** Of the clips that played in the frame before, by their keys. */
  private phases = new Map<string, number>();

  constructor(build: Build) {
    this.build = build;
  }

  take(instance: Instance, frame: number): LoopFault[] {
    const before = this.phases;
    const played = playedClips(instance).filter(({ loops }) => loops);
    this.phases = new Map(played.map(({ key, phase }) => [key, phase]));
    return played.flatMap(({ key, phase, clip, node }) => {
      const startsOver = Math.abs(phase - (before.get(key) ?? phase)) > 0.5;
      const gap = startsOver ? this.gapOf(instance, key, clip) : undefined;
      return gap ? [{ ...gap, frame, clip, node }] : [];
    });
  }

  /** After a break in time, a phase that has leapt is no new lap. */
  forgetPhases(): void {
    this.phases.clear();
  }

  private gapOf(instance: Instance, key: string, clip: string): Gap | undefined {
    if (this.gaps.has(key)) return this.gaps.get(key);
    const mix = traceMix(instance);
    const joints = [...instance.graph.rig.joints.keys()];
    const partsAt = (joint: number) => mix(joint).filter(({ player, weight }) => player?.id === clip && weight !== 0);
    // A gap in a joint that a mask leaves out is never seen.
    const shown = joints.filter((joint) => partsAt(joint).length > 0);
    const player = shown.length > 0 ? partsAt(shown[0]!)[0]?.player : undefined;
    if (player) this.gaps.set(key, this.measure(instance, player, shown));
    return this.gaps.get(key);
  }

  private measure(instance: Instance, player: ClipPlayer, joints: readonly number[]): Gap | undefined {
    const { space } = instance.graph.program;
    const poseAt = (phase: Slot) =>
      poseAside(instance, (state) => {
        const buffer = this.build.sparePose();
        const pose = new Float32Array(LOCAL_POSE_STRIDE * space.rig.joints.length);
        player.sample(state, buffer, phase);
        space.readJoints(buffer, pose);
        return pose;
      });
    const [first, last] = [poseAt(ZERO), poseAt(ONE)];
    let [widest, most]: [Gap | undefined, number] = [undefined, 1];
    for (const unit of UNITS) {
      const least = LEAST_GAP[unit] * (unit === "metres" ? this.build.size : 1);
      for (const joint of joints) {
        const amount = this.build.change(unit, joint, first, last);
        if (amount / least > most) [widest, most] = [{ joint, amount, unit }, amount / least];
      }
    }
    return widest;
  }
}
