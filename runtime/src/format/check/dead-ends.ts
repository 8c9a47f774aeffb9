import type { CheckedNode, CheckedTransition, Parameter, ReviewedMachine } from "../checked.ts";
import type { ConditionSettings } from "../fields/condition-fields.ts";
import { compare } from "../compare.ts";
import { quote } from "../diagnostics.ts";
import type { Report } from "../report.ts";

type ParameterCondition = Extract<ConditionSettings, { type: "parameter" }>;

/** Past this many, comparing every pair would be slow, and nobody reads the warnings. */
const MOST_COMPARED = 64;

/** The value that is tried, and a condition's two bounds. */
const operands = /* @__PURE__ */ new Float64Array(3);

/** If any value passes all the tests, one at, beside or between their bounds does. */
function canAllHold(tests: readonly ParameterCondition[], { type }: Parameter): boolean {
  if (type === "string") return true;
  const passes = (tried: number) =>
    tests.every(({ test, value = 0, rangeValue }) => {
      operands[0] = tried;
      operands[1] = Number(value);
      operands[2] = rangeValue;
      return compare(test, operands, 0, 1);
    });
  if (type !== "float" && type !== "int") return passes(0) || passes(1);
  const passesNear = type === "float" ? passes : (at: number) => passes(Math.floor(at)) || passes(Math.ceil(at));
  const bounds = [0];
  for (const { value = 0, rangeValue } of tests) bounds.push(Number(value), rangeValue);
  return bounds
    .sort((a, b) => a - b)
    .some((bound, index) => [bound - 1, bound, bound + 1, (bound + (bounds[index + 1] ?? bound)) / 2].some(passesNear));
}

function contradiction(
  { settings }: CheckedTransition,
  parameters: ReadonlyMap<string, Parameter>,
): string | undefined {
  const tests = settings.conditions.slice(0, MOST_COMPARED).filter((each) => each?.type === "parameter");
  const name = [...new Set(tests.map((test) => test.parameter))].find(
    (each) =>
      parameters.has(each) &&
      !canAllHold(
        tests.filter((test) => test.parameter === each),
        parameters.get(each)!,
      ),
  );
  return name === undefined ? undefined : `No value of ${quote(name)} passes its conditions. Change or remove one.`;
}

/** A transition with its conditions as text, made once so that pairs compare quickly. */
interface Candidate {
  readonly transition: CheckedTransition;
  readonly conditions: ReadonlySet<string>;
  /** False if it is disabled, stays in its state, or has a condition that is faulty or random. */
  readonly canOutrank: boolean;
}

function candidateOf(transition: CheckedTransition): Candidate {
  const { conditions, disabled } = transition.settings;
  const isSure = conditions.every((each) => each !== undefined && !(each.type === "time" && each.useRandomization));
  return {
    transition,
    conditions: new Set(conditions.map((each) => JSON.stringify(each))),
    canOutrank: isSure && !disabled && transition.to !== transition.from,
  };
}

/** Whether the first is ready whenever the second is, and wins. */
function outranks({ transition: rival, conditions, canOutrank }: Candidate, own: Candidate): boolean {
  const { index, exitTime, settings: ours } = own.transition;
  const { priority } = rival.settings;
  const wins = priority > ours.priority || (priority === ours.priority && rival.index < index);
  const interrupts = ours.canInterruptOtherTransitions || ours.allowSelfInterruption;
  if (!canOutrank || !wins || interrupts || (rival.exitTime ?? 0) > (exitTime ?? 0)) return false;
  for (const condition of conditions) if (!own.conditions.has(condition)) return false;
  return true;
}

/** Why a transition can never start, with the fix; undefined if it can. `siblings` leave the same state. */
function whyNeverFires(
  candidate: Candidate,
  siblings: readonly Candidate[],
  parameters: ReadonlyMap<string, Parameter>,
): string | undefined {
  const { transition } = candidate;
  if (transition.from === transition.to && !transition.settings.canRestartState) {
    return "It leads back to its own state. Turn on Can Restart State, or lead it elsewhere.";
  }
  const rival = transition.from && siblings.slice(0, MOST_COMPARED).find((other) => outranks(other, candidate));
  if (rival) {
    return `The transition to ${quote(rival.transition.to.name)} is always ready first. Raise this one's priority, or give that one a condition.`;
  }
  return contradiction(transition, parameters);
}

/** Warns of transitions that can never start, and of states that none leads to. */
export function warnOfDeadEnds({ machine, entry, transitions, parameters }: ReviewedMachine, report: Report): void {
  const candidates = transitions.map(candidateOf);
  const leaving = new Map<CheckedNode | undefined, Candidate[]>();
  for (const candidate of candidates) {
    const siblings = leaving.get(candidate.transition.from) ?? [];
    siblings.push(candidate);
    leaving.set(candidate.transition.from, siblings);
  }
  for (const candidate of candidates) {
    const { from, settings, place } = candidate.transition;
    if (settings.disabled || report.hasErrorIn(place)) continue;
    const reason = whyNeverFires(candidate, leaving.get(from)!, parameters);
    if (reason) report.warn("never-fires", place, `This transition can never start. ${reason}`);
  }
  // A transition that was left out for a mistake may be the very one that leads there.
  if (report.hasErrorIn([...machine.place, "transitions"])) return;
  const reached = new Set<CheckedNode | undefined>([entry, undefined]);
  for (const state of reached) {
    for (const { transition } of leaving.get(state) ?? [])
      if (!transition.settings.disabled) reached.add(transition.to);
  }
  for (const { place } of machine.children.filter((state) => !reached.has(state))) {
    const message = `No transition leads here from ${quote(entry.name)}, so only code can enter this state. Add one.`;
    report.warn("unreachable-state", place, message);
  }
}
