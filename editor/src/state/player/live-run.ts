import type { Graph, Instance, ParameterValue } from "@animgraph/runtime";
import { forgetPoses } from "@animgraph/runtime/authoring";
import { Recorder, replayEdited } from "@animgraph/runtime/debug";
import { type Compiled, movedNodes, type NodePaths } from "./compile-document.ts";
import { RootMover, type Surroundings } from "./root-mover.ts";
import { heldFrame, parameterOf, type PlayerSource } from "./source.ts";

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
  time = 0;
  /** Recorded frames keep their graphs, whose nodes may have had other paths. */
  readonly #compiledAs = new WeakMap<Graph, Compiled>();
  /** The values that the user has set. The other parameters follow their defaults as those are edited. */
  readonly #overrides = new Map<string, ParameterValue>();
  /** Where the character was in each recorded frame, oldest first. */
  readonly #past = new Map<number, RootMover>();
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

  getParameter(name: string): ParameterValue | undefined {
    return parameterOf(this.instance, name);
  }

  /** Goes back to time 0, and keeps the parameters' values where they still apply. */
  restart(compiled: Compiled): void {
    const [before, { surroundings }] = [this.#take(compiled), this.mover];
    this.dispose();
    this.#past.clear();
    [this.recording, this.mover, this.time] = [new Recorder(compiled.graph.createInstance()), new RootMover(), 0];
    this.#begin(surroundings, before.graph);
  }

  advance(dt: number): void {
    this.#undoTrial();
    this.instance.update(dt);
    this.mover.follow(this.instance);
    this.time += dt;
    this.#past.set(this.recording.lastFrame, this.mover.copy());
    for (const frame of this.#past.keys()) {
      if (frame >= this.recording.firstFrame) break;
      this.#past.delete(frame);
    }
  }

  moverAt(frame: number): RootMover {
    return this.#past.get(frame) ?? this.mover;
  }

  enter(surroundings: Surroundings): void {
    this.#change(() => this.mover.enter(surroundings, this.instance));
  }

  /** Shows each controller that eases at its goal. Time undoes it. */
  settle(): void {
    this.#change(() => undefined);
    forgetPoses(this.instance);
  }

  setParameter(name: string, value: ParameterValue): void {
    this.#change(() => this.instance.set(name, value));
    if (this.instance.graph.parameters.get(name)?.type !== "trigger") this.#overrides.set(name, value);
  }

  transitionTo(path: string): boolean {
    return this.#change(() => this.instance.transitionTo(path));
  }

  /** Plays on with an edited graph. */
  swap(compiled: Compiled): void {
    const before = this.#take(compiled);
    this.#change(() => {
      this.instance.swap(compiled.graph, movedNodes(before.paths, compiled.paths));
      this.mover.place(this.instance);
      this.#carryParameters(before.graph);
    });
  }

  /** Goes back to a recorded frame, and forgets the later ones. */
  rewind(frame: number): void {
    this.#undoTrial();
    this.recording.rewind(frame, this.#movedSince(frame));
    this.time = this.recording.timeOf(frame);
    const { surroundings } = this.mover;
    this.mover = this.moverAt(frame).copy();
    this.mover.enter(surroundings, this.instance);
    for (const [name, { type }] of this.instance.graph.parameters) {
      if (type !== "trigger") this.#overrides.set(name, structuredClone(this.instance.get(name)));
    }
  }

  /** Records the same inputs again with the present graph, on a new instance. Returns why inputs were left out. */
  replay(): readonly string[] {
    this.#undoTrial();
    const { graph, ground } = this.instance;
    const formerPaths = this.#movedSince(this.recording.firstFrame);
    const { recorder, skipped } = replayEdited(this.recording, graph, { formerPaths });
    this.dispose();
    this.recording = recorder;
    this.instance.ground = ground;
    this.#change(() => this.#carryParameters(graph));
    return skipped;
  }

  dispose(): void {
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
    this.#change(() => this.#carryParameters(former));
  }

  #movedSince(frame: number): Map<string, string> {
    return movedNodes(this.compiledAs(this.recording.graphAt(frame)).paths, this.paths);
  }

  #carryParameters(before: Graph) {
    const { parameters } = this.instance.graph;
    // One name gone and one new is a rename, or the undoing of one.
    const gone = [...before.parameters.keys()].filter((name) => !parameters.has(name));
    const added = [...parameters.keys()].filter((name) => !before.parameters.has(name));
    const newName = gone.length === 1 && added.length === 1 ? added[0] : undefined;
    for (const [name, value] of Array.from(this.#overrides)) {
      const now = name === gone[0] ? (newName ?? name) : name;
      const [old, current] = [before.parameters.get(name), parameters.get(now)];
      this.#overrides.delete(name);
      if (old?.type === current?.type && String(old?.default) === String(current?.default))
        this.#overrides.set(now, value);
    }
    for (const [name, parameter] of parameters) {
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
