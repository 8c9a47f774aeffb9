import type { CheckedMachine } from "../../format/checked.ts";
import { readFields } from "../../format/check/read-field.ts";
import { transitionFields } from "../../format/fields/transition-fields.ts";
import type { Compilation, GraphNode } from "../compile/compilation.ts";
import type { Behaviour, NodeBuilder } from "../node/definition.ts";
import { Inertializer } from "../blending/inertializer.ts";
import { VelocitySmoother } from "../blending/velocity-smoother.ts";
import { NO_ROOT_MOTION } from "../playback/root-motion.ts";
import { Announcer } from "../machine/announcer.ts";
import { Machine } from "../machine/machine.ts";
import type { StateBeingLeft } from "../machine/machine-state.ts";
import { StateMixer } from "../machine/state-mixer.ts";
import { TransitionStack } from "../machine/transition-stack.ts";
import { KEEPS_POSES, ONE } from "../state/state.ts";
import { compileState } from "./compile-state.ts";
import { compileTransition, transitionKeys } from "./compile-transition.ts";
import { saveMachine } from "./save-machine.ts";

/** Whether it asks for inertialization anywhere, or can enter a state that still shows. */
function canCut({ transitions }: CheckedMachine): boolean {
  return transitions.some(
    ({ settings: it, to }) =>
      it.blend === "inertialization" ||
      it.canRestartState ||
      it.allowSelfInterruption ||
      (transitions.length > 1 &&
        it.duration > 0 &&
        (it.canBeInterruptedByOthers !== false || it.canBeInterruptedByTarget !== false)) ||
      to.type.junction !== undefined,
  );
}

/** Compiles a machine's states and transitions. With `resumes`, a rewind from outside leaves all inside it alone. */
export function compileMachine(
  compilation: Compilation,
  machine: GraphNode,
  node: NodeBuilder,
  resumes: boolean,
  leftOutside: StateBeingLeft | undefined,
): Behaviour {
  const { layout, outlet, registry } = compilation;
  const checked = machine.machine;
  if (!checked?.entry) return {};
  const firstSpan = layout.rewindable.length;
  const slot = () => node.slot(0);
  const timing = { duration: slot(), speed: slot(), phase: slot(), loops: slot(), follows: slot(), markers: slot() };
  // The output's buffer is taken before the states take theirs, since it gathers them.
  const buffer = node.scratchPose();

  const input = node.poseInput("pose");
  const paths = machine.children.map(({ path }) => path);
  const keys = [...transitionKeys(checked.transitions), ...paths];
  const stack = new TransitionStack(layout, machine.path, paths, keys);
  for (const [index, child] of machine.children.entries()) {
    const leftHere: StateBeingLeft = (state) => {
      const left = stack.playing(state, 0);
      return left.index === index ? undefined : left;
    };
    stack.states.push(compileState(compilation, child, index, { paths, input, leftOutside, leftHere }));
  }
  const states = new Map(stack.states.map((state) => [state.node.name, state]));
  const ownEvents = node.slot(0, 0, 0);
  const { place } = machine;
  const settings = readFields(transitionFields, { to: checked.entry.name }, place, compilation.report, "");
  const crossFades = machine.children.map((to) => ({
    index: -1,
    place,
    from: undefined,
    to,
    settings,
    exitTime: undefined,
  }));
  for (const [index, transition] of [...checked.transitions, ...crossFades].entries()) {
    const fade = compileTransition(transition, index, keys[index]!, { compilation, machine, states, ownEvents });
    stack.fades.push(fade);
    if (fade.listed >= 0) stack.transitions.push(fade);
  }

  const entry = states.get(checked.entry.name)!;
  const delta = stack.states.find(({ link }) => !link.isStandIn)?.link.delta;
  const out = node.poseOutput({ timing, travel: node.slot(...NO_ROOT_MOTION), buffer, delta });
  const announcer = new Announcer(layout, outlet, stack);
  const cuts = canCut(checked);
  const isOutermost = registry.cancelFlags.length === 0;
  const inertializer = cuts || isOutermost ? new Inertializer(node) : undefined;
  if (isOutermost && !cuts) layout.initial[KEEPS_POSES] = 0;
  const hasRootMotion = stack.states.some(({ link }) => link.travel !== node.noTravel);
  const rules = new Machine({
    stack,
    announcer,
    entry,
    out,
    outlet,
    ownEvents,
    mixer: new StateMixer(node, stack, out, input),
    inertializer,
    keepsPoses: cuts ? ONE : KEEPS_POSES,
    hasOffsets: node.save("offsets", node.state("has offsets", 0), "flag"),
    smoother: inertializer && hasRootMotion ? new VelocitySmoother(node, inertializer) : undefined,
    playsOut: node.save("playsOut", node.state("plays out", 0), "flag"),
    inertialized: layout.allocateLasting(machine.path, "inertialized", [-1], keys),
    savedStep: slot(),
    innerCut: slot(),
  });
  saveMachine(layout, node, stack, keys);
  if (resumes) layout.rewindable.length = firstSpan;
  registry.machines.set(machine.path, rules);
  const hasActivities = stack.states.some(({ activities }) => activities.length > 0);
  node.activity(
    (state) => announcer.stop(state),
    hasActivities ? (state) => announcer.stopPausedInside(state) : undefined,
  );
  return {
    measure: (state) => rules.measure(state),
    advance: (state) => rules.advance(state),
    collect: (state) => rules.collect(state),
    pose: (state) => rules.pose(state),
  };
}
