import type { Graph, Instance, ParameterValue } from "@animgraph/runtime";
import { forgetPoses } from "@animgraph/runtime/authoring";
import { Recorder, replayEdited } from "@animgraph/runtime/debug";
import { Journey, type Surroundings } from "./journey.ts";

/**
 * One run of a graph, from time 0, that can be edited as it goes.
 *
 * A change has to show at once, even while paused, and that takes an update of no length. Such an update would still
 * consume triggers and start smoothing, so it is undone before the next real one: a run gives the very poses that a
 * game gets from the same steps.
 */
export class Playback {
  /** Holds the last minute. */
  recorder: Recorder;
  journey = new Journey();
  time = 0;
  /** The values that the user has set. The other parameters follow their defaults as those are edited. */
  readonly #overrides = new Map<string, ParameterValue>();
  /** Where the character was in each recorded frame, oldest first. */
  readonly #past = new Map<number, Journey>();
  #beforePreview: Uint8Array | undefined;

  /** Takes over the parameter values of an earlier run, where they still apply. */
  constructor(graph: Graph, surroundings: Surroundings, earlier?: Playback) {
    this.recorder = new Recorder(graph.createInstance());
    this.journey.enter(surroundings, this.instance);
    if (earlier) for (const [name, value] of earlier.#overrides) this.#overrides.set(name, value);
    this.#change(() => this.#carryParameters(earlier?.instance.graph ?? graph));
  }

  get instance(): Instance {
    return this.recorder.instance;
  }

  advance(dt: number): void {
    this.#endPreview();
    this.instance.update(dt);
    this.journey.follow(this.instance);
    this.time += dt;
    this.#past.set(this.recorder.lastFrame, this.journey.copy());
    for (const frame of this.#past.keys()) {
      if (frame >= this.recorder.firstFrame) break;
      this.#past.delete(frame);
    }
  }

  journeyAt(frame: number): Journey {
    return this.#past.get(frame) ?? this.journey;
  }

  enter(surroundings: Surroundings): void {
    this.#change(() => this.journey.enter(surroundings, this.instance));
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

  /** `renamed` maps each moved node's new path to its old one. */
  swap(graph: Graph, renamed: Map<string, string>): void {
    const before = this.instance.graph;
    this.#change(() => {
      this.instance.swap(graph, renamed);
      this.journey.place(this.instance);
      this.#carryParameters(before);
    });
  }

  /** Goes back to a recorded frame, and forgets the later ones. `renamed` is as in `swap`, from that frame's graph. */
  rewind(frame: number, renamed: Map<string, string>): void {
    this.#endPreview();
    this.recorder.rewind(frame, renamed);
    this.time = this.recorder.timeOf(frame);
    const { surroundings } = this.journey;
    this.journey = this.journeyAt(frame).copy();
    this.journey.enter(surroundings, this.instance);
    for (const [name, { type }] of this.instance.graph.parameters) {
      if (type !== "trigger") this.#overrides.set(name, structuredClone(this.instance.get(name)));
    }
  }

  /**
   * Records the same inputs again with the present graph, on a new instance. `renamed` is from the oldest frame's graph.
   * Returns why inputs were left out.
   */
  replay(renamed: Map<string, string>): readonly string[] {
    this.#endPreview();
    const { graph, ground } = this.instance;
    const { recorder, skipped } = replayEdited(this.recorder, graph, { formerPaths: renamed });
    this.dispose();
    this.recorder = recorder;
    this.instance.ground = ground;
    this.#change(() => this.#carryParameters(graph));
    return skipped;
  }

  dispose(): void {
    this.recorder.dispose();
    this.instance.dispose();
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
    this.#endPreview();
    try {
      return apply();
    } finally {
      this.recorder.pause();
      this.#beforePreview = this.instance.snapshot();
      this.instance.update(0);
    }
  }

  #endPreview() {
    if (this.#beforePreview) this.instance.restore(this.#beforePreview);
    this.#beforePreview = undefined;
    this.recorder.resume();
  }
}
