import type { Behaviour } from "./definition.ts";
import type { Request } from "./pose-link.ts";
import { ONE, type Slot, type Step, TICK } from "./state.ts";

interface GatedStep {
  readonly run: Step;
  /** It runs when this slot holds the present update's number, and the next one is above 0. */
  readonly tick: Slot;
  readonly weight: Slot;
}

function inTurn(steps: readonly GatedStep[]): Step {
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

  behaviour(): Behaviour {
    const { measure, advance, collect, pose } = this.passes;
    return {
      measure: inTurn(measure),
      advance: inTurn(advance.toReversed()),
      collect: inTurn(collect),
      pose: inTurn(pose),
    };
  }
}
