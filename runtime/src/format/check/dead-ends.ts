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
  const bounds = [0, ...tests.flatMap(({ value = 0, rangeValue }) => [Number(value), rangeValue])].sort(
    (a, b) => a - b,
  );
  const passes = (tried: number) =>
    tests.every(({ test, value = 0, rangeValue }) => {
      operands.set([tried, Number(value), rangeValue]);
      return compare(test, operands, 0, 1);
    });
  return bounds.some((bound, index) =>
    [bound - 1, bound, bound + 1, (bound + (bounds[index + 1] ?? bound)) / 2].some((near) =>
      type === "float" ? passes(near) : (type === "int" ? [Math.floor(near), Math.ceil(near)] : [0, 1]).some(passes),
    ),
  );
}

function contradiction(
  { settings }: CheckedTransition,
  parameters: ReadonlyMap<string, Parameter>,
): string | undefined {
  const tests = settings.conditions.slice(0, MOST_COMPARED).filter((each) => each?.type === "parameter");
  const name = tests
    .map((test) => test.parameter)
    .find(
      (each) =>
        parameters.has(each) &&
        !canAllHold(
          tests.filter((test) => test.parameter === each),
          parameters.get(each)!,
        ),
    );
  return name === undefined ? undefined : `No value of ${quote(name)} passes its conditions. Change or remove one.`;
}

/** Each transition's conditions as JSON, written once since every pair is compared. */
type ConditionTexts = ReadonlyMap<CheckedTransition, ReadonlySet<string | undefined>>;

/** Undefined for a faulty or random condition, which need not hold when its like does. */
function textOf(condition: ConditionSettings): string | undefined {
  return condition?.type === "time" && condition.useRandomization ? undefined : JSON.stringify(condition);
}

/** Whether `rival` is ready whenever `transition` is, and wins. */
function outranks(rival: CheckedTransition, transition: CheckedTransition, texts: ConditionTexts): boolean {
  const theirs = rival.settings;
  const ours = transition.settings;
  const wins = theirs.priority > ours.priority || (theirs.priority === ours.priority && rival.index < transition.index);
  const interrupts = ours.canInterruptOtherTransitions || ours.allowSelfInterruption;
  if (
    !wins ||
    interrupts ||
    theirs.disabled ||
    rival.to === rival.from ||
    (rival.exitTime ?? 0) > (transition.exitTime ?? 0)
  )
    return false;
  const own = texts.get(transition)!;
  for (const text of texts.get(rival)!) if (!text || !own.has(text)) return false;
  return true;
}

/** Why a transition can never start, with the fix; undefined if it can. `siblings` leave the same state. */
function whyNeverFires(
  transition: CheckedTransition,
  siblings: readonly CheckedTransition[],
  parameters: ReadonlyMap<string, Parameter>,
  texts: ConditionTexts,
): string | undefined {
  if (transition.from === transition.to && !transition.settings.canRestartState) {
    return "It leads back to its own state. Turn on Can Restart State, or lead it elsewhere.";
  }
  const rival = transition.from && siblings.slice(0, MOST_COMPARED).find((other) => outranks(other, transition, texts));
  if (rival) {
    return `The transition to ${quote(rival.to.name)} is always ready first. Raise this one's priority, or give that one a condition.`;
  }
  return contradiction(transition, parameters);
}

/** Warns of transitions that can never start, and of states that none leads to. */
export function warnOfDeadEnds({ machine, entry, transitions, parameters }: ReviewedMachine, report: Report): void {
  const leaving = new Map<CheckedNode | undefined, CheckedTransition[]>();
  const texts = new Map<CheckedTransition, Set<string | undefined>>();
  for (const transition of transitions) {
    texts.set(transition, new Set(transition.settings.conditions.map(textOf)));
    const siblings = leaving.get(transition.from) ?? [];
    siblings.push(transition);
    leaving.set(transition.from, siblings);
  }
  for (const transition of transitions.filter(
    ({ settings, place }) => !settings.disabled && !report.hasErrorIn(place),
  )) {
    const reason = whyNeverFires(transition, leaving.get(transition.from)!, parameters, texts);
    if (reason) report.warn("never-fires", transition.place, `This transition can never start. ${reason}`);
  }
  // A transition that was left out for a mistake may be the very one that leads there.
  if (report.hasErrorIn([...machine.place, "transitions"])) return;
  const reached = new Set<CheckedNode | undefined>([entry, undefined]);
  for (const state of reached) {
    for (const { to, settings } of leaving.get(state) ?? []) if (!settings.disabled) reached.add(to);
  }
  for (const { place } of machine.children.filter((state) => !reached.has(state))) {
    const message = `No transition leads here from ${quote(entry.name)}, so only code can enter this state. Add one.`;
    report.warn("unreachable-state", place, message);
  }
}
