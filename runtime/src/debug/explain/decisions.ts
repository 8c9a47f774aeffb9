// Replays one update, and notes what the machines themselves decide in it.
import type { Instance } from "../../graph/instance/instance.ts";
import type { MachineState } from "../../graph/machine/machine-state.ts";
import type { Transition } from "../../graph/machine/transition.ts";
import { CHOOSING, READY, STARTED, type Verdict } from "../../graph/machine/verdicts.ts";
import { EPSILON } from "../../graph/state/state.ts";
import { type ConditionReport, describeCondition, shareOfCycle } from "./explain-condition.ts";
import type { Recording } from "../recording/recording.ts";
import { type Listener, Replayer, withVerdicts } from "../recording/replayer.ts";

interface Judgement {
  readonly verdict: Verdict;
  /** The state that the transition would have left, and the part of its cycle that it had played. */
  readonly source: MachineState;
  readonly reached: number;
  readonly isStill: boolean;
  readonly conditions: ConditionReport[];
}

/** A machine's choice of a transition. */
export interface Decision {
  /** The state that it is in, or is fading into. */
  readonly current: MachineState;
  /** The states under that fade. */
  readonly fadingOut: readonly MachineState[];
  /** Oldest first. */
  readonly running: readonly Transition[];
  /** Of the newest running transition. */
  readonly weight: number;
  /** Only of the transitions that it looked at. */
  readonly verdicts: Map<Transition, Judgement>;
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
        holds(state, isFadingIn) {
          const holds = plain(state, isFadingIn);
          const finding = describeCondition(instance, own, condition, holds);
          reports.push({ index, type: own?.type, holds, valueText: String(finding.value), ...finding });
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
        transition.conditions[index]!.holds(state, false);
    }
    return [transition, reports.splice(0)] as const;
  });
  state.set(saved);
  return new Map(answers);
}

/** The machine's transitions, and a decision for each step of that frame in which it looked at them. */
export function replayDecisions(
  recording: Recording,
  frame: number,
  path: string,
): [readonly Transition[], Decision[]] {
  const segment = recording.segmentOf(frame);
  const replayer = new Replayer(segment);
  replayer.runTo(segment.updates[frame - segment.firstFrame]!);
  const state = replayer.instance.live();
  const { stack } = segment.graph.program.withSet(replayer.instance.clipSet).registry.machines.get(path)!;
  const reports: ConditionReport[] = [];
  const decisions: Decision[] = [];
  const listener: Listener = (speaker, verdict, about, source) => {
    if (speaker !== path) return;
    const size = stack.size(state);
    if (verdict === CHOOSING) {
      const running = Array.from({ length: size }, (_, position) => stack.at(state, position));
      const weight = size > 0 ? state[stack.weights + size - 1]! : 0;
      reports.length = 0;
      const unasked = askAside(replayer.instance, stack.transitions, reports);
      decisions.push({
        current: stack.layer(state, size),
        fadingOut: running.map((_, layer) => stack.layer(state, layer)),
        running,
        weight,
        unasked,
        verdicts: new Map(),
        started: undefined,
      });
      return;
    }
    const decision = decisions.at(-1)!;
    if (verdict === STARTED) decision.started = about;
    else {
      const { link } = stack.shown(state, source!);
      const [reached, isStill] = [shareOfCycle(state, link), state[link.duration] <= EPSILON];
      decision.verdicts.set(about!, { verdict, source: source!, reached, isStill, conditions: reports.splice(0) });
    }
  };
  const untap = tapConditions(replayer.instance, stack.transitions, reports);
  try {
    withVerdicts(segment.graph, listener, () => replayer.step());
  } finally {
    untap();
    replayer.instance.dispose();
  }
  return [stack.transitions, decisions];
}

/** The step that says most about a transition: where it started, or else lost, or else was last looked at. */
export function mostTelling(decisions: readonly Decision[], transition: Transition): Decision | undefined {
  const judged = decisions.filter(({ verdicts }) => verdicts.has(transition));
  return (
    judged.findLast(({ started }) => started === transition) ??
    judged.find(({ verdicts }) => verdicts.get(transition)!.verdict === READY) ??
    judged.at(-1) ??
    decisions.at(-1)
  );
}
