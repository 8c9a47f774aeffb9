import type { ConditionSettings } from "../../format/fields/condition-fields.ts";
import { type ConditionContext, never, parameterCondition } from "./conditions.ts";
import type { Condition, Transition } from "../machine/transition.ts";
import { stateCondition } from "./node-conditions.ts";
import type { Curve } from "../blending/joint-times.ts";
import { interruptionDefaults, type TransitionSettings } from "../../format/fields/transition-fields.ts";
import type { Slot, State } from "../state/state.ts";
import type { CheckedTransition } from "../../format/checked.ts";
import type { Compilation, GraphNode } from "../compile/compilation.ts";
import type { MachineState } from "../machine/machine-state.ts";
import { compileActions } from "./actions.ts";

function compileCondition(settings: ConditionSettings, context: ConditionContext): Condition {
  if (!settings) return never;
  if (settings.type === "parameter") return parameterCondition(settings, context);
  if (settings.type === "state") return stateCondition(settings, context);
  return context.compilation.sources.rareFeatures!.rareCondition(settings, context);
}

function waitsForEnd(condition: ConditionSettings): boolean {
  if (condition?.type === "play-time") return condition.mode !== "reached-play-time";
  return (
    condition?.type === "motion" && (condition.test === "has-ended" || condition.test === "has-less-play-time-left")
  );
}

const linear: Curve = () => {};

/** A cubic Hermite curve whose slopes at the ends are 1 less the two smoothness values. */
function easeCurve({ easeInSmoothness, easeOutSmoothness }: TransitionSettings): Curve {
  return (state, slot) => {
    const p = state[slot];
    state[slot] = p * p * (3 - 2 * p) + p * (p - 1) * ((1 - easeInSmoothness) * (p - 1) + (1 - easeOutSmoothness) * p);
  };
}

/** Every curve rises from 0 to 1, so halving the interval finds where it passes a half. */
function halfwayOf(curve: Curve): number {
  if (curve === linear) return 0.5;
  const scratch = new Float64Array(1) as State;
  let progress = 0;
  for (let stride = 0.5; stride > 1e-12; stride /= 2) {
    scratch[0] = progress + stride;
    curve(scratch, 0);
    if (scratch[0]! <= 0.5) progress += stride;
  }
  return progress;
}

/** Names that tell a machine's transitions apart, and stay the same when others are added or removed. */
export function transitionKeys(transitions: readonly CheckedTransition[]): string[] {
  const counts = new Map<string, number>();
  return transitions.map(({ from, to }) => {
    const ends = `${from?.name ?? ""}/${to.name}`;
    counts.set(ends, (counts.get(ends) ?? 0) + 1);
    return `${ends}/${counts.get(ends)}`;
  });
}

export interface TransitionContext {
  readonly compilation: Compilation;
  readonly machine: GraphNode;
  readonly states: ReadonlyMap<string, MachineState>;
  readonly ownEvents: Slot;
}

export function compileTransition(
  checked: CheckedTransition,
  index: number,
  key: string,
  context: TransitionContext,
): Transition {
  const { compilation, machine, states, ownEvents } = context;
  const { layout, poses, joints } = compilation;
  const { settings, place, from, to, exitTime } = checked;
  const firstSpan = layout.rewindable.length;
  const conditions = settings.conditions.map((condition, at) => {
    let made = 0;
    const name = `${key} ${at} ${condition?.type}`;
    const resettable: ConditionContext["resettable"] = (initial, kind) =>
      layout.save(machine.path, name, layout.allocateLasting(machine.path, `${name} ${made++}`, [initial]), kind);
    return compileCondition(condition, {
      compilation,
      machine,
      source: from && states.get(from.name)?.node,
      place: [...place, "conditions", at],
      carriesTime: settings.carryTimeOver,
      ownEvents,
      resettable,
    });
  });
  const isInstant = [from, to].some((end) => end?.type.junction === "entry" || end?.type.junction === "exit");
  const mask = joints.mask(settings.mask, [...place, "mask"]);
  const allowed = settings.allowTransitionsFrom;
  const defaults = interruptionDefaults(settings);
  const curve = settings.interpolation === "linear" ? linear : easeCurve(settings);
  return {
    index,
    listed: checked.index,
    settings,
    from: from && states.get(from.name),
    to: states.get(to.name)!,
    allowedFrom:
      !from && allowed.length > 0 ? new Set(allowed.flatMap((name) => states.get(name)?.index ?? [])) : undefined,
    interrupts: settings.canInterruptOtherTransitions ?? defaults.canInterruptOtherTransitions,
    yieldsToOthers: settings.canBeInterruptedByOthers ?? defaults.canBeInterruptedByOthers,
    yieldsToTarget: settings.canBeInterruptedByTarget ?? defaults.canBeInterruptedByTarget,
    duration:
      checked.index < 0
        ? layout.allocateMemory(to.path, "cross-fade", [0])
        : layout.allocate([isInstant ? 0 : settings.duration]),
    exitTime,
    exitShare: exitTime === undefined ? undefined : layout.allocate([exitTime]),
    curve,
    halfway: halfwayOf(curve),
    jointTimes: mask && new compilation.sources.rareFeatures!.JointTimes(layout, poses, mask),
    conditions,
    triggers: conditions.flatMap(({ trigger }) => trigger ?? []),
    resetConditions: layout.rewinder(firstSpan),
    parameters: settings.conditions.flatMap((each) => (each && "parameter" in each ? each.parameter : [])),
    wasReady: layout.allocateMemory(machine.path, `${key} was ready`, [0]),
    playsOut: settings.conditions.every(waitsForEnd),
    actions: compileActions(compilation, settings.actions),
  };
}
