import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { PoseLink } from "../../../graph/playback/pose-link.ts";
import type { Slot, State, Step } from "../../../graph/state/state.ts";
import type { Real } from "../../controllers/kit/geometry.ts";
import type { Mover } from "./mover.ts";
import type { Steering } from "./steering.ts";

const TOO_FAST = 1;
const UNLIKE = 2;
const MESSAGES = [
  "The velocity is faster than any take, so the character goes as fast as they allow. Ask for less, or add a faster take.",
  "No take goes at this speed while facing this way, so the nearest plays. Add a take that does.",
];

/** A miss is more than this share of the wanted speed and the second speed, which is in the body's size a second. */
const MISS = { share: 0.3, speed: 0.15 };
/** In radians. */
const FACING_MISS = 0.8;
/** A start or a reversal misses for fewer seconds than this. */
const PATIENCE = 2;

/** Tells when the inputs ask for what the takes lack, with an `outOfRange` event each time that begins. */
export class RangeWatch {
  /** The seconds for which the character has missed the wanted path. */
  readonly missed: Slot;
  private readonly problem: Slot;
  /** The problem that the game has heard of. */
  private readonly told: Slot;
  private readonly out: PoseLink;
  private readonly senders: readonly Step[];

  constructor(node: NodeBuilder, out: PoseLink) {
    this.problem = node.state("problem", 0);
    this.told = node.state("problem told", 0);
    this.out = out;
    this.missed = node.save("missed", node.state("missed", 0), "amount");
    this.senders = MESSAGES.map((message) =>
      node.eventSender({ name: "outOfRange", payload: { message } }, out.weight),
    );
  }

  follow(state: State, steering: Steering, mover: Mover, topSpeed: Real, seconds: Real): void {
    const { problem, missed, told, out } = this;
    const x = state[steering.velocity];
    const z = state[steering.velocity + 1]!;
    const gapX = state[mover.velocity] - x;
    const gapZ = state[mover.velocity + 1]! - z;
    const misses =
      Math.sqrt(gapX * gapX + gapZ * gapZ) > MISS.speed + MISS.share * Math.sqrt(x * x + z * z) ||
      Math.abs(state[steering.facing]) > FACING_MISS;
    state[missed] = Math.max(0, Math.min(PATIENCE, state[missed] + (misses ? 1 : -2) * seconds.value));
    const isUnlike = state[missed] === PATIENCE || (state[problem] === UNLIKE && state[missed] > 0);
    const now = steering.asked.value > MISS.speed + 1.1 * topSpeed.value ? TOO_FAST : isUnlike ? UNLIKE : 0;
    const isHeard = state[out.emits] !== 0 && state[out.weight] > 0;
    if (isHeard && now !== 0 && now !== state[told]) this.senders[now - 1]!(state);
    if (isHeard || now === 0) state[told] = now;
    state[problem] = now;
  }

  describe(state: State): string | undefined {
    return MESSAGES[state[this.problem] - 1];
  }
}
