import type { Instance } from "../../graph/instance/instance.ts";
import { Recorder } from "../recording/recorder.ts";
import { type Answer, linkLimits, type Of } from "./protocol.ts";
import { versionOf } from "./versions.ts";

/** It keeps a piece of a recording within one message. */
const RECORDING_BYTES = 16e6;

export const shorten = (name: string): string => name.slice(0, linkLimits.name);

/** A game's characters, and their recorders. It keeps none of them alive. */
export class Roster {
  private readonly members = new Map<number, WeakRef<Instance>>();
  private readonly dropped = new FinalizationRegistry<number>((id) => this.members.delete(id));
  private readonly names = new WeakMap<Instance, string>();
  private readonly recorders = new WeakMap<Instance, Recorder>();
  /** Those that are recorded whether or not an editor watches. */
  private readonly chosen = new WeakSet<Instance>();
  private earliest: WeakRef<Instance>[] = [];
  private readonly mostEarliest: number;
  private lastId = 0;

  constructor(mostEarliest: number) {
    this.mostEarliest = mostEarliest;
  }

  add(instance: Instance): void {
    const member = new WeakRef(instance);
    this.members.set(++this.lastId, member);
    this.dropped.register(instance, this.lastId);
    for (const each of this.earliest) if (each.deref()?.isDisposed) this.forgetPast(each.deref()!);
    this.earliest = this.earliest.filter((each) => each.deref()?.isDisposed === false);
    if (this.earliest.length >= this.mostEarliest) return;
    try {
      this.choose(instance);
      this.earliest.push(member);
    } catch {
      // The game has its own recorder on it. An editor that asks for this character hears so.
    }
  }

  choose(instance: Instance, name?: string): Recorder {
    const recorder = this.recorderOf(instance);
    this.chosen.add(instance);
    if (name !== undefined) this.names.set(instance, name);
    return recorder;
  }

  find(id: number): Instance | undefined {
    const instance = this.members.get(id)?.deref();
    return instance?.isDisposed ? undefined : instance;
  }

  recorderOf(instance: Instance): Recorder {
    if (!this.recorders.has(instance)) this.recorders.set(instance, new Recorder(instance, { bytes: RECORDING_BYTES }));
    return this.recorders.get(instance)!;
  }

  /** Call it when the last editor has stopped watching a character. */
  release(instance: Instance): void {
    if (!this.chosen.has(instance)) this.forgetPast(instance);
  }

  /** Those with names of their own come first. */
  list(search: string): Pick<Of<Answer, "characters">, "total" | "characters"> {
    const found = [...this.members.keys()].flatMap((id) => {
      const instance = this.find(id);
      const graph = instance && versionOf(instance.graph)?.fileName;
      if (!instance || graph === undefined) return [];
      const name = this.names.get(instance) ?? `Character ${id}`;
      return `${name} ${graph}`.toLowerCase().includes(search.toLowerCase()) ? { id, instance, name, graph } : [];
    });
    found.sort((a, b) => Number(this.names.has(b.instance)) - Number(this.names.has(a.instance)));
    const characters = found.slice(0, linkLimits.listed).map(({ id, instance, name, graph }) => ({
      id,
      name: shorten(name),
      graph: shorten(graph),
      state: shorten(instance.states[0] ?? ""),
      hasPast: this.recorders.has(instance),
    }));
    return { total: found.length, characters };
  }

  dispose(): void {
    for (const member of this.members.values()) if (member.deref()) this.forgetPast(member.deref()!);
    this.members.clear();
  }

  private forgetPast(instance: Instance): void {
    this.recorders.get(instance)?.dispose();
    this.recorders.delete(instance);
  }
}
