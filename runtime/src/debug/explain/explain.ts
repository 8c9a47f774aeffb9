import { quote } from "../../format/diagnostics.ts";
import { refuseName } from "../../format/nearest-name.ts";
import type { Transition } from "../../graph/machine/transition.ts";
import * as verdicts from "../../graph/machine/verdicts.ts";
import { type ConditionReport, rounded } from "./explain-condition.ts";
import { type Decision, replayDecisions, mostTelling } from "./decisions.ts";
import type { Recording } from "../recording/recording.ts";
import { describeTransition, nameTransition, type TransitionName } from "../recording/transition-name.ts";
import { triggerHistory } from "./trigger-history.ts";

/** Why a transition may not start during another. Each but the last two is named after the setting that would allow it. */
export type InterruptionBar =
  | "canInterruptOtherTransitions"
  | "canBeInterruptedByOthers"
  | "canBeInterruptedBy"
  | "canBeInterruptedByTarget"
  | "maxBlendWeight"
  | "other-source"
  | "already-ready";

/**
 * What decided a transition's fate.
 * - `running`: it had started earlier, and was still fading.
 * - `trigger-expired`: all that failed were triggers which had been set, and ran out unused.
 * - `already-there`: its target was playing, and it lacks `canRestartState`.
 */
export type Outcome =
  | { readonly reason: "fired" | "running" | "disabled" | "machine-inactive" | "source-inactive" }
  | { readonly reason: "conditions" | "trigger-expired" | "already-there" }
  | { readonly reason: "exit-time"; readonly exitTime: number; readonly reached: number }
  | { readonly reason: "outranked"; readonly by: TransitionName }
  | { readonly reason: "cannot-interrupt"; readonly running: TransitionName; readonly bar: InterruptionBar };

/** Why a transition did or did not start in one update. */
export type Explanation = Outcome & {
  readonly transition: TransitionName;
  /** One or two sentences. They hold users' names: show them as text. */
  readonly sentence: string;
  /** Every condition, if the machine asked them. If it passed the transition over, those that only test parameters. */
  readonly conditions: readonly ConditionReport[];
};

type Told = Outcome & { readonly sentence: string };

const bars = new Map<verdicts.Verdict, InterruptionBar>([
  [verdicts.NO_INTERRUPTER, "canInterruptOtherTransitions"],
  [verdicts.UNINTERRUPTIBLE, "canBeInterruptedByOthers"],
  [verdicts.UNLISTED, "canBeInterruptedBy"],
  [verdicts.STALE, "already-ready"],
  [verdicts.TOO_LATE, "maxBlendWeight"],
  [verdicts.TARGET_BARRED, "canBeInterruptedByTarget"],
]);

const percent = (share: number) => `${Math.floor(share * 100 + 1e-6)}%`;

function barred(path: string, { running, weight }: Decision, bar: InterruptionBar): Told {
  const newest = running.at(-1)!;
  const why = {
    canInterruptOtherTransitions: "its own Can Interrupt Other Transitions is off",
    canBeInterruptedByOthers: "that has Can Be Interrupted By Others off",
    canBeInterruptedBy: "that does not list it in Can Be Interrupted By",
    canBeInterruptedByTarget: "that has Can Be Interrupted By Target off",
    maxBlendWeight: `that had a weight of ${rounded(weight, newest.settings.maxBlendWeight)}, and its Max Blend Weight is ${newest.settings.maxBlendWeight}`,
    "other-source": "that leaves another state",
    "already-ready": "it was ready before that began, so it waits for its end",
  }[bar];
  const name = nameTransition(path, newest);
  const sentence = `It could not interrupt ${describeTransition(name)}: ${why}.`;
  return { reason: "cannot-interrupt", running: name, bar, sentence };
}

function blocked(conditions: readonly ConditionReport[]): Told {
  const failed = conditions.filter(({ holds }) => !holds);
  const hasExpired = failed.every(({ trigger }) => trigger && !trigger.consumedBy);
  const sentence = `It was blocked: ${failed.map(({ text }) => text).join("; ")}.`;
  return { reason: hasExpired ? "trigger-expired" : "conditions", sentence };
}

