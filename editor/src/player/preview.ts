import type { GraphDocument, Instance, Rig } from "@animgraph/runtime";
import { compileTolerant } from "@animgraph/runtime/authoring";
import type { Model } from "../document/model.ts";

/** Something to show in place of the graph, such as a clip. */
export interface PreviewSubject {
  readonly label: string;
  /** The graph to play, made again after each edit, and the seconds after which its clock starts over. */
  describe(model: Model, rig: Rig): { document: GraphDocument; length: number };
}

/** A loop shows its first frame at its very end, so seeking stops this many seconds short. */
const BEFORE_END = 1e-5;

/** A subject's own run, which can be scrubbed. */
export class Preview {
  readonly instance: Instance;
  time = 0;
  readonly #subject: PreviewSubject;
  #length: number;
  #start: Uint8Array;

  constructor(subject: PreviewSubject, model: Model, rig: Rig) {
    const { document, length } = subject.describe(model, rig);
    this.#subject = subject;
    this.#length = length;
    this.instance = compileTolerant(document, rig).graph.createInstance();
    this.#start = this.instance.snapshot();
    this.seek(0);
  }

  follow(model: Model): void {
    const { rig } = this.instance.graph;
    const { document, length } = this.#subject.describe(model, rig);
    const { graph } = compileTolerant(document, rig);
    const fresh = graph.createInstance();
    this.#start = fresh.snapshot();
    fresh.dispose();
    this.#length = length;
    this.instance.swap(graph);
    this.seek(this.time);
  }

  advance(dt: number): void {
    this.instance.update(dt);
    this.time = this.#length > 0 ? (this.time + dt) % this.#length : 0;
  }

  seek(time: number): void {
    this.time = Math.max(0, Math.min(time, this.#length - BEFORE_END));
    this.instance.restore(this.#start);
    this.instance.update(this.time);
  }
}
