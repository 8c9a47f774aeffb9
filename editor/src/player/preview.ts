import { forgetPoses } from "@animgraph/runtime/authoring";
import type { Graph, GraphDocument, Instance, ParameterValue, Rig } from "@animgraph/runtime";
import { compileTolerant, isValueOf } from "@animgraph/runtime/authoring";
import type { Model, NodeId } from "@animgraph/pipeline/document/model.ts";
import { linkedSources } from "../files/linked/linked-sources.ts";
import { Journey, type Surroundings } from "./journey.ts";
import { overReference } from "./over-reference.ts";

interface Description {
  readonly document: GraphDocument;
  /** The seconds after which its clock starts over. With `Infinity`, it plays on through edits. */
  readonly length: number;
  /** Where the editor's nodes are in the document, so that a renamed one keeps its clock. */
  readonly paths?: ReadonlyMap<NodeId, string>;
}

/** Something to show in place of the graph, such as a clip. */
export interface PreviewSubject {
  readonly label: string;
  /** The graph to play, made again after each edit. */
  describe(model: Model, rig: Rig): Description;
  /** A parameter's value, in place of its default. */
  readonly parameter?: (name: string) => ParameterValue | undefined;
}

/** A loop shows its first frame at its very end, so seeking stops this many seconds short. */
const BEFORE_END = 1e-5;

function compileSubject(document: GraphDocument, rig: Rig): Graph {
  const sources = linkedSources(document, rig);
  return compileTolerant(document, rig, { ...sources, nodes: [...sources.nodes, overReference] }).graph;
}

/** A subject's own run, which can be scrubbed. */
export class Preview {
  readonly instance: Instance;
  readonly journey = new Journey();
  time = 0;
  readonly #subject: PreviewSubject;
  #length: number;
  #paths: Description["paths"];
  #start: Uint8Array;

  constructor(subject: PreviewSubject, model: Model, rig: Rig, surroundings: Surroundings) {
    const { document, length, paths } = subject.describe(model, rig);
    this.#subject = subject;
    this.#length = length;
    this.#paths = paths;
    this.instance = compileSubject(document, rig).createInstance();
    this.#start = this.instance.snapshot();
    this.journey.enter(surroundings, this.instance);
    this.seek(0);
  }

  /** Undefined for a node that is not part of the subject. */
  pathOf(node: NodeId): string | undefined {
    return this.#paths?.get(node);
  }

  enter(surroundings: Surroundings): void {
    this.journey.enter(surroundings, this.instance);
    this.#show(0);
  }

  /** As `Playback.settle`, straight after a change. */
  settle(): void {
    forgetPoses(this.instance);
  }

  follow(model: Model): void {
    const { rig } = this.instance.graph;
    const { document, length, paths } = this.#subject.describe(model, rig);
    const graph = compileSubject(document, rig);
    const fresh = graph.createInstance();
    this.#start = fresh.snapshot();
    fresh.dispose();
    this.#length = length;
    this.instance.swap(graph, new Map([...(paths ?? [])].map(([id, path]) => [path, this.#paths?.get(id) ?? path])));
    this.#paths = paths;
    if (length === Infinity) this.#show(0);
    else this.seek(this.time);
  }

  advance(dt: number): void {
    this.instance.update(dt);
    this.journey.follow(this.instance);
    this.time = this.#length > 0 ? (this.time + dt) % this.#length : 0;
  }

  seek(time: number): void {
    this.time = Math.max(0, Math.min(time, this.#length - BEFORE_END));
    this.instance.restore(this.#start);
    this.journey.place(this.instance);
    this.#show(this.time);
  }

  #show(dt: number) {
    for (const [name, { type }] of this.instance.graph.parameters) {
      const value = type === "trigger" ? undefined : this.#subject.parameter?.(name);
      if (value !== undefined && isValueOf(type, value)) this.instance.set(name, value);
    }
    this.instance.update(dt);
  }
}
