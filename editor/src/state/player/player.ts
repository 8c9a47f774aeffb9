import type { Model, NodeId } from "@animgraph/pipeline/document/model.ts";
import { hasGoals } from "@animgraph/pipeline/document/nodes/goals.ts";
import type { ParameterValue, Rig } from "@animgraph/runtime";
import { inspectMachine, inspectNode, type MachineReadings, type NodeReadings } from "@animgraph/runtime/authoring";
import { createStore, type StoreApi } from "zustand/vanilla";
import { shallow } from "zustand/vanilla/shallow";
import { surroundingsOf } from "../world/surroundings.ts";
import { ClipBaker } from "./baking/clip-baker.ts";
import type { Checked, Compiled, FindSources } from "./compile-document.ts";
import { Compiler } from "./compiler.ts";
import { LiveRun } from "./live-run.ts";
import { nodePreview, poseOutputOf } from "./node-preview.ts";
import { Preview, type PreviewSubject } from "./preview.ts";
import { createReadings } from "./readings.ts";
import { RecordedFrame } from "./recorded-frame.ts";
import { createSignal } from "./signal.ts";
import type { ExternalRecording } from "./source.ts";
import { terrains } from "../world/terrain.ts";
import { createTicker } from "./ticker.ts";

/** The length of one step, in seconds. It is also the default of `animgraph eval`. */
const FRAME_SECONDS = 1 / 60;

/** The controls of the clock, which carry over from one project to the next. */
export interface Transport {
  readonly playing: boolean;
  /** Seconds of animation per second. */
  readonly speed: number;
  /** Whether root motion carries the character over the floor, or the floor slides under it. */
  readonly movesWithRootMotion: boolean;
}

const STOPPED: Transport = { playing: false, speed: 1, movesWithRootMotion: false };

type AnySource = LiveRun | RecordedFrame | Preview;

