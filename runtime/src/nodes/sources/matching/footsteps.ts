import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { PoseLink } from "../../../graph/playback/pose-link.ts";
import type { Slot, State, Step } from "../../../graph/state/state.ts";
import type { Real } from "../../controllers/kit/geometry.ts";
import type { Cursor } from "./cursor.ts";

export const FOOTSTEPS = ["leftStep", "rightStep"];

/** A foot that was off the floor for fewer seconds has only flickered, at a jump between takes. */
const SHORTEST_SWING = 0.12;

/** Sends an event when a foot lands. It follows the feet and not the takes, so a jump neither doubles nor loses one. */
export class Footsteps {
  /** For each foot, the seconds since it was last planted. */
  private readonly swings: Slot;
  private readonly senders: readonly Step[];
  private readonly out: PoseLink;
  private readonly silentTakes: readonly boolean[];

  /** @param silentTakes By take, whether it has footstep events of its own. */
  constructor(node: NodeBuilder, out: PoseLink, silentTakes: readonly boolean[]) {
    this.swings = node.state("swings", 0, 0);
    for (const side of [0, 1]) node.save("swings", this.swings + side, "amount");
    this.senders = FOOTSTEPS.map((name) => node.eventSender({ name }, out.weight));
    this.out = out;
    this.silentTakes = silentTakes;
  }

  follow(state: State, cursor: Cursor, seconds: Real): void {
    const { out, swings } = this;
    const isHeard = state[out.emits] !== 0 && state[out.weight] > 0 && !this.silentTakes[cursor.index];
    for (let foot = 0; foot < 2; foot++) {
      const isPlanted = cursor.isPlanted(foot);
      if (isPlanted && isHeard && state[swings + foot]! >= SHORTEST_SWING) this.senders[foot]!(state);
      state[swings + foot] = isPlanted ? 0 : state[swings + foot]! + seconds.value;
    }
  }
}
