import type { Comparison, ConditionSettings } from "../../format/fields/condition-fields.ts";
import { quote } from "../../format/diagnostics.ts";
import type { Literal } from "../../format/ports.ts";
import { countsDown } from "../../graph/playback/clock.ts";
import type { Instance } from "../../graph/instance/instance.ts";
import type { PoseLink } from "../../graph/playback/pose-link.ts";
import type { State } from "../../graph/state/state.ts";
import type { TransitionName } from "../recording/transition-name.ts";
import type { Condition } from "../../graph/machine/transition.ts";

/** What became of a trigger that game code had set earlier. */
export interface TriggerHistory {
  /** The first frame that saw it, and the last. */
  readonly setFrame: number;
  readonly lastFrame: number;
  /** The seconds from `setFrame` to the frame that is explained. */
  readonly secondsAgo: number;
  /** The transition that used it up. Undefined if it expired. */
  readonly consumedBy: TransitionName | undefined;
}

/** One condition, as the machine found it. */
export interface ConditionReport {
  /** Its place in the transition's list. */
  readonly index: number;
  /** Undefined for one that could not be read. */
  readonly type: NonNullable<ConditionSettings>["type"] | undefined;
  readonly holds: boolean;
  /** The parameter, node or event that it tests; tags are joined by commas. Empty for a `time` condition. */
  readonly subject: string;
  /** What it found: the parameter's value, a length, seconds, loops, the active tags, or whether something happened. */
  readonly value: Literal;
  /** That value in words. A number has as many digits as it takes to tell it from the limit that it misses. */
  readonly valueText: string;
  /** A clause, as in `"speed" is 0.4, and must be > 1`. It holds users' names: show it as text. */
  readonly text: string;
  /** For a trigger that is not set, but was earlier in the recording. */
  readonly trigger?: TriggerHistory;
}

type Finding = Pick<ConditionReport, "subject" | "value" | "text"> & { readonly valueText?: string };

/** Four digits, or more where that would put the value on a limit or past it. */
export function rounded(value: number, ...limits: readonly unknown[]): string {
  for (let digits = 4; digits < 17; digits++) {
    const short = Number(value.toPrecision(digits));
    const keepsSide = (limit: unknown) =>
      typeof limit !== "number" || Math.sign(short - limit) === Math.sign(value - limit);
    if (limits.every(keepsSide)) return String(short);
  }
  return String(value);
}

function wanted(test: Comparison | "is-true", value: Literal, other: number): string {
  if (test === "is-true") return "true";
  if (test === "in-range" || test === "not-in-range")
    return `${test === "in-range" ? "within" : "outside"} ${quote(value)} to ${other}`;
  return test === "==" ? quote(value) : `${test === "!=" ? "other than" : test} ${quote(value)}`;
}

const tagNeeds = {
  "all-tags-active": "all must be on",
  "one-or-more-tags-inactive": "one must be off",
  "one-or-more-tags-active": "one must be on",
  "no-tag-active": "none may be on",
};

const stateDeeds = {
  "exit-state-reached": "reached its Exit Node",
  "started-transitioning-into-state": "begun to fade in",
  "state-fully-blended-in": "fully faded in",
  "leaving-state": "begun to fade out",
  "state-fully-blended-out": "fully faded out",
};

export function shareOfCycle(state: State, pose: PoseLink): number {
  return countsDown(state, pose) ? 1 - state[pose.phase] : state[pose.phase];
}

