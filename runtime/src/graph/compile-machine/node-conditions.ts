// Conditions that watch another node. It may compile later, so each is linked once the whole document is built.
import { quote } from "../../format/diagnostics.ts";
import { countsDown, passesEnd } from "../playback/clock.ts";
import type { EventList, EventSource } from "../state/events.ts";
import { isAsked, type PoseLink } from "../playback/pose-link.ts";
import { EPSILON, FIRST_STEP, ONE, SETTLING, type State, type Step, TICK } from "../state/state.ts";
import { foreseeShare, TIME_TOLERANCE } from "../playback/substeps.ts";
import type { ConditionContext, Settings } from "./conditions.ts";
import type { Signal } from "../machine/machine-state.ts";
import type { BuiltNode, Condition } from "../machine/transition.ts";

interface Test {
  readonly holds: (state: State) => boolean;
  readonly foresee?: Step;
}

const unmet: Test = { holds: () => false };

/** `link` gives the test, or says what is wrong with the node. A path starts in the machine, or else at the root. */
function watching(
  context: ConditionContext,
  key: string,
  name: string,
  link: (found: BuiltNode) => Test | string,
): Condition {
  const { compilation, machine, place } = context;
  let test: Test = unmet;
  let found: BuiltNode | undefined;
  compilation.whenBuilt(() => {
    const { report, registry } = compilation;
    const prefixes = [machine.path, compilation.path].map((path) => (path === "" ? "" : `${path}/`));
    found = name === "" ? undefined : prefixes.map((prefix) => registry.nodes.get(prefix + name)).find(Boolean);
    const linked = found && link(found);
    if (typeof linked === "object") test = linked;
    else if (linked) report.error("invalid-value", [...place, key], `${quote(name)} ${linked}`);
    else if (!report.hasErrorIn(place)) {
      const names = [...registry.nodes.keys()].flatMap((path) => {
        const prefix = prefixes.find((each) => path.startsWith(each) && path !== each);
        return prefix === undefined ? [] : [path.slice(prefix.length)];
      });
      report.unknown("unknown-node", [...place, key], "The graph has no node", name, names);
    }
  });
  return { holds: (state) => test.holds(state), foresee: (state) => test.foresee?.(state), node: () => found };
}

/** Whether it played through the end of its cycle in this update. */
function wrapped(state: State, pose: PoseLink): boolean {
  return isAsked(state, pose) && passesEnd(state, pose);
}

/** Tests the seconds played, or those left. A wrap in this step passed them all. */
function timeTest(context: ConditionContext, pose: PoseLink, measure: "played" | "left", seconds: number): Test {
  const share = context.compilation.layout.allocate([0]);
  return {
    holds(state) {
      const duration = state[pose.duration];
      const played = duration * (countsDown(state, pose) ? 1 - state[pose.phase] : state[pose.phase]);
      if (measure === "left") return wrapped(state, pose) || duration - played <= seconds + EPSILON;
      return (wrapped(state, pose) ? duration : played) >= seconds - EPSILON;
    },
    foresee(state) {
      if (!isAsked(state, pose) || state[pose.duration] <= EPSILON) return;
      state[share] = measure === "left" ? 1 - seconds / state[pose.duration] : seconds / state[pose.duration];
      foreseeShare(state, pose, share);
    },
  };
}

export function playTimeCondition(
  { node, mode, playTime }: Settings<"play-time">,
  context: ConditionContext,
): Condition {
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

type Filter = (event: EventSource) => boolean;

function hears(list: EventList, isWanted: Filter, from: number, to: number): boolean {
  for (let index = from; index < to; index++) if (isWanted(list.at(index))) return true;
  return false;
}

function isWithin(path: string, outer: string): boolean {
  return outer === "" || (path.startsWith(outer) && (path.length === outer.length || path[outer.length] === "/"));
}

/**
 * A transition does not hear the states that its source is taking over from, in any machine around it. Otherwise the
 * rest of one attack's cancel window would cancel the next. A junction shows another state, so it hears them all.
 */
function eventFilter(name: string, { compilation, source }: ConditionContext): Filter {
  const names = source && !source.type.junction ? source.path.split("/") : [];
  const around = names.map((_, depth) => ({
    container: names.slice(0, depth).join("/"),
    own: names.slice(0, depth + 1).join("/"),
  }));
  const { machines } = compilation.registry;
  return (event) => {
    if (name !== "" && event.name !== name) return false;
    for (let depth = 0; depth < around.length; depth++) {
      const { container, own } = around[depth]!;
      if (!isWithin(event.node, own)) return !isWithin(event.node, container) || !machines.has(container);
    }
    return true;
  };
}

/** Its own machine's events count at once, and all others in the next update. So do ranges that are under way. */
function eventCondition(name: string, context: ConditionContext): Condition {
  const { compilation, ownEvents, resettable, carriesTime } = context;
  const isWanted = eventFilter(name, context);
  const { outlet } = compilation;
  // The first step of the update in which it heard another's event, or 0.
  const heardIn = resettable(0, "flag");
  const isDue = (state: State) => state[heardIn] > 0 && state[heardIn] < state[FIRST_STEP];
  if (carriesTime) outlet.awaited.add(name);
  outlet.listen(name, (state) => {
    const { list } = outlet;
    const hasRun = state[ownEvents] === state[TICK];
    const first = hasRun ? state[ownEvents + 1]! | 0 : list.count;
    const last = hasRun ? state[ownEvents + 2]! | 0 : list.count;
    if (isDue(state) && state[SETTLING] === 0) state[heardIn] = 0;
    const hasHeard = hears(list, isWanted, list.stepStart, first) || hears(list, isWanted, last, list.count);
    if (hasHeard && state[heardIn] === 0) state[heardIn] = state[FIRST_STEP];
    return state[heardIn] !== 0;
  });
  return {
    // The clips that send the event foresee it.
    foresee: () => {},
    holds: (state) =>
      isDue(state) ||
      hears(outlet.list, isWanted, state[ownEvents + 1]! | 0, state[ownEvents + 2]! | 0) ||
      outlet.isUnderWay(state, isWanted),
  };
}

export function motionCondition(settings: Settings<"motion">, context: ConditionContext): Condition {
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

const signals: Readonly<Record<string, Signal>> = {
  "started-transitioning-into-state": "entering",
  "state-fully-blended-in": "enter",
  "leaving-state": "exit",
  "state-fully-blended-out": "end",
};

export function stateCondition(
  { state: name, test, playTime }: Settings<"state">,
  context: ConditionContext,
): Condition {
  const { machines } = context.compilation.registry;
  const latch = context.resettable(0, "flag");
  return watching(context, "state", name, ({ node: { path, type }, pose }) => {
    if (test === "exit-state-reached") {
      const machine = machines.get(path);
      if (machine) return { holds: (state) => machine.stack.hasReachedExit(state) };
      return type.container === "state-machine" || type.type === "reference"
        ? unmet
        : "is not a state machine. Name one, or choose another test.";
    }
    const watched = machines
      .get(path.slice(0, Math.max(0, path.lastIndexOf("/"))))
      ?.stack.states.find(({ node }) => node.path === path);
    if (!watched || !pose) return "is not a state. Name a node that lies directly in a state machine.";
    const kind = signals[test];
    if (!kind) return timeTest(context, pose, "played", playTime);
    watched.watchers[kind].push(latch);
    return { holds: (state) => state[latch] !== 0 };
  });
}
