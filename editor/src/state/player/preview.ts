import { asObject, getKey } from "@animgraph/pipeline/document/json.ts";
import type { Model, NodeId } from "@animgraph/pipeline/document/model.ts";
import type { Graph, GraphDocument, Instance, ParameterValue, Rig } from "@animgraph/runtime";
import { compileTolerant, forgetPoses, isValueOf } from "@animgraph/runtime/authoring";
import type { Recording } from "@animgraph/runtime/debug";
import { advanceCharacter } from "../world/advance.ts";
import { type FindSources, movedNodes, type NodePaths } from "./compile-document.ts";
import type { LiveRun } from "./live-run.ts";
import { overReference } from "./over-reference.ts";
import { RagdollRun } from "../world/ragdoll-run.ts";
import type { RecordedFrame } from "./recorded-frame.ts";
import { RootMover, type Surroundings } from "../world/root-mover.ts";
import { clipSetIn, type ExternalRecording, type PlayerSource } from "./source.ts";

interface Description {
  readonly document: GraphDocument;
  /** The seconds after which its clock starts over. With `Infinity`, it plays on through edits. */
  readonly length: number;
  /** Where the editor's nodes are in the document. */
  readonly paths?: NodePaths;
}

/** Something to show in place of the graph, such as a clip. */
export interface PreviewSubject {
  readonly label: string;
  /** Set for a node's preview, which follows the parameters and ends when the node gives no pose. */
  readonly node?: NodeId;
  /** The graph to play, made again after each edit. */
  describe(model: Model, rig: Rig, findSources: FindSources): Description;
}

/** A loop shows its first frame at its very end, so seeking stops this many seconds short. */
const BEFORE_END = 1e-5;

const NO_PATHS: NodePaths = new Map();

interface PreviewOptions {
  readonly covered: LiveRun | RecordedFrame;
  /** Whether the covered source plays on afterwards. */
  readonly wasPlaying: boolean;
  readonly model: Model;
  readonly rig: Rig;
  readonly findSources: FindSources;
  readonly surroundings: Surroundings;
}

/** A subject's own run, which can be scrubbed. It covers another source, which waits. */
export class Preview implements PlayerSource {
  readonly kind = "preview";
  readonly subject: PreviewSubject;
  readonly covered: LiveRun | RecordedFrame;
  readonly wasPlaying: boolean;
  readonly instance: Instance;
  readonly mover = new RootMover();
  readonly ragdoll = new RagdollRun();
  time = 0;
  /** The parameters that were set meanwhile, for the covered source to take over. */
  values = new Map<string, ParameterValue>();
  readonly #compile: (model: Model) => Description & { model: Model; graph: Graph; start: Uint8Array };
  #shown;

  constructor(subject: PreviewSubject, { covered, wasPlaying, model, rig, findSources, surroundings }: PreviewOptions) {
    [this.subject, this.covered, this.wasPlaying] = [subject, covered, wasPlaying];
    this.#compile = (edited) => {
      const description = subject.describe(edited, rig, findSources);
      const sources = findSources(description.document, rig);
      const nodes = [...sources.nodes, overReference];
      const { graph } = compileTolerant(description.document, rig, { ...sources, nodes });
      const fresh = graph.createInstance();
      const start = fresh.snapshot();
      fresh.dispose();
      return { ...description, model: edited, graph, start };
    };
    this.#shown = this.#compile(model);
    this.instance = this.#shown.graph.createInstance();
    this.mover.enter(surroundings, this.instance);
    this.seek(0);
  }

  get paths(): NodePaths {
    return this.#shown.paths ?? NO_PATHS;
  }

  get recording(): Recording {
    return this.covered.recording;
  }

  get frame(): number | undefined {
    return this.covered.frame;
  }

  get isPast(): boolean {
    return this.covered.isPast;
  }

  get external(): ExternalRecording | undefined {
    return this.covered.external;
  }

  getParameter(name: string): ParameterValue | undefined {
    return this.values.get(name) ?? this.covered.getParameter(name);
  }

  setParameter(name: string, value: ParameterValue): void {
    this.instance.set(name, value);
    if (this.instance.graph.parameters.get(name)?.type !== "trigger") this.values.set(name, value);
  }

  enter(surroundings: Surroundings): void {
    this.ragdoll.enter(surroundings.terrain);
    this.mover.enter(surroundings, this.instance);
    this.#update(0);
  }

  /** Shows each controller that eases at its goal. */
  settle(): void {
    this.instance.update(0);
    forgetPoses(this.instance);
  }

  /** A value stays with a parameter that is unchanged or only renamed. It may not fit one that was edited. */
  carryValues({ settings }: Model): void {
    const names = new Map(Object.entries(asObject(settings.parameters)).map(([name, entry]) => [entry, name]));
    const kept = [...this.values].flatMap(([name, value]) => {
      const now = names.get(getKey(this.#shown.model.settings.parameters, name));
      return now === undefined ? [] : [[now, value] as const];
    });
    this.values = new Map(kept);
  }

  follow(model: Model): void {
    const [former, paths] = [this.#shown.graph, this.paths];
    this.#shown = this.#compile(model);
    this.instance.swap(this.#shown.graph, movedNodes(paths, this.paths));
    former.dispose();
    if (this.#shown.length === Infinity) this.#update(0);
    else this.seek(this.time);
  }

  advance(dt: number): void {
    const { length } = this.#shown;
    advanceCharacter(this, dt);
    this.time = length > 0 ? (this.time + dt) % length : 0;
  }

  seek(time: number): void {
    this.time = Math.max(0, Math.min(time, this.#shown.length - BEFORE_END));
    this.ragdoll.stop();
    this.instance.restore(this.#shown.start);
    this.mover.place(this.instance);
    this.#update(this.time);
  }

  dispose(): void {
    this.ragdoll.stop();
    this.instance.dispose();
    this.#shown.graph.dispose();
  }

  #update(dt: number) {
    for (const [name, { type }] of this.subject.node === undefined ? [] : this.instance.graph.parameters) {
      const value = type === "trigger" ? undefined : this.getParameter(name);
      if (value !== undefined && isValueOf(type, value)) this.instance.set(name, value);
    }
    this.instance.useClipSet(clipSetIn(this.instance.graph, this.covered.instance.clipSet), { duration: 0 });
    this.instance.update(dt);
  }
}
