import { type TransitionSettings, transitionFields } from "@animgraph/runtime/authoring";
import { getKey } from "../json.ts";
import type { Model } from "../model.ts";
import { readValues } from "../nodes/field-values.ts";
import { definitionOf } from "../nodes/node-data.ts";
import { readParameter } from "../parameters.ts";
import type { Transition } from "./transitions.ts";

type Condition = NonNullable<TransitionSettings["conditions"][number]>;
type ConditionOf<Type extends Condition["type"]> = Extract<Condition, { readonly type: Type }>;

const figure = (value: number) => String(Number(value.toFixed(3)));
const seconds = (value: number) => `${figure(value)} s`;

function joined(words: readonly string[], last: "and" | "or"): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${last} ${words.at(-1)}`;
}

function parameterType(model: Model, name: string) {
  return readParameter(name, getKey(model.settings.parameters, name)).type;
}

function comparison(subject: string, test: ConditionOf<"vector2">["test"], value: number, other: number): string {
  const range = `${figure(Math.min(value, other))} and ${figure(Math.max(value, other))}`;
  if (test === "in-range") return `${subject} is between ${range}`;
  if (test === "not-in-range") return `${subject} is not between ${range}`;
  const signs = { ">": ">", ">=": "≥", "<": "<", "<=": "≤", "==": "=", "!=": "≠" };
  return `${subject} ${signs[test]} ${figure(value)}`;
}

/** What a test asks of a flag: to be on, to be off, or undefined where it is no plain yes or no. */
export function wantedFlag({ test, value = 0 }: Pick<ConditionOf<"parameter">, "test" | "value">): boolean | undefined {
  if (test === "is-true") return true;
  if ((test !== "==" && test !== "!=") || ![0, 1].includes(Number(value))) return undefined;
  return (test === "==") === Boolean(value);
}

function describeParameter(model: Model, condition: ConditionOf<"parameter">): string {
  const { parameter, test, value = 0, rangeValue, timeRequirement } = condition;
  const type = parameterType(model, parameter);
  const wanted = wantedFlag(condition);
  const held = timeRequirement > 0 ? ` for ${seconds(timeRequirement)}` : "";
  if (type === "string")
    return `${parameter} ${test === "==" ? "=" : "≠"} “${(test !== "is-true" && value) || ""}”${held}`;
  if (wanted !== undefined && type === "trigger") return `${parameter} is ${wanted ? "" : "not "}triggered${held}`;
  if (wanted !== undefined && type === "bool") return `${wanted ? "" : "not "}${parameter}${held}`;
  return test === "is-true" ? `${parameter} ≠ 0${held}` : comparison(parameter, test, Number(value), rangeValue) + held;
}

function describeTags({ tags, test }: ConditionOf<"tag">): string {
  if (tags.length === 0) return "its list of tags passes, which is empty";
  const verb = tags.length > 1 ? "are" : "is";
  return {
    "all-tags-active": `${joined(tags, "and")} ${verb} on`,
    "one-or-more-tags-inactive": `${joined(tags, "or")} is off`,
    "one-or-more-tags-active": `${joined(tags, "or")} is on`,
    "no-tag-active": `${joined(tags, "and")} ${verb} off`,
  }[test];
}

function describeMotion({ motion, test, numLoops, timeValue, event }: ConditionOf<"motion">): string {
  const sent = event === "" ? "any event" : `the event ${event}`;
  return {
    "has-ended": `${motion} has ended`,
    "has-reached-max-num-loops": `${motion} has looped ${numLoops === 1 ? "once" : `${numLoops} times`}`,
    "has-reached-specified-play-time": `${motion} has played ${seconds(timeValue)}`,
    "has-less-play-time-left": `${motion} has less than ${seconds(timeValue)} left`,
    "motion-event": motion === "" ? `${sent} is sent` : `${motion} sends ${sent}`,
    "is-motion-assigned": `${motion} has a clip`,
    "is-motion-not-assigned": `${motion} has no clip`,
  }[test];
}

function describeCondition(model: Model, condition: Condition): string {
  switch (condition.type) {
    case "parameter":
      return describeParameter(model, condition);
    case "vector2": {
      const { parameter, operation, test, value, rangeValue } = condition;
      const subjects = { length: `the length of ${parameter}`, "get-x": `${parameter}.x`, "get-y": `${parameter}.y` };
      return comparison(subjects[operation], test, value, rangeValue);
    }
    case "tag":
      return describeTags(condition);
    case "time":
      return condition.useRandomization
        ? `a random ${figure(condition.minRandomTime)} to ${seconds(condition.maxRandomTime)} has passed`
        : `${seconds(condition.countdownTime)} has passed`;
    case "play-time":
      return {
        "reached-play-time": `${condition.node} has played ${seconds(condition.playTime)}`,
        "reached-end": `${condition.node} has reached its end`,
        "less-than-seconds-left": `${condition.node} has less than ${seconds(condition.playTime)} left`,
      }[condition.mode];
    case "ragdoll":
      return `the ragdoll ${condition.test === "at-rest" ? "is at rest" : condition.test.replaceAll("-", " ")}`;
    case "motion":
      return describeMotion(condition);
    default:
      return {
        "exit-state-reached": `${condition.state} has reached its exit`,
        "started-transitioning-into-state": `${condition.state} starts to fade in`,
        "state-fully-blended-in": `${condition.state} has faded in`,
        "leaving-state": `${condition.state} starts to fade out`,
        "state-fully-blended-out": `${condition.state} has faded out`,
        "has-reached-specified-playtime": `${condition.state} has played ${seconds(condition.playTime)}`,
      }[condition.test];
  }
}

function whyNeverHolds(model: Model, condition: Condition | undefined): string | undefined {
  if (!condition) return "one of its conditions cannot be read";
  if ("parameter" in condition) {
    const { parameter } = condition;
    const type = parameterType(model, parameter);
    if (parameter === "") return "a condition has no parameter";
    if (!type) return `there is no parameter ${parameter}`;
    const suits = condition.type === "vector2" ? type === "vector2" : !/^(vector|rotation|color)/.test(type);
    return suits ? undefined : `${parameter} is a ${type}, which its condition cannot test`;
  }
  const watchesNothing =
    ("node" in condition && condition.node === "") ||
    ("state" in condition && condition.state === "") ||
    ("motion" in condition && condition.motion === "" && condition.test !== "motion-event");
  return watchesNothing ? "a condition names nothing to watch" : undefined;
}

function whyNever(model: Model, { from, to, isFromAnyState }: Transition, settings: TransitionSettings) {
  if (settings.disabled) return "it is disabled";
  if (!isFromAnyState && from === undefined) return `there is no state ${settings.from}`;
  if (to === undefined) return settings.to === "" ? "it has no target" : `there is no state ${settings.to}`;
  if (from === to && !settings.canRestartState) return "it leads to its own state, which it may not restart";
  return settings.conditions.map((each) => whyNeverHolds(model, each)).find((reason) => reason !== undefined);
}

/** When a transition fires, as in "when speed > 0.1 and grounded, after 80% of Run", or "never: " and the reason. */
export function describeTransition(model: Model, transition: Transition): string {
  const settings = readValues(transitionFields, transition.data);
  const never = whyNever(model, transition, settings);
  if (never) return `never: ${never}`;

  const source = transition.isFromAnyState ? "the current state" : settings.from;
  const tests = settings.conditions.flatMap((each) => (each ? describeCondition(model, each) : []));
  const { exitTime } = settings;
  const parts = tests.length > 0 ? [`when ${joined(tests, "and")}`] : [];
  if (exitTime === 1) parts.push(`at the end of ${source}`);
  else if (exitTime) parts.push(`after ${figure(exitTime * 100)}% of ${source}`);
  if (parts.length > 0) return parts.join(", ");

  const from = model.nodes.get(transition.from ?? "");
  const isAtOnce = exitTime === 0 || (from && definitionOf(from)?.junction !== undefined);
  return isAtOnce ? "at once" : `when ${source} has played to its end`;
}
