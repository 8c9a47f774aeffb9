import type { Instance } from "../../graph/instance/instance.ts";
import type { Recording } from "../recording/recording.ts";
import { Replayer } from "../recording/replayer.ts";
import type { Build, Fault } from "./build.ts";
import { excessOf, leastExcess, NEIGHBOURS } from "./pops.ts";

/** The frame rate that the test for a pop is made for. */
const RATE = 60;
/** So many frames on each side of a pop are played again. */
const AROUND = 2;

const partsOf = (recording: Recording, frame: number) => Math.max(1, Math.round(RATE * recording.stepOf(frame)));

function lastPoseOf(instance: Instance): Float32Array {
  const pose = instance.localPose().slice();
  instance.dispose();
  return pose;
}

/** The poses that a game at `RATE` would have shown between a frame and the one before. */
function posesWithin(recording: Recording, frame: number): Float32Array[] {
  const segment = recording.segmentOf(frame);
  const replayer = new Replayer(segment);
  replayer.runTo(segment.updates[frame - segment.firstFrame]!);
  const parts = partsOf(recording, frame);
  const poses = Array.from({ length: parts - 1 }, () => {
    replayer.instance.update(recording.stepOf(frame) / parts);
    return replayer.instance.localPose().slice();
  });
  replayer.instance.dispose();
  return poses;
}

/**
 * The first of one frame's pops that is more than a fast, continuous movement in a long frame. It fills in poses between
 * the recorded ones and keeps those, so a jump that only long frames cause still shows.
 */
export function firstRealPop(pops: readonly Fault[], recording: Recording, build: Build): Fault | undefined {
  if (pops.length === 0) return undefined;
  const { frame } = pops[0]!;
  const first = frame - AROUND;
  if (first <= recording.firstFrame || partsOf(recording, frame) === 1) return pops[0];
  const shown = Array.from({ length: 2 * AROUND + 2 }, (_, index) => lastPoseOf(recording.replay(first - 1 + index)));
  const steps = shown.slice(1).flatMap((last, index) => {
    const poses = [shown[index]!, ...posesWithin(recording, first + index), last];
    const seconds = recording.stepOf(first + index) / (poses.length - 1);
    return poses.slice(1).map((to, part) => ({ from: poses[part]!, to, seconds, isSuspect: index === AROUND }));
  });

  return pops.find(({ joint, unit, amount }) => {
    const change = (from: Float32Array, to: Float32Array) => build.change(unit, joint, from, to);
    // The way out to a bad key and back is continuous, but a pop.
    const path = shown.slice(1).reduce((sum, pose, index) => sum + change(shown[index]!, pose), 0);
    if (path - change(shown[0]!, shown.at(-1)!) > amount) return true;
    const speeds = steps.map(({ from, to, seconds }) => change(from, to) / seconds);
    const around = (at: number) => speeds.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1);
    const least = leastExcess(build, unit, joint);
    return steps.some(({ isSuspect }, at) => isSuspect && excessOf(speeds[at]!, around(at)) > least);
  });
}
