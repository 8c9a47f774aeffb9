// Conditions that watch another node. It may compile later, so each is linked once the whole document is built.
import { quote } from "../../format/diagnostics.ts";
import { countsDown, passesEnd } from "../playback/clock.ts";
import { isAsked, type PoseLink } from "../playback/pose-link.ts";
import { EPSILON, type State, type Step } from "../state/state.ts";
import { foreseeShare } from "../playback/substeps.ts";
import type { ConditionContext, Settings } from "./conditions.ts";
import type { Signal } from "../machine/machine-state.ts";
import type { BuiltNode, Condition } from "../machine/transition.ts";

interface Test {
  readonly holds: (state: State) => boolean;
  readonly foresee?: Step;
}

export const unmet: Test = { holds: () => false };

/** `link` gives the test, or says what is wrong with the node. A path starts in the machine, or else at the root. */
export function watching(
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
export function timeTest(context: ConditionContext, pose: PoseLink, measure: "played" | "left", seconds: number): Test {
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
