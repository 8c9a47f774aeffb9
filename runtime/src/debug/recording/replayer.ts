import { feed, feedNames } from "../../graph/instance/feed.ts";
import { type Graph, Instance } from "../../graph/instance/instance.ts";
import type { VerdictListener } from "../../graph/machine/transition-stack.ts";
import type { ParameterValue } from "../../graph/instance/parameter-values.ts";
import { answersTo, groundNear, repeatAnswers } from "./ground-answers.ts";
import { CALL, FEED, HEADER, PLACE, POSE, RESTORE, SET, SETTLE, type Segment, UPDATE } from "./segment.ts";
import type { Call } from "../../graph/instance/observer.ts";

export function makeCall(instance: Instance, call: Call): void {
  if (call.call === "set") instance.set(call.parameter, call.text);
  else if (call.call === "play") {
    const { call: _, slot, clip, ...options } = call;
    instance.play(slot, clip, options);
  } else if (call.call === "crossFade") instance.crossFade(call.state, { duration: call.duration, time: call.time });
  else if (call.call === "useClipSet") instance.useClipSet(call.clipSet, { duration: call.duration });
  else if (call.call === "jumpToSection") instance.jumpToSection(call.slot, call.section);
  else if (call.call === "linkSections") instance.linkSections(call.slot, call.from, call.to);
  else if (call.call === "stop") instance.stop(call.slot, call.fadeOut);
  else instance[call.call](call.state);
}

/** The arguments of the `set` that an entry stands for. */
export function readSet(graph: Graph, numbers: Float64Array): [name: string, value: ParameterValue] | undefined {
  for (const [name, { slot, type }] of graph.program.parameters) {
    if (slot !== numbers[0]) continue;
    if (type === "bool" || type === "trigger") return [name, numbers[1] !== 0];
    return [name, numbers.length === 2 ? numbers[1]! : [...numbers.subarray(1)]];
  }
  return undefined;
}

export type Listener = (path: string, ...told: Parameters<VerdictListener>) => void;

/** Does some work while listening to what a graph's machines decide. */
export function withVerdicts(graph: Graph, listener: Listener, work: () => void): void {
  const programs = graph.program.clipSets?.programs ?? [graph.program];
  const machines = programs.flatMap(({ registry }) => [...registry.machines]);
  for (const [path, machine] of machines) {
    machine.stack.onVerdict = (...told) => listener(path, ...told);
  }
  try {
    work();
  } finally {
    for (const [, { stack }] of machines) stack.onVerdict = undefined;
  }
}

/** Does a segment's entries again, on an instance of its own. */
export class Replayer {
  readonly instance: Instance;
  /** Where the next entry is. */
  at: number;
  private readonly segment: Segment;

  constructor(segment: Segment) {
    this.segment = segment;
    this.at = segment.stateSize;
    // Not by `createInstance`: hot reload must not move it on, and the graph may have been disposed.
    this.instance = new Instance(segment.graph);
    for (const [name, text] of segment.texts) this.instance.set(name, text);
    this.instance.load(segment.numbers.subarray(0, segment.stateSize));
    this.instance.endings = segment.endings;
  }

  runTo(end: number): void {
    while (this.at < end) this.step();
  }

  /** Does one entry, and returns its kind. */
  step(): number {
    const { segment, instance, at } = this;
    const kind = segment.numbers[at]!;
    const first = segment.numbers[at + HEADER]!;
    this.at = segment.afterAnswers(at);
    if (kind === SET) instance.set(...readSet(segment.graph, segment.numbersOf(at))!);
    else if (kind === PLACE) instance.takePlacement(segment.numbersOf(at));
    else if (kind === FEED) feed(instance, feedNames(segment.graph)[first]!, segment.numbersOf(at).subarray(1));
    else if (kind === CALL) makeCall(instance, segment.calls[first]!);
    else if (kind === RESTORE) instance.load(segment.numbersOf(at));
    else {
      const answers = answersTo(segment, at);
      const earlier = instance.ground;
      instance.ground = answers.length > 0 ? repeatAnswers(answers) : undefined;
      if (kind === UPDATE) instance.update(first);
      else if (kind === SETTLE) instance.shown();
      else if (kind === POSE) {
        segment.graph.program.space.heldPose = -1;
        instance.pose();
      }
      // For a tool that asks for a pose which the game did not.
      instance.ground = groundNear(answers) ?? (kind === POSE ? undefined : earlier);
    }
    return kind;
  }
}