function tell(
  path: string,
  it: Transition,
  decision: Decision | undefined,
  conditions: readonly ConditionReport[],
): Told {
  if (it.settings.disabled) return { reason: "disabled", sentence: "It is disabled." };
  if (!decision)
    return { reason: "machine-inactive", sentence: "Its state machine was not running, or was only just entered." };
  const { current, running, started } = decision;
  const { verdict, source = current, reached = 0, isStill } = decision.verdicts.get(it) ?? {};
  if (started === it) {
    const why = conditions.map(({ text }) => text).join("; ");
    return { reason: "fired", sentence: why === "" ? "It fired." : `It fired: ${why}.` };
  }
  if (running.includes(it) && verdict !== verdicts.READY)
    return { reason: "running", sentence: "It had fired earlier, and was still fading." };
  if (it.allowedFrom?.has(source.index) === false && verdict !== verdicts.TARGET_BARRED) {
    const sentence = `The machine was in ${quote(current.node.name)}, which is not in its Allow Transitions From.`;
    return { reason: "source-inactive", sentence };
  }
  switch (verdict) {
    case undefined: {
      if (running.at(-1)?.to === it.from) return barred(path, decision, "canBeInterruptedByTarget");
      if (decision.fadingOut.includes(it.from!)) return barred(path, decision, "other-source");
      const sentence = `Its source ${quote(it.from!.node.name)} was not active: the machine was in ${quote(current.node.name)}.`;
      return { reason: "source-inactive", sentence };
    }
    case verdicts.UNMET:
      return blocked(conditions);
    case verdicts.EARLY: {
      const exitTime = it.exitTime!;
      const goal =
        it.settings.exitTime === undefined ? "its source to end" : `its exit time, ${rounded(exitTime * 100)}%`;
      const name = quote(source.node.name);
      const sentence = isStill
        ? `It waited for the still pose ${name} to fade in.`
        : `It waited for ${goal}: ${name} had played ${percent(reached)}.`;
      return { reason: "exit-time", exitTime, reached, sentence };
    }
    case verdicts.WOULD_RESTART: {
      const sentence = `Its target ${quote(it.to.node.name)} was playing already, and Can Restart State is off.`;
      return { reason: "already-there", sentence };
    }
    case verdicts.READY: {
      const by = nameTransition(path, started!);
      const [theirs, ours] = [started!.settings.priority, it.settings.priority];
      const why =
        theirs > ours
          ? `has priority ${theirs} against ${ours}`
          : `has the same priority and ${started!.index < it.index ? "is listed earlier" : "goes first"}`;
      return { reason: "outranked", by, sentence: `It was ready, but ${describeTransition(by)} won, which ${why}.` };
    }
    default:
      return barred(path, decision, bars.get(verdict)!);
  }
}

/** What else stood in the way, so that fixing one obstacle does not merely show the next. */
function besides({ reason }: Outcome, conditions: readonly ConditionReport[]): string {
  const failed = conditions.filter(({ holds }) => !holds).map(({ text }) => text);
  const applies = failed.length > 0 && (reason === "source-inactive" || reason === "cannot-interrupt");
  return applies ? ` Besides, ${failed.join("; ")}.` : "";
}

function withHistory(recording: Recording, frame: number, report: ConditionReport): ConditionReport {
  const trigger = triggerHistory(recording, report.subject, frame);
  if (!trigger) return report;
  const { setFrame, lastFrame, secondsAgo, consumedBy } = trigger;
  const fate = consumedBy ? `was used up by ${describeTransition(consumedBy)} in` : "expired after";
  const when = `was set in frame ${setFrame}, ${rounded(secondsAgo)} s earlier`;
  return { ...report, trigger, text: `the trigger ${quote(report.subject)} ${when}, and ${fate} frame ${lastFrame}` };
}

/**
 * Says why each transition of a state machine did or did not start in a frame's update. It replays that update and
 * listens to the machine, so it costs about as much as `replay`. Transitions that did not compile are left out.
 *
 * @param machine The machine's path in `recording.graphAt(frame)`; "" for the root. An unknown one throws.
 * @returns The explanations, by each transition's place in the document's list.
 */
export function explainTransitions(recording: Recording, frame: number, machine = ""): Map<number, Explanation> {
  const { machines } = recording.graphAt(frame).program.registry;
  if (!machines.has(machine)) refuseName(`The graph of frame ${frame} has no state machine`, machine, machines.keys());
  const [transitions, decisions] = replayDecisions(recording, frame, machine);
  return new Map(
    transitions.map((it) => {
      const decision = mostTelling(decisions, it);
      const asked = decision?.verdicts.get(it)?.conditions ?? [];
      const conditions = (asked.length > 0 ? asked : (decision?.unasked.get(it) ?? [])).map((report) =>
        !report.holds && report.value === false && it.conditions[report.index]!.type === "trigger"
          ? withHistory(recording, frame, report)
          : report,
      );
      const told = tell(machine, it, decision, conditions);
      const sentence = told.sentence + besides(told, conditions);
      return [it.listed, { ...told, sentence, transition: nameTransition(machine, it), conditions }];
    }),
  );
}
