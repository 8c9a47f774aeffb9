import type { Address, Heap } from "../../pose/heap.ts";
import { SCALAR_INDEX } from "../../pose/layout.ts";
import type { BakedClip } from "../../rig/clips/bake-clip.ts";
import type { PoseSpace } from "../../rig/pose-space.ts";
import { mirroredPath, type RootPathMeasures, type RootPath } from "../../rig/clips/root-path.ts";
import type { ClipEvents } from "./clip-events.ts";
import type { Delta, PhaseRange, PoseLink } from "../playback/pose-link.ts";
import type { Slot, State } from "../state/state.ts";
import type { ClipMarkers, Marker } from "../playback/markers.ts";
import { clearRootMotion, rootMotionAlong, type Stride, strideOf } from "../playback/root-motion.ts";

export interface ClipPlayerParts {
  readonly id: string;
  readonly duration: number;
  readonly baked: BakedClip;
  readonly events: ClipEvents | undefined;
  readonly markers: ClipMarkers;
  readonly delta: Delta | undefined;
  readonly reverse: boolean;
  /** @internal */
  readonly timeOf: ClipPlayer["timeOf"];
  /** Set to play it mirrored: a buffer to sample into, and the step from there to the output. */
  readonly mirror: { readonly scratch: Address; apply(out: Address, pose: Address): void } | undefined;
}

/** One clip in one node. It has no clock: the node says which phases to play. */
export class ClipPlayer {
  readonly id: string;
  /** In seconds. */
  readonly duration: number;
  /** The slot of its marker table, or 0. */
  readonly markers: number;
  readonly markerList: readonly Marker[];
  /** Set for an additive clip. */
  readonly delta: Delta | undefined;
  /** @internal Set if its root motion is as simple as that. */
  readonly stride: Stride | undefined;
  /** @internal What `fireEvents` last let through, for any character. A reader clears `played` in its `advance`. */
  played: PhaseRange | undefined;
  /** @internal */
  weight: Slot | undefined;
  /** @internal Where a moment that a node times for the graph's own clip is in this one, which a set may have put in. */
  readonly timeOf: (moment: { readonly name: string; readonly time: number }) => number;
  /** @internal */
  readonly baked: BakedClip;
  private readonly heap: Heap;
  private readonly keys: Address;
  private readonly path: RootPath | undefined;
  private readonly events: ClipEvents | undefined;
  private readonly reverse: boolean;
  private readonly mirror: ClipPlayerParts["mirror"];

  /** @internal */
  constructor(space: PoseSpace, parts: ClipPlayerParts) {
    const { id, duration, baked, events, markers, delta, reverse, mirror } = parts;
    this.timeOf = parts.timeOf;
    this.id = id;
    this.duration = duration;
    this.markers = markers.table;
    this.markerList = markers.list;
    this.delta = delta;
    this.heap = space.heap;
    this.keys = baked.block.address;
    this.baked = baked;
    this.path = mirror && baked.path ? mirroredPath(baked.path) : baked.path;
    this.stride = reverse ? undefined : strideOf(this.path);
    this.events = events;
    this.reverse = reverse;
    this.mirror = mirror;
  }

  /** Whether it gives any root motion. */
  get travels(): boolean {
    return this.path !== undefined;
  }

  /** The morphs that it animates, by their index in the rig. */
  get morphs(): readonly number[] {
    return this.baked.morphs;
  }

  get hasEvents(): boolean {
    return this.events !== undefined;
  }

  /** What a cycle of the clip travels as it was authored, on every axis. */
  get measures(): RootPathMeasures {
    return this.baked.measure();
  }

  /** Writes its pose at a phase, from 0 to 1. */
  sample(state: State, out: Address, phase: Slot): void {
    const { heap, mirror } = this;
    heap.f64[SCALAR_INDEX] = (this.reverse ? 1 - state[phase] : state[phase]) * this.duration;
    heap.kernels.sample(mirror ? mirror.scratch : out, this.keys);
    mirror?.apply(out, mirror.scratch);
  }

  /** Writes the root motion of the played range. */
  travel(state: State, out: Slot, played: PhaseRange): void {
    if (this.path) rootMotionAlong(state, out, this.path, played, this.reverse);
    else clearRootMotion(state, out);
  }

  /** Fires the events of the played range, unless the node's request filters them out or the clip has no weight. */
  fireEvents(state: State, played: PhaseRange, out: PoseLink, weight: Slot): void {
    if (!this.events || state[out.emits] === 0) return;
    this.played = played;
    this.weight = weight;
    if (state[weight] > 0) this.events.fire(state, played, weight);
    this.events.foresee(state, played, out);
  }
}
