import type { Graph, Instance, ParameterValue } from "@animgraph/runtime";
import { forgetPoses } from "@animgraph/runtime/authoring";
import { type EditedReplay, Recorder, type Recording, type Rename, replayEdited } from "@animgraph/runtime/debug";
import { advanceCharacter } from "../world/advance.ts";
import { type Compiled, movedNodes, type NodePaths } from "./compile-document.ts";
import { momentumBetween, RagdollRun } from "../world/ragdoll-run.ts";
import { nameIn } from "./renames.ts";
import { RootMover, type Surroundings } from "../world/root-mover.ts";
import { clipSetIn, heldFrame, parameterOf, type PlayerSource } from "./source.ts";

const AT_ONCE = { duration: 0 };

/** What a recording does not hold of a frame. */
interface Moment {
  readonly mover: RootMover;
  /** The parameters that a key was holding down, by their names in `graph`. */
  readonly held: readonly string[];
  readonly graph: Graph;
}

/**
 * One run of a graph, from time 0, that can be edited as it goes.
 *
 * A change has to show at once, even while paused, and that takes a trial update of no length. That would still
 * consume triggers and start smoothing, so it is undone before the next real one: a run gives the very poses that a
 * game gets from the same steps.
 */
export class LiveRun implements PlayerSource {
  readonly kind = "live";
  readonly isPast = false;
  readonly external = undefined;
  compiled: Compiled;
  /** Holds the last minute. A restart or a replay brings another. */
  recording: Recorder;
  mover = new RootMover();
  readonly ragdoll = new RagdollRun();
  time = 0;
  /** Recorded frames keep their graphs, whose nodes may have had other paths. */
  readonly #compiledAs = new WeakMap<Graph, Compiled>();
  /** The values that the user has set. The other parameters follow their defaults as those are edited. */
  readonly #overrides = new Map<string, ParameterValue>();
  /** The set that the user has chosen. It waits here while the graph lacks it, so that Undo brings it back. */
  #clipSet: string | undefined;
  /** By frame, oldest first. */
  readonly #past = new Map<number, Moment>();
  #held: Moment["held"] = [];
  #hasNewInput = false;
  #beforeTrial: Uint8Array | undefined;

  constructor(compiled: Compiled, surroundings: Surroundings) {
    this.compiled = compiled;
    this.#compiledAs.set(compiled.graph, compiled);
    this.recording = new Recorder(compiled.graph.createInstance());
    this.#begin(surroundings, compiled.graph);
  }

  get instance(): Instance {
    return this.recording.instance;
  }

  get paths(): NodePaths {
    return this.compiled.paths;
  }

  get frame(): number | undefined {
    return heldFrame(this.recording);
  }

  /** What a graph was compiled from. A game's is taken to be the open document. */
  compiledAs(graph: Graph): Compiled {
    return this.#compiledAs.get(graph) ?? this.compiled;
  }

  readonly rename: Rename = (kind, name, graph) =>
    nameIn(this.compiled.names, kind, name, this.compiledAs(graph).names);

  /** The reverse of `rename`. */
  readonly formerName: Rename = (kind, name, graph) =>
    nameIn(this.compiledAs(graph).names, kind, name, this.compiled.names);

  /** Stands for the trial on show, if that has inputs which no frame has had yet. Each trial has another. */
  get trial(): object | undefined {
    return this.#hasNewInput ? this.#beforeTrial : undefined;
  }

  /** Gives `read` a recording whose one frame is the trial. */
  readTrial<Result>(read: (recording: Recorder) => Result): Result {
    const instance = this.instance.graph.createInstance();
    instance.restore(this.#beforeTrial ?? this.instance.snapshot());
    instance.ground = this.instance.ground;
    const recording = new Recorder(instance);
    try {
      instance.update(0);
      return read(recording);
    } finally {
      recording.dispose();
      instance.dispose();
    }
  }

  getParameter(name: string): ParameterValue | undefined {
    return parameterOf(this.instance, name);
  }

  /** Goes back to time 0, and keeps the clip set and the parameters' values where they still apply. */
  restart(compiled: Compiled): void {
    const [before, { surroundings }] = [this.#take(compiled), this.mover];
    this.dispose();
    this.#past.clear();
    [this.recording, this.mover, this.time] = [new Recorder(compiled.graph.createInstance()), new RootMover(), 0];
    this.#begin(surroundings, before.graph);
  }

  advance(dt: number): void {
    this.#undoTrial();
    advanceCharacter(this, dt);
    this.time += dt;
    this.#hasNewInput = false;
    this.#past.set(this.recording.lastFrame, {
      mover: this.mover.copy(),
      held: this.#held,
      graph: this.instance.graph,
    });
    for (const frame of this.#past.keys()) {
      if (frame >= this.recording.firstFrame) break;
      this.#past.delete(frame);
    }
  }

  moverAt(frame: number): RootMover {
    return this.#past.get(frame)?.mover ?? this.mover;
  }

