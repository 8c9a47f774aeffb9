// The only ways in for the recorder, hot reload and the live link.
import type { PlayOptions } from "../node/definition.ts";
import type { GroundQuery } from "../state/world.ts";
import type { Graph, Instance } from "./instance.ts";
import type { ClipSetOptions, CrossFadeOptions } from "./options.ts";
import type { ParameterSlot } from "./program.ts";

/** A call from game code, with its arguments. `set` is that of a string parameter. */
export type Call =
  | { readonly call: "switchTo" | "transitionTo"; readonly state: string }
  | ({ readonly call: "crossFade"; readonly state: string } & CrossFadeOptions)
  | ({ readonly call: "useClipSet"; readonly clipSet?: string } & ClipSetOptions)
  | { readonly call: "jumpToSection"; readonly slot: string; readonly section: string }
  | { readonly call: "linkSections"; readonly slot: string; readonly from: string; readonly to?: string }
  | ({ readonly call: "play"; readonly slot: string; readonly clip: string } & PlayOptions)
  | { readonly call: "stop"; readonly slot: string; readonly fadeOut?: number }
  | { readonly call: "set"; readonly parameter: string; readonly text: string };

/** Why an instance runs its graph. To settle is to work out a state that is looked at before its first update. */
export type Run = "update" | "pose" | "settle";

/**
 * Hears of all that changes an instance, and of no call that is refused. It reads numbers from the instance's state,
 * since passing a float would box it. `observer.test.ts` fails on a method of `Instance` that it does not hear of.
 */
export interface InstanceObserver {
  didSet(name: string, parameter: ParameterSlot): void;
  didPlace(): void;
  didFeed(name: string, numbers: Float64Array): void;
  didCall(call: Call): void;
  didRestore(): void;
  didSwap(former: Graph): void;
  /** Returns the ground for that run to ask. */
  willRun(run: Run): GroundQuery | undefined;
  willDispose(): void;
}

export type NameKind =
  "parameter" | "state" | "slot" | "clip" | "mask" | "section" | "event" | "curve" | "clip set" | "External Pose node";

/** Hears of each name that game code passes to an instance, before it is looked up. It may swap the instance. */
export interface NameObserver {
  /** `slot` is the path of the Slot node that a clip, a mask or a section is for. */
  willUse(kind: NameKind, name: string, slot?: string): void;
  willReadEvents(): void;
}

/** Keeps the instances of a graph on its newest version. */
export interface GraphObserver {
  /** The version that `createInstance` makes. */
  readonly latest: Graph;
  /** Hears of an instance that was made from the graph, or swapped to it. */
  adopt(instance: Instance): void;
}
