import type { Instance } from "../../graph/instance/instance.ts";
import { median } from "../../rig/standing/moments.ts";
import { type Build, type Fault, UNITS } from "./build.ts";
import { simulatedJoints } from "./simulated-joints.ts";

/** A step is judged against so many on each side of it. */
export const NEIGHBOURS = 4;
/** A joint pops when it goes this many times as fast as it does around then, and `LEAST_EXCESS` faster still. */
const SUDDEN = 3;
/** In a second: degrees, and sizes of the character. At 60 frames a second, that is 8° or 2% in one frame. */
const LEAST_EXCESS = { degrees: 480, metres: 1.2 };

interface Step {
  readonly frame: number;
  readonly seconds: number;
  /** By joint, in units a second. */
  readonly speeds: Record<Fault["unit"], Float32Array>;
  /** Of each number in the parameters. */
  readonly inputSpeeds: readonly number[];
}

function numbersIn(instance: Instance): number[] {
  return [...instance.graph.parameters].flatMap(([name, { type }]) =>
    type === "bool" || type === "trigger" || type === "string" || type === "int"
      ? []
      : (instance.get(name) as number | number[]),
  );
}

/** A turn must also swing something as far as a move would, so a toe may flick where an arm may not. */
export function leastExcess(build: Build, unit: Fault["unit"], joint: number): number {
  const metres = LEAST_EXCESS.metres * build.size;
  if (unit === "metres") return metres;
  return Math.max(LEAST_EXCESS.degrees, ((180 / Math.PI) * metres) / build.reaches[joint]!);
}

/** By how much a speed is more than `SUDDEN` times the median of those around it. */
export function excessOf(speed: number, around: readonly number[]): number {
  return speed - SUDDEN * median(around);
}

/** Finds joints that jump: those that go far faster for a moment than just before and after. */
export class PopCheck {
  private readonly build: Build;
  private readonly steps: Step[] = [];
  private before: { readonly pose: Float32Array; readonly inputs: readonly number[] } | undefined = undefined;

  constructor(build: Build) {
    this.build = build;
  }

  /** Takes the next pose. A few poses later, it gives the joints that popped, the worst first. */
  take(instance: Instance, frame: number, seconds: number): Fault[] {
    const { before, build, steps } = this;
    const [pose, inputs] = [instance.localPose().slice(), numbersIn(instance)];
    this.before = { pose, inputs };
    if (!before) return [];
    const simulated = simulatedJoints(instance);
    const speedsIn = (unit: Fault["unit"]) =>
      new Float32Array(build.positions.length).map((_, joint) =>
        simulated.has(joint) ? 0 : build.change(unit, joint, before.pose, pose) / seconds,
      );
    steps.push({
      frame,
      seconds,
      speeds: { degrees: speedsIn("degrees"), metres: speedsIn("metres") },
      inputSpeeds: inputs.map((value, index) => Math.abs(value - before.inputs[index]!) / seconds),
    });
    if (steps.length > 2 * NEIGHBOURS + 1) steps.shift();
    return steps.length > 2 * NEIGHBOURS ? this.judge(steps[NEIGHBOURS]!) : [];
  }

  private judge({ frame, seconds, speeds, inputSpeeds }: Step): Fault[] {
    const inputAround = (index: number) => this.steps.map((step) => step.inputSpeeds[index]!);
    // A pose that follows a leap of its input, such as a click on a slider, does as it was told.
    if (inputSpeeds.some((speed, index) => excessOf(speed, inputAround(index)) > 0)) return [];
    const pops: { pop: Fault; excess: number }[] = [];
    for (const unit of UNITS) {
      for (const [joint, speed] of speeds[unit].entries()) {
        const least = leastExcess(this.build, unit, joint);
        if (speed <= least) continue;
        const around = this.steps.map((step) => step.speeds[unit][joint]!);
        const excess = excessOf(speed, around) / least;
        if (excess > 1) pops.push({ pop: { frame, joint, amount: speed * seconds, unit }, excess });
      }
    }
    return pops.sort((a, b) => b.excess - a.excess).map(({ pop }) => pop);
  }
}
