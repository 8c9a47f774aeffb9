import type { Address } from "../pose/heap.ts";
import { SCALAR_INDEX } from "../pose/layout.ts";
import type { BakedClip } from "../rig/bake-clip.ts";
import type { PoseSpace } from "../rig/pose-space.ts";
import type { ClipEvents } from "./clip-events.ts";
import type { Request } from "./pose-link.ts";
import type { Slot, State } from "./state.ts";
import { clearTravel, travelAlong } from "./travel.ts";

export interface ClipPlayerParts {
  readonly id: string;
  readonly duration: number;
  readonly baked: BakedClip;
  readonly events: ClipEvents | undefined;
  readonly reverse: boolean;
}

/** One clip in one node. It has no clock: the node says which phases to play. */
export class ClipPlayer {
  readonly id: string;
  /** In seconds. */
  readonly duration: number;
  private readonly space: PoseSpace;
  private readonly baked: BakedClip;
  private readonly events: ClipEvents | undefined;
  private readonly reverse: boolean;

  constructor(space: PoseSpace, { id, duration, baked, events, reverse }: ClipPlayerParts) {
    this.id = id;
    this.duration = duration;
    this.space = space;
    this.baked = baked;
    this.events = events;
    this.reverse = reverse;
  }

  /** Whether it gives any root motion. */
  get travels(): boolean {
    return this.baked.path !== undefined;
  }

  sample(state: State, out: Address, phase: Slot): void {
    const { heap } = this.space;
    heap.f64[SCALAR_INDEX] = (this.reverse ? 1 - state[phase] : state[phase]) * this.duration;
    heap.kernels.sample(out, this.baked.block.address);
  }

  /** Writes the root motion of the played range. */
  travel(state: State, out: Slot, played: Request): void {
    const { path } = this.baked;
    if (path) travelAlong(state, out, path, played.from, played.to, this.reverse);
    else clearTravel(state, out);
  }

  /** Fires the events of the played range, unless they are filtered out or the clip has no weight. */
  fireEvents(state: State, played: Request, weight: Slot): void {
    if (this.events && state[played.emits] !== 0 && state[weight] > 0) this.events.fire(state, played, weight);
  }
}