/** Plays a document on a character, and shows one source at a time. It knows nothing of the viewport. */
export class Player {
  /** It also notifies after a compile, and when the source's `instance` or `isPast` changes. For frames, see `onFrame`. */
  readonly store: StoreApi<Transport & { readonly source: AnySource }>;
  /** The graph's own run, which waits while another source is shown. */
  readonly run: LiveRun;
  readonly #frames = createSignal();
  readonly #updates = createSignal();
  /** Calls back whenever there is something new to show: time passed, or the graph or a parameter changed. */
  readonly onFrame = this.#frames.listen;
  /** Calls back after every step of time, while the instance's `events` and `rootMotion` are that step's. */
  readonly onUpdate = this.#updates.listen;
  readonly #findSources: FindSources;
  readonly #compiler: Compiler;
  /** While it is busy, an earlier graph plays on. */
  readonly baker = new ClipBaker(() => this.#catchUp());
  /** The open document's problems. While its clips are being baked, those are only the errors. */
  readonly checked: StoreApi<Checked>;
  readonly #readings = createReadings(inspectNode);
  readonly #machineReadings = createReadings(inspectMachine);
  readonly #ticker = createTicker((seconds) => {
    this.#advance(seconds * this.store.getState().speed);
    this.showFrame();
  });
  /** The latest, which may have another layout than the one that was compiled. */
  #model: Model;
  #rig: Rig | undefined;
  #source: AnySource;
  #published: readonly unknown[] = [];

  constructor(findSources: FindSources, model: Model, rig: Rig | undefined, transport = STOPPED) {
    this.#findSources = findSources;
    this.#compiler = new Compiler(findSources, this.baker);
    this.#model = model;
    this.#rig = rig;
    const { compiled, checked } = this.#compiler.compile(model, rig);
    this.checked = createStore(() => checked);
    const surroundings = surroundingsOf(model, transport.movesWithRootMotion);
    this.#source = this.run = new LiveRun(compiled ?? this.#compiler.standIn(model, rig), surroundings);
    this.store = createStore(() => ({ ...transport, source: this.#source }));
    if (transport.playing) this.#ticker.start();
    this.#showChange();
  }

  get source(): AnySource {
    return this.#source;
  }

  /** The latest compile of the document whose clips were all baked. */
  get compiled(): Compiled {
    return this.run.compiled;
  }

  get playing(): boolean {
    return this.store.getState().playing;
  }

  /** As it would be after a preview. */
  get transport(): Transport {
    const { speed, movesWithRootMotion } = this.store.getState();
    return { speed, movesWithRootMotion, playing: this.#preview?.wasPlaying ?? this.playing };
  }

  /** What the preview shows, while there is one. */
  get previewing(): PreviewSubject | undefined {
    return this.#preview?.subject;
  }

  /** The clip set of the run or of the recorded frame on show, under its present name. */
  get clipSet(): string | undefined {
    const { clipSet, graph } = this.#uncovered.instance;
    return clipSet === undefined ? undefined : this.run.rename("clip set", clipSet, graph);
  }

  get #preview(): Preview | undefined {
    return this.#source.kind === "preview" ? this.#source : undefined;
  }

  get #uncovered(): LiveRun | RecordedFrame {
    return this.#source.kind === "preview" ? this.#source.covered : this.#source;
  }

  /** Follows an edit, or another character. It compiles nothing when only the layout has changed. */
  load(model: Model, rig: Rig | undefined, filesChanged: boolean): void {
    this.#surround(model);
    const before = this.checked.getState().model;
    const isSameGraph = before.nodes === model.nodes && before.settings === model.settings;
    if (isSameGraph && this.#rig === rig && !filesChanged) return;
    this.#rig = rig;
    this.#catchUp();
  }

  play(): void {
    this.store.setState({ playing: true });
    this.#ticker.start();
  }

  pause(): void {
    this.#ticker.stop();
    if (this.#uncovered.kind === "recorded") this.#uncovered.stopAt();
    this.store.setState({ playing: false });
    this.#publish();
  }

  /** Pauses, then advances by whole steps, whatever the speed. */
  step(count = 1, dt = FRAME_SECONDS): void {
    this.pause();
    const { source } = this;
    if (source.kind === "recorded") {
      if (source.external || !source.isAtEnd) return this.goToFrame((source.frame ?? Infinity) + count);
      this.goLive();
    }
    for (let frame = 0; frame < count; frame++) this.#advance(dt);
    this.showFrame();
  }

  /** Goes back to time 0, and keeps the parameters' values. */
  restart(): void {
    if (this.#preview) this.#preview.seek(0);
    else if (this.source.external) this.goToFrame(0);
    else this.#restartRun(this.compiled);
    this.showFrame();
  }

  setSpeed(speed: number): void {
    this.store.setState({ speed });
  }

  toggleRootMotion(): void {
    this.store.setState(({ movesWithRootMotion }) => ({ movesWithRootMotion: !movesWithRootMotion }));
    this.#surround();
    this.showFrame();
  }

  /** Shows a subject, paused, and gives it the clock until `endPreview`. Does nothing without a character. */
  preview(subject: PreviewSubject): void {
    const { model, rig } = this.compiled;
    if (!rig) return;
    const [covered, wasPlaying, { surroundings }] = [this.#uncovered, this.transport.playing, this.run.mover];
    this.pause();
    const findSources = this.#findSources;
    this.#switchTo(new Preview(subject, { covered, wasPlaying, model, rig, findSources, surroundings }));
  }

  /** Shows one node's pose, or goes back to the graph if that node is showing. */
  togglePreviewOf(id: NodeId): void {
    const node = this.previewing?.node === id ? undefined : this.compiled.model.nodes.get(id);
    this.endPreview();
    const { playing } = this;
    if (node) this.preview(nodePreview(node));
    if (playing) this.play();
  }

  /** Pauses the preview at a time. */
  seekPreview(time: number): void {
    if (!this.#preview) return;
    this.pause();
    this.#preview.seek(time);
    this.showFrame();
  }

  /** Gives back the source that a preview covers, exactly as it was left but for the parameters that were set. */
  endPreview(): void {
    const ended = this.#preview;
    if (!ended) return;
    this.#switchTo(ended.covered);
    for (const [name, value] of ended.values) this.setParameter(name, value);
    if (ended.wasPlaying) this.play();
    else this.pause();
  }

  /**
   * Throws for an unknown name or a value of the wrong type, as a game's instance does. A node's preview follows the
   * value. Any other preview ends, and so does the past, since they would hide the effect. `isHeld` marks a value that
   * lasts only while a key is down.
   */
  setParameter(name: string, value: ParameterValue, isHeld = false): void {
    if (this.#preview?.subject.node !== undefined) {
      this.#preview.setParameter(name, value);
      if (!this.playing) this.#preview.settle();
      return this.showFrame();
    }
    this.goLive();
    if (this.source.external?.setParameter) return this.source.external.setParameter(name, value);
    this.closeRecording();
    this.run.setParameter(name, value, isHeld);
    this.#showChange();
  }

  /** Plays a set, or with undefined the graph's own clips. As for a parameter, only a node's preview stays. */
  useClipSet(name: string | undefined): void {
    const node = this.previewing?.node;
    this.closeRecording();
    this.goLive();
    this.run.useClipSet(name, this.playing);
    if (node !== undefined) this.togglePreviewOf(node);
    this.#showChange();
  }

  /** Undefined for a node that is no part of the source. */
  inspect(node: NodeId): NodeReadings | undefined {
    return this.#readings.at(this.source.instance, this.source.paths.get(node));
  }

  /** Undefined while the machine is not running. */
  inspectMachine(node: NodeId): MachineReadings | undefined {
    return this.#machineReadings.at(this.source.instance, this.source.paths.get(node));
  }

  /** Fades the character to a state. Throws for a state that is not in the running graph. */
  crossFade(state: NodeId): void {
    this.closeRecording();
    this.goLive();
    this.run.crossFade(this.run.paths.get(state) ?? "");
    this.showFrame();
  }

  /** Pauses, and shows a recorded frame everywhere, or the nearest that is held. Playing then runs through the later ones. */
  goToFrame(frame: number): void {
    this.endPreview();
    this.pause();
    const { source } = this;
    if (source.kind !== "recorded" && source.frame === undefined) return;
    const recorded = source.kind === "recorded" ? source : new RecordedFrame(this.run);
    recorded.stopAt(frame);
    this.#switchTo(recorded);
  }

  /** Leaves a preview, the past, and a recording that is not live. The run is exactly as it was left. */
  goLive(): void {
    this.endPreview();
    const { source } = this;
    if (source.kind !== "recorded") return;
    if (!source.external?.isLive) return this.#switchTo(this.run);
    if (!source.isPast) return;
    source.followNewest();
    this.play();
    this.showFrame();
  }

  /** Shows the newest frame of a game's or a test's recording, and follows a live one while playing. */
  openRecording(external: ExternalRecording): void {
    this.endPreview();
    const recorded = new RecordedFrame(this.run, external);
    if (external.isLive) recorded.followNewest();
    else recorded.stopAt(Infinity);
    this.#switchTo(recorded);
    if (external.isLive) this.play();
  }

  /** Goes back from an external recording to the graph's own run. */
  closeRecording(): void {
    if (!this.source.external) return;
    this.endPreview();
    this.#switchTo(this.run);
  }

  /** Makes the frame on show the present of the graph's own run, and plays on. The later frames are dropped. */
  playFromHere(): void {
    const { isPast, external, frame } = this.source;
    if (!isPast || external || frame === undefined) return;
    this.run.rewind(frame);
    this.goLive();
    this.play();
  }

  /** Plays the own run's recorded inputs through the graph as it is now. Returns why inputs were left out. */
  replayInputs(): readonly string[] {
    this.closeRecording();
    this.endPreview();
    const { frame, isPast } = this.source;
    if (frame === undefined) return [];
    const skipped = this.run.replay();
    const recorded = isPast ? new RecordedFrame(this.run) : undefined;
    recorded?.stopAt(frame);
    this.#switchTo(recorded ?? this.run);
    return skipped;
  }

  /** Has every listener read the source again. */
  showFrame(): void {
    this.#publish();
    this.#frames.emit();
  }

  dispose(): void {
    this.#ticker.stop();
    this.baker.order([]);
    this.#frames.clear();
    this.#updates.clear();
    const sources = new Set([this.source, this.#uncovered, this.run]);
    // A panel that unmounts later finds no preview to end.
    this.#source = this.run;
    for (const source of sources) source.dispose();
    this.#compiler.dispose();
  }

  /** Plays the latest document, unless it has to wait for its clips. */
  #catchUp() {
    const { compiled, checked } = this.#compiler.compile(this.#model, this.#rig);
    if (this.compiled.rig !== this.#rig) this.#restartRun(compiled ?? this.#compiler.standIn(this.#model, this.#rig));
    else if (compiled) this.run.swap(compiled);
    if (compiled) {
      const { model } = compiled;
      this.#preview?.carryValues(model);
      console.timeStamp?.("swapped");
      const node = this.previewing?.node;
      if (node !== undefined && poseOutputOf(model, node) === undefined) this.endPreview();
      this.#preview?.follow(model);
    }
    this.#showChange();
    this.checked.setState(checked, true);
    if (compiled) this.baker.order([]);
  }

  /** Disposes the former source, unless it is the run or lies under the next. */
  #switchTo(next: AnySource) {
    const former = this.#source;
    this.#source = next;
    this.#publish();
    if (![next, this.#uncovered, this.run].includes(former)) former.dispose();
    this.showFrame();
  }

  #restartRun(compiled: Compiled) {
    this.endPreview();
    if (!this.source.external?.isLive) this.#switchTo(this.run);
    this.run.restart(compiled);
  }

  #advance(dt: number) {
    const { source } = this;
    if (source.kind === "recorded" && source.isAtEnd)
      return source.external?.isLive === false ? this.pause() : this.goLive();
    source.advance(dt);
    this.#publish();
    if (source.kind !== "recorded") this.#updates.emit();
  }

  #publish() {
    this.#readings.forget();
    this.#machineReadings.forget();
    const { source } = this;
    const shown = [source, source.instance, source.isPast, this.compiled];
    if (shallow(shown, this.#published)) return;
    this.#published = shown;
    this.store.setState({ source });
  }

  #surround(model = this.#model) {
    this.#model = model;
    const surroundings = surroundingsOf(model, this.store.getState().movesWithRootMotion);
    if (shallow(surroundings, this.run.mover.surroundings)) return;
    for (const run of [this.run, this.#preview]) run?.enter(surroundings);
    this.#showChange();
  }

  /** A controller that eases toward its goal would not move while paused, so it is shown where it is heading. */
  #showChange() {
    const hasTargets = this.run.mover.terrain !== terrains.flat || hasGoals(this.#model);
    if (hasTargets && !this.playing) (this.#preview ?? this.run).settle();
    this.showFrame();
  }
}
