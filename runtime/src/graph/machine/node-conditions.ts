// Conditions that watch another node. It may compile later, so each is linked once the whole document is built.
import { quote } from "../../format/diagnostics.ts";
import { countsDown, passesEnd } from "../clock.ts";
import type { EventList } from "../events.ts";
import { isAsked, type PoseLink } from "../poses/pose-link.ts";
import type { BuiltNode } from "../compile/registry.ts";
import { EPSILON, type State, TICK } from "../state.ts";
import { type Condition, type ConditionContext, never, type Settings, TIME_TOLERANCE } from "./conditions.ts";
import type { Signal } from "./machine-state.ts";

type Test = Condition["holds"];

/** `link` gives the test, or says what is wrong with the node. A path starts in the machine, or else at the root. */
function watching(
  context: ConditionContext,
  key: string,
  name: string,
  link: (found: BuiltNode) => Test | string,
): Condition {
  const { compilation, machine, place } = context;
  let test = never.holds;
  let found: BuiltNode | undefined;
  compilation.whenBuilt(() => {
    const { report, registry } = compilation;
    const prefixes = [machine.path, compilation.path].map((path) => (path === "" ? "" : `${path}/`));
    found = name === "" ? undefined : prefixes.map((prefix) => registry.nodes.get(prefix + name)).find(Boolean);
    const linked = found && link(found);
    if (typeof linked === "function") test = linked;
    else if (linked) report.error("invalid-value", [...place, key], `${quote(name)} ${linked}`);
    else if (!report.hasErrorIn(place)) {
      const names = [...registry.nodes.keys()].flatMap((path) => {
        const prefix = prefixes.find((each) => path.startsWith(each) && path !== each);
        return prefix === undefined ? [] : [path.slice(prefix.length)];
      });
      report.unknown("unknown-node", [...place, key], "The graph has no node", name, names);
    }
  });
  return { holds: (state) => test(state), node: () => found };
}

/** Whether it played through the end of its cycle in this update. */
function wrapped(state: State, pose: PoseLink): boolean {
  return isAsked(state, pose) && passesEnd(state, pose);
}

/** Tests the seconds played, or those left. A wrap in this update passed them all. */
function timeTest(pose: PoseLink, measure: "played" | "left", seconds: number): Test {
  return (state) => {
    const duration = state[pose.duration];
    const played = duration * (countsDown(state, pose) ? 1 - state[pose.phase] : state[pose.phase]);
    if (measure === "left") return wrapped(state, pose) || duration - played <= seconds + EPSILON;
    return (wrapped(state, pose) ? duration : played) >= seconds - EPSILON;
  };
}

export function playTimeCondition(
  { node, mode, playTime }: Settings<"play-time">,
  context: ConditionContext,
): Condition {
  return watching(context, "node", node, ({ pose }) => {
    if (!pose) return "gives no pose, so it has no play time. Name a node that does.";
    return timeTest(pose, mode === "reached-play-time" ? "played" : "left", mode === "reached-end" ? 0 : playTime);
  });
}

function hears(list: EventList, name: string, from: number, to: number): boolean {
  for (let index = from; index < to; index++) if (name === "" || list.nameAt(index) === name) return true;
  return false;
}

/** Its own machine's events count in their update, and all others in the next. So do ranges that are under way. */
function eventCondition(name: string, { compilation, ownEvents, resettable }: ConditionContext): Condition {
  const { outlet, registry } = compilation;
  const due = resettable(0);
  registry.afterUpdate.push((state) => {
    const { list } = outlet;
    const hasRun = state[ownEvents] === state[TICK];
    const first = hasRun ? state[ownEvents + 1]! | 0 : 0;
    const last = hasRun ? state[ownEvents + 2]! | 0 : 0;
    if (hears(list, name, 0, first) || hears(list, name, last, list.count)) state[due] = state[TICK] + 1;
  });
  return {
    holds: (state) =>
      state[due] === state[TICK] ||
      hears(outlet.list, name, state[ownEvents + 1]! | 0, state[ownEvents + 2]! | 0) ||
      outlet.isUnderWay(state, name),
  };
}

export function motionCondition(settings: Settings<"motion">, context: ConditionContext): Condition {
  const { test, numLoops, timeValue } = settings;
  if (test === "motion-event") return eventCondition(settings.event, context);
  return watching(context, "motion", settings.motion, ({ node, pose, motion }) => {
    if (!pose || !Object.values(node.ports.outputs).some(({ type }) => type === "motion")) {
      return "is not a Motion node. Name one, or use a Play Time condition.";
    }
    if (test === "is-motion-assigned") return () => motion?.isComplete === true;
    if (test === "is-motion-not-assigned") return () => motion === undefined;
    if (!motion) return never.holds;
    if (test === "has-reached-max-num-loops") return (state) => state[motion.laps] >= numLoops;
    if (test === "has-reached-specified-play-time") return timeTest(pose, "played", timeValue);
    return timeTest(pose, "left", test === "has-ended" ? 0 : timeValue + TIME_TOLERANCE);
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
  const latch = context.resettable(0);
  return watching(context, "state", name, ({ node: { path, type }, pose }) => {
    if (test === "exit-state-reached") {
      const machine = machines.get(path);
      if (machine) return (state) => machine.stack.hasReachedExit(state);
      return type.container === "state-machine" || type.type === "reference"
        ? never.holds
        : "is not a state machine. Name one, or choose another test.";
    }
    const watched = machines
      .get(path.slice(0, Math.max(0, path.lastIndexOf("/"))))
      ?.stack.states.find(({ node }) => node.path === path);
    if (!watched || !pose) return "is not a state. Name a node that lies directly in a state machine.";
    const kind = signals[test];
    if (!kind) return timeTest(pose, "played", playTime);
    watched.watchers[kind].push(latch);
    return (state) => state[latch] !== 0;
  });
}
