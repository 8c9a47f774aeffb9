import type { Instance, ParameterValue } from "@animgraph/runtime";
import { clamp } from "@animgraph/runtime/authoring";
import type { Recording } from "@animgraph/runtime/debug";
import type { NodePaths } from "./compile-document.ts";
import type { LiveRun } from "./live-run.ts";
import { RootMover } from "../world/root-mover.ts";
import { type ExternalRecording, heldFrame, parameterOf, type PlayerSource } from "./source.ts";

/** A character that stands at one frame of a recording: the live run's own, a test's or a game's. */
export class RecordedFrame implements PlayerSource {
  readonly kind = "recorded";
  readonly recording: Recording;
  readonly external: ExternalRecording | undefined;
  isPast = false;
  readonly #run: LiveRun;
  /** Undefined until the recording has a frame, and the run stands in. In playback, `time` lies between two frames. */
  #shown: { readonly instance: Instance; readonly frame: number; time: number } | undefined;

  constructor(run: LiveRun, external?: ExternalRecording) {
    this.#run = run;
    this.external = external;
    this.recording = external?.recording ?? run.recording;
  }

  get instance(): Instance {
    return (this.#shown ?? this.#run).instance;
  }

  get paths(): NodePaths {
    return this.#run.compiledAs(this.instance.graph).paths;
  }

  get mover(): RootMover {
    if (!this.#shown) return this.#run.mover;
    return this.external ? RootMover.under(this.instance) : this.#run.moverAt(this.#shown.frame);
  }

  get time(): number {
    return (this.#shown ?? this.#run).time;
  }

  get frame(): number | undefined {
    return heldFrame(this.recording, this.#shown?.frame);
  }

  /** Whether playing it back has reached its last frame. */
  get isAtEnd(): boolean {
    return this.isPast && this.frame === this.recording.lastFrame;
  }

  getParameter(name: string): ParameterValue | undefined {
    const { instance } = this;
    const former = this.#run.formerName("parameter", name, instance.graph);
    // A new parameter may have taken the name that another had then.
    return this.#run.rename("parameter", former, instance.graph) === name ? parameterOf(instance, former) : undefined;
  }

  /** Stops at a frame, or at the nearest that is held. Without one, it stops where it is. */
  stopAt(frame = this.#shown?.frame): void {
    if (frame !== undefined) this.#show(frame);
    this.isPast = this.#shown !== undefined;
  }

  followNewest(): void {
    this.#show(Infinity);
    this.isPast = false;
  }

  advance(dt: number): void {
    if (!this.#shown || !this.isPast) return this.followNewest();
    const time = this.#shown.time + dt;
    // Sums of the same steps differ in their last bits.
    const reached = this.recording.frameAt(time + 1e-9);
    this.#show(this.recording.timeOf(reached) > time + 1e-9 ? reached - 1 : reached);
    this.#shown.time = Math.max(this.#shown.time, time);
  }

  dispose(): void {
    this.#shown?.instance.dispose();
    this.external?.onClose?.();
  }

  /** Keeps its instance for as long as the frames share a graph, so that the viewport need not bind another. */
  #show(wanted: number) {
    const [{ recording }, before] = [this, this.#shown];
    const frame = heldFrame(recording, clamp(Math.round(wanted), recording.firstFrame, recording.lastFrame));
    if (frame === undefined || frame === before?.frame) return;
    const past = recording.replay(frame);
    const instance = before?.instance.graph === past.graph ? copyInto(before.instance, past) : past;
    if (instance === past) before?.instance.dispose();
    this.#shown = { instance, frame, time: recording.timeOf(frame) };
  }
}

function copyInto(instance: Instance, past: Instance): Instance {
  instance.restore(past.snapshot());
  instance.ground = past.ground;
  for (const [name, { type }] of past.graph.parameters) if (type === "string") instance.set(name, past.get(name));
  past.dispose();
  return instance;
}