/** Reads a condition's values just after it was asked. Whether it holds is the machine's own answer. */
export function describeCondition(
  instance: Instance,
  settings: ConditionSettings,
  condition: Condition,
  holds: boolean,
): Finding {
  const state = instance.live();
  const [first = 0, second] = (condition.slots ?? []).map((slot) => (slot === undefined ? undefined : state[slot]));
  const must = (need: string) => (holds ? "" : `, and must ${need}`);
  const found = (value: number, ...limits: unknown[]) => (holds ? rounded(value) : rounded(value, ...limits));
  const deed = (subject: string, done: string): Finding => ({
    subject,
    value: holds,
    text: `${quote(subject)} has ${holds ? "" : "not "}${done}`,
  });
  const clock = (subject: string, measure: "played" | "left", seconds: number): Finding => {
    const pose = condition.node?.()?.pose;
    if (!pose) return { subject, value: false, text: `${quote(subject)} has nothing to play` };
    const played = state[pose.duration] * shareOfCycle(state, pose);
    const value = measure === "played" ? played : state[pose.duration] - played;
    const text =
      measure === "played"
        ? `has played ${found(value, seconds)} s${must(`reach ${seconds} s`)}`
        : `has ${found(value, seconds)} s left${must(seconds > 0 ? `have ${seconds} s at most` : "reach its end")}`;
    return { subject, value, text: `${quote(subject)} ${text}` };
  };

  switch (settings?.type) {
    case "parameter": {
      const { parameter: subject, test, rangeValue, timeRequirement } = settings;
      const { type } = condition;
      const { program } = instance;
      const { parameters } = instance.graph;
      const text = () =>
        program.registry.texts[first] ?? (parameters.get(subject)?.type === type ? String(instance.get(subject)) : "…");
      const value = type === "string" ? text() : type === "bool" || type === "trigger" ? first !== 0 : first;
      if (type === "trigger" && test === "is-true" && second === undefined)
        return { subject, value, text: `the trigger ${quote(subject)} is ${value ? "set" : "not set"}` };
      const need = wanted(test, settings.value ?? (type === "string" ? "" : 0), rangeValue);
      const lasting =
        second === undefined ? "" : ` for ${timeRequirement} s (${found(second, timeRequirement)} s so far)`;
      const valueText = typeof value === "number" ? found(value, settings.value ?? 0, rangeValue) : quote(value);
      return { subject, value, valueText, text: `${quote(subject)} is ${valueText}${must(`be ${need}${lasting}`)}` };
    }
    case "vector2": {
      const { parameter: subject, operation, test, value, rangeValue } = settings;
      const part = `the ${operation.replace("get-", "")} of ${quote(subject)}`;
      return {
        subject,
        value: first,
        text: `${part} is ${found(first, value, rangeValue)}${must(`be ${wanted(test, value, rangeValue)}`)}`,
      };
    }
    case "tag": {
      const isOn = (_: string, index: number) => state[condition.slots![index]!] !== 0;
      const each = settings.tags.map((tag, index) => `${quote(tag)} is ${isOn(tag, index) ? "on" : "off"}`);
      const text = [...each, ...(holds ? [] : [`and ${tagNeeds[settings.test]}`])].join(", ");
      return { subject: settings.tags.join(", "), value: settings.tags.filter(isOn).join(", "), text };
    }
    case "time": {
      // A countdown is drawn when it begins.
      const hasBegun = second !== undefined && second >= 0;
      const text = hasBegun
        ? `${found(first, Number(rounded(second)))} s of ${rounded(second)} s have passed`
        : "its countdown begins once the state has faded in";
      return { subject: "", value: first, text };
    }
    case "ragdoll": {
      const lies = ["is not simulated", "is moving", "rests face down", "rests face up"][first || 0]!;
      return { subject: "", value: holds, text: `the ragdoll ${lies}` };
    }
    case "play-time": {
      const { node, mode, playTime } = settings;
      return clock(node, mode === "reached-play-time" ? "played" : "left", mode === "reached-end" ? 0 : playTime);
    }
    case "motion": {
      const { motion: subject, test, event, numLoops, timeValue } = settings;
      if (test === "motion-event") {
        const which = event === "" ? "an event" : `the event ${quote(event)}`;
        return { subject: event, value: holds, text: `${which} ${holds ? "was" : "was not"} heard` };
      }
      const motion = condition.node?.()?.motion;
      if (test === "is-motion-assigned" || test === "is-motion-not-assigned" || !motion) {
        const has = !motion ? "has no clip" : motion.isComplete ? "has its clips" : "lacks a clip";
        return { subject, value: motion?.isComplete === true, text: `${quote(subject)} ${has}` };
      }
      if (test === "has-reached-max-num-loops") {
        const value = state[motion.laps];
        return { subject, value, text: `${quote(subject)} has done ${value} of ${numLoops} loops` };
      }
      if (test === "has-reached-specified-play-time") return clock(subject, "played", timeValue);
      return clock(subject, "left", test === "has-ended" ? 0 : timeValue);
    }
    case "state":
      return settings.test === "has-reached-specified-playtime"
        ? clock(settings.state, "played", settings.playTime)
        : deed(settings.state, stateDeeds[settings.test]);
    case undefined:
      return { subject: "", value: false, text: "a condition has an error, so it never holds" };
  }
}
