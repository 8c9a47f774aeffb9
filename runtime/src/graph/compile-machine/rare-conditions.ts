// The conditions that `loadGraph` fetches only for a graph that has one.
import { compare } from "../../format/compare.ts";
import type { Condition } from "../machine/transition.ts";
import { isAsked } from "../playback/pose-link.ts";
import { foreseeShare, TIME_TOLERANCE } from "../playback/substeps.ts";
import { drawRandom } from "../state/random.ts";
import { DT, EPSILON, HORIZON, ONE, type State, type Step } from "../state/state.ts";
import type { ConditionContext, Settings } from "./conditions.ts";
import { eventCondition } from "./event-condition.ts";
import { RAGDOLL_FEED, RESTS_FACE_DOWN, RESTS_FACE_UP } from "../state/feeds.ts";
import { timeTest, unmet, watching } from "./node-conditions.ts";

function vector2Condition(
  { parameter, operation, test, value, rangeValue }: Settings<"vector2">,
  { compilation }: ConditionContext,
): Condition {
  const vector = compilation.parameterSlots.get(parameter)!;
  const slack = test === ">=" ? -EPSILON : test === "<=" ? EPSILON : 0;
  const bounds = compilation.layout.allocate([value + slack, rangeValue]);
  const length = compilation.layout.allocate([0]);
  const subject = { length, "get-x": vector, "get-y": vector + 1 }[operation];
  return {
    slots: [subject],
    holds(state) {
      state[length] = Math.sqrt(state[vector] * state[vector] + state[vector + 1]! * state[vector + 1]!);
      return compare(test, state, subject, bounds);
    },
  };
}

function tagCondition({ tags, test }: Settings<"tag">, { compilation }: ConditionContext): Condition {
  const slots = tags.map((tag) => compilation.parameterSlots.get(tag)!);
  const countsAll = test === "all-tags-active" || test === "one-or-more-tags-inactive";
  const wanted = test === "all-tags-active" || test === "no-tag-active";
  return {
    slots,
    holds(state) {
      let active = 0;
      for (let index = 0; index < slots.length; index++) if (state[slots[index]!] !== 0) active++;
      return (active === (countsAll ? slots.length : 0)) === wanted;
    },
  };
}

function ragdollCondition({ test }: Settings<"ragdoll">, { compilation, place }: ConditionContext): Condition {
  const status = compilation.registry.world.feeds.get(RAGDOLL_FEED)?.slot;
  if (status === undefined) {
    compilation.report.warn("never-fires", place, "The graph has no ragdoll, so this never holds. Fit one.");
    return { holds: () => false };
  }
  const least = test === "rests-face-up" ? RESTS_FACE_UP : RESTS_FACE_DOWN;
  const most = test === "rests-face-down" ? RESTS_FACE_DOWN : RESTS_FACE_UP;
  return { slots: [status], holds: (state) => state[status] >= least && state[status] <= most };
}

const UNDRAWN = -1;

function timeCondition(settings: Settings<"time">, { resettable }: ConditionContext): Condition {
  const { countdownTime, useRandomization, minRandomTime, maxRandomTime } = settings;
  const elapsed = resettable(0, "amount");
  const countdown = resettable(UNDRAWN, "amount");
  const draw: Step = (state) => {
    if (!useRandomization) state[countdown] = countdownTime;
    else if (state[countdown] === UNDRAWN) {
      drawRandom(state, countdown);
      state[countdown] = minRandomTime + state[countdown] * (maxRandomTime - minRandomTime);
    }
  };
  const foresee = (state: State, isFadingIn: boolean) => {
    if (isFadingIn) return;
    draw(state);
    const ahead = state[countdown] - state[elapsed];
    if (ahead > TIME_TOLERANCE && ahead < state[HORIZON]) state[HORIZON] = ahead;
  };
  return {
    slots: [elapsed, countdown],
    foresee: useRandomization || countdownTime > 0 ? foresee : undefined,
    holds(state, isFadingIn) {
      if (isFadingIn) return false;
      draw(state);
      state[elapsed] = Math.min(state[countdown], state[elapsed] + state[DT]);
      return state[elapsed] + TIME_TOLERANCE >= state[countdown];
    },
  };
}

function playTimeCondition({ node, mode, playTime }: Settings<"play-time">, context: ConditionContext): Condition {
  return watching(context, "node", node, ({ pose }) => {
    if (!pose) return "gives no pose, so it has no play time. Name a node that does.";
    return timeTest(
      context,
      pose,
      mode === "reached-play-time" ? "played" : "left",
      mode === "reached-end" ? 0 : playTime,
    );
  });
}

function motionCondition(settings: Settings<"motion">, context: ConditionContext): Condition {
  const { test, numLoops, timeValue } = settings;
  if (test === "motion-event") return eventCondition(settings.event, context);
  return watching(context, "motion", settings.motion, ({ node, pose, motion }) => {
    if (!pose || !Object.values(node.ports.outputs).some(({ type }) => type === "motion")) {
      return "is not a Motion node. Name one, or use a Play Time condition.";
    }
    if (test === "is-motion-assigned") return { holds: () => motion?.isComplete === true };
    if (test === "is-motion-not-assigned") return { holds: () => motion === undefined };
    if (!motion) return unmet;
    if (test === "has-reached-max-num-loops") {
      return {
        holds: (state) => state[motion.laps] >= numLoops,
        foresee: (state) => {
          if (isAsked(state, pose)) foreseeShare(state, pose, ONE);
        },
      };
    }
    if (test === "has-reached-specified-play-time") return timeTest(context, pose, "played", timeValue);
    return timeTest(context, pose, "left", test === "has-ended" ? 0 : timeValue + TIME_TOLERANCE);
  });
}

export function rareCondition(
  settings: Settings<"vector2" | "tag" | "time" | "play-time" | "motion" | "ragdoll">,
  context: ConditionContext,
): Condition {
  switch (settings.type) {
    case "vector2":
      return vector2Condition(settings, context);
    case "tag":
      return tagCondition(settings, context);
    case "time":
      return timeCondition(settings, context);
    case "play-time":
      return playTimeCondition(settings, context);
    case "motion":
      return motionCondition(settings, context);
    case "ragdoll":
      return ragdollCondition(settings, context);
  }
}

declare module "../compile/rare-features.ts" {
  interface RareFeatures {
    readonly rareCondition: typeof rareCondition;
  }
}
