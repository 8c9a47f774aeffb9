// Replays one update, and notes what the machines themselves decide in it.
import type { Instance } from "../graph/instance/instance.ts";
import type { MachineState } from "../graph/machine/machine-state.ts";
import type { Transition } from "../graph/machine/transition.ts";
import { CHOOSING, STARTED, type Verdict } from "../graph/machine/verdicts.ts";
import { type ConditionReport, describeCondition, shareOfCycle } from "./explain-condition.ts";
import type { Recording } from "./recording.ts";
import { type Listener, Replayer, witnessing } from "./replayer.ts";

/** A machine's choice of a transition. */
export interface Hearing {
  readonly current: MachineState;
  /** Oldest first. */
  readonly running: readonly Transition[];
  /** Of the newest running transition. */
  readonly weight: number;
  /** Only of the transitions that it looked at. `reached` is the part of its cycle that the source had played. */
  readonly verdicts: Map<Transition, { verdict: Verdict; reached: number; conditions: ConditionReport[] }>;
  /** What the tests of parameters would have answered, for the transitions that it passed over. */
  readonly unasked: ReadonlyMap<Transition, ConditionReport[]>;
  started: Transition | undefined;
}

/** Has each condition report as it is asked, and returns the function that undoes that. */
function tapConditions(instance: Instance, transitions: readonly Transition[], reports: ConditionReport[]): () => void {
  const undoes = transitions.flatMap(({ conditions, settings }) =>
    conditions.map((condition, index) => {
      const plain = condition.holds;
      const own = settings.conditions[index];
      // Each gets a stand-in, since unreadable conditions share one object.
      const list = conditions as (typeof condition)[];
      list[index] = {
        ...condition,
        holds(state) {
          const holds = plain(state);
          reports.push({ index, type: own?.type, holds, ...describeCondition(instance, own, condition, holds) });
          return holds;
        },
      };
      return () => (list[index] = condition);
    }),
  );
  return () => undoes.forEach((undo) => undo());
}

/** Asks the conditions that keep no time, and undoes what they write to the state. */
function askAside(instance: Instance, transitions: readonly Transition[], reports: ConditionReport[]) {
  const state = instance.live();
  const saved = state.slice();
  const answers = transitions.map((transition) => {
    for (const [index, it] of transition.settings.conditions.entries()) {
      if (it?.type === "tag" || it?.type === "vector2" || (it?.type === "parameter" && it.timeRequirement === 0))
        transition.conditions[index]!.holds(state);
    }
    return [transition, reports.splice(0)] as const;
  });
  state.set(saved);
  return new Map(answers);
}

/** Undefined if the machine did not look at its transitions in that frame. */
export function hear(recording: Recording, frame: number, path: string): Hearing | undefined {
  const segment = recording.segmentOf(frame);
  const { stack } = segment.graph.program.registry.machines.get(path)!;
  const replayer = new Replayer(segment);
  replayer.runTo(segment.updates[frame - segment.firstFrame]!);
  const state = replayer.instance.live();
  const reports: ConditionReport[] = [];
  const hearings: Hearing[] = [];
  const listener: Listener = (speaker, _, verdict, about) => {
    if (speaker !== path) return;
    const size = stack.size(state);
    if (verdict === CHOOSING) {
      const running = Array.from({ length: size }, (_, position) => stack.at(state, position));
      const weight = size > 0 ? state[stack.weights + size - 1]! : 0;
      const unasked = askAside(replayer.instance, stack.transitions, reports);
      hearings.push({
        current: stack.current(state),
        running,
        weight,
        unasked,
        verdicts: new Map(),
        started: undefined,
      });
      return;
    }
    const hearing = hearings.at(-1)!;
    if (verdict === STARTED) hearing.started = about;
    else {
      const reached = shareOfCycle(state, stack.shown(state, about!.from ?? hearing.current).link);
      hearing.verdicts.set(about!, { verdict, reached, conditions: reports.splice(0) });
    }
  };
  const untap = tapConditions(replayer.instance, stack.transitions, reports);
  try {
    witnessing(segment.graph, listener, () => replayer.step());
  } finally {
    untap();
    replayer.instance.dispose();
  }
  // A machine that is entered again in the same update chooses twice, and the later choice stands.
  return hearings.findLast(({ started }) => started) ?? hearings.at(-1);
}
