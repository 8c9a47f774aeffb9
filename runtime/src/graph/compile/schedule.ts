import type { Behaviour, Steps } from "../node/definition.ts";
import type { Request } from "../playback/pose-link.ts";
import { ONE, type Slot, type Step, TICK } from "../state/state.ts";

interface GatedStep {
  readonly run: Step;
  /** It runs when this slot holds the present update's number, and the next one is above 0. */
  readonly tick: Slot;
  readonly weight: Slot;
}

const idle: Step = () => {};

export function completeSteps({ measure = idle, advance = idle, collect = idle, pose = idle }: Behaviour): Steps {
  return { measure, advance, collect, pose };
}

export function inTurn(steps: readonly Step[]): Step {
  if (steps.length <= 1) return steps[0] ?? idle;
  return (state) => {
    for (let index = 0; index < steps.length; index++) steps[index]!(state);
  };
}

function whenDue(steps: readonly GatedStep[], own: Request): Step {
  // What a schedule does for its own request needs no gate: it is run only when that request is made.
  if (steps.every(({ tick }) => tick === TICK || tick === own.tick)) return inTurn(steps.map(({ run }) => run));
  return (state) => {
    const now = state[TICK];
    for (let index = 0; index < steps.length; index++) {
      const step = steps[index]!;
      if (state[step.tick] === now && state[step.weight] > 0) step.run(state);
    }
  };
}

/** A blend tree's work as flat lists, one per pass, so that a long chain of nodes needs no deep stack. */
export class Schedule {
  private readonly passes = {
    measure: [] as GatedStep[],
    advance: [] as GatedStep[],
    collect: [] as GatedStep[],
    pose: [] as GatedStep[],
  };

  /** Add producers before their consumers. With a request, all but `measure` wait for the pose to be asked for. */
  add({ measure, advance, collect, pose }: Behaviour, request?: Request): void {
    const tick = request?.tick ?? TICK;
    if (measure) this.passes.measure.push({ run: measure, tick: TICK, weight: ONE });
    if (advance) this.passes.advance.push({ run: advance, tick, weight: ONE });
    if (collect) this.passes.collect.push({ run: collect, tick, weight: ONE });
    if (pose) this.passes.pose.push({ run: pose, tick, weight: request?.weight ?? ONE });
  }

  posesSoFar(own: Request): Step {
    return whenDue([...this.passes.pose], own);
  }

  behaviour(own: Request): Behaviour {
    const { measure, advance, collect, pose } = this.passes;
    return {
      measure: whenDue(measure, own),
      advance: whenDue(advance.toReversed(), own),
      collect: whenDue(collect, own),
      pose: whenDue(pose, own),
    };
  }
}