  enter(surroundings: Surroundings): void {
    this.#change(() => {
      this.ragdoll.enter(surroundings.terrain);
      this.mover.enter(surroundings, this.instance);
    });
  }

  /** Shows each controller that eases at its goal. Time undoes it. */
  settle(): void {
    this.#change(() => undefined);
    forgetPoses(this.instance);
  }

  setParameter(name: string, value: ParameterValue, isHeld: boolean): void {
    this.#change(() => this.instance.set(name, value));
    this.#hasNewInput = true;
    this.#held = [...this.#held.filter((each) => each !== name), ...(isHeld ? [name] : [])];
    if (this.instance.graph.parameters.get(name)?.type !== "trigger") this.#overrides.set(name, value);
  }

  /** Without `fades` it shows at once, as it must while paused. */
  useClipSet(name: string | undefined, fades: boolean): void {
    this.#change(() => this.instance.useClipSet(name, fades ? {} : AT_ONCE));
    this.#hasNewInput = true;
    this.#clipSet = name;
  }

  crossFade(path: string): void {
    this.#hasNewInput = true;
    this.#change(() => this.instance.crossFade(path));
  }

  /** Plays on with an edited graph. */
  swap(compiled: Compiled): void {
    const before = this.#take(compiled);
    this.#change(() => {
      this.instance.swap(compiled.graph, movedNodes(before.paths, compiled.paths));
      this.mover.place(this.instance);
      this.#carryInputs(before.graph);
    });
  }

  /** Goes back to a recorded frame, and forgets the later ones. Keys that were down then are let go. */
  rewind(frame: number): void {
    this.#undoTrial();
    const [past, moment] = [this.recording.replay(frame), this.#past.get(frame)];
    const released = moment?.held.map((name) => this.rename("parameter", name, moment.graph)) ?? [];
    this.#rewindRagdoll(frame, past);
    this.recording.rewind(frame, this.#movedSince(past.graph));
    this.time = this.recording.timeOf(frame);
    const { surroundings } = this.mover;
    this.mover = this.moverAt(frame).copy();
    this.mover.enter(surroundings, this.instance);
    this.#overrides.clear();
    for (const [name, { type }] of past.graph.parameters) {
      const now = this.rename("parameter", name, past.graph);
      if (type !== "trigger" && type === this.instance.graph.parameters.get(now)?.type && !released.includes(now))
        this.#overrides.set(now, structuredClone(past.get(name)));
    }
    this.#carryClipSet(past.clipSet, past.graph);
    past.dispose();
    this.#setParameters();
  }

  /** Records the same inputs again with the present graph, on a new instance. Returns why inputs were left out. */
  replay(): readonly string[] {
    this.#undoTrial();
    const { graph, ground } = this.instance;
    const { recorder, skipped } = this.replayFrames(
      this.recording,
      this.recording.firstFrame,
      this.recording.lastFrame,
    );
    this.dispose();
    this.recording = recorder;
    this.instance.ground = ground;
    this.#change(() => this.#carryInputs(graph));
    return skipped;
  }

  /** Plays frames of any recording through the present graph. */
  replayFrames(recording: Recording, from: number, to = from): EditedReplay {
    const formerPaths = this.#movedSince(recording.graphAt(from));
    return replayEdited(recording, this.instance.graph, { from, to, formerPaths, rename: this.rename });
  }

  dispose(): void {
    this.ragdoll.stop();
    this.recording.dispose();
    this.instance.dispose();
    this.#beforeTrial = undefined;
  }

  /** Returns what was compiled before. */
  #take(compiled: Compiled): Compiled {
    const before = this.compiled;
    this.#compiledAs.set(compiled.graph, compiled);
    this.compiled = compiled;
    return before;
  }

  #begin(surroundings: Surroundings, former: Graph) {
    this.mover.enter(surroundings, this.instance);
    this.#change(() => this.#carryInputs(former));
  }

  /** A recording holds where the bodies were, and not how fast they went, so that comes from the frame before. */
  #rewindRagdoll(frame: number, past: Instance) {
    const { recording, ragdoll } = this;
    // That the old bodies are gone is no part of the newest frame.
    recording.pause();
    ragdoll.stop();
    if (frame === recording.firstFrame) return;
    const before = recording.replay(frame - 1);
    ragdoll.push(momentumBetween(before, past, recording.stepOf(frame)));
    before.dispose();
  }

  #movedSince(graph: Graph): Map<string, string> {
    return movedNodes(this.compiledAs(graph).paths, this.paths);
  }

  #carryInputs(before: Graph) {
    const { parameters } = this.instance.graph;
    const overrides = [...this.#overrides];
    this.#overrides.clear();
    for (const [name, value] of overrides) {
      const now = this.rename("parameter", name, before);
      const [old, current] = [before.parameters.get(name), parameters.get(now)];
      if (old?.type === current?.type && String(old?.default) === String(current?.default))
        this.#overrides.set(now, value);
    }
    this.#setParameters();
    this.#carryClipSet(this.#clipSet, before);
  }

  #carryClipSet(name: string | undefined, before: Graph) {
    this.#clipSet = name === undefined ? undefined : this.rename("clip set", name, before);
    this.instance.useClipSet(clipSetIn(this.instance.graph, this.#clipSet), AT_ONCE);
  }

  #setParameters() {
    for (const [name, parameter] of this.instance.graph.parameters) {
      if (parameter.type !== "trigger") this.instance.set(name, this.#overrides.get(name) ?? parameter.default);
    }
  }

  #change<Result>(apply: () => Result): Result {
    this.#undoTrial();
    try {
      return apply();
    } finally {
      this.recording.pause();
      this.#beforeTrial = this.instance.snapshot();
      this.instance.update(0);
    }
  }

  #undoTrial() {
    if (this.#beforeTrial) this.instance.restore(this.#beforeTrial);
    this.#beforeTrial = undefined;
    this.recording.resume();
  }
}
