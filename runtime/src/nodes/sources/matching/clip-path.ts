import type { ClipPlayer } from "../../../graph/clips/clip-player.ts";
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { PhaseRange } from "../../../graph/playback/pose-link.ts";
import { LEAP, LIFT, NO_ROOT_MOTION, TURN_W, TURN_Y } from "../../../graph/playback/root-motion.ts";
import { type Slot, type State, ZERO } from "../../../graph/state/state.ts";
import { Frame } from "../../controllers/kit/frame.ts";
import { Vec } from "../../controllers/kit/geometry.ts";
import { bindTransforms } from "../../controllers/kit/limb.ts";

const turnedPivot = /* @__PURE__ */ new Vec();

/** Takes a baked clip's pose back to where it was in the studio, by the root motion that was taken out of it. */
export class ClipPath extends Frame {
  private readonly played: PhaseRange;
  private readonly travel: Slot;
  /** The point that baking turned the pose about. */
  private readonly pivot: Vec;

  constructor(node: NodeBuilder, phase: Slot, slot: (...initial: number[]) => Slot) {
    super();
    this.played = { from: ZERO, to: phase, wraps: ZERO };
    this.travel = slot(...NO_ROOT_MOTION);
    this.pivot = new Vec(bindTransforms(node)[node.rootJoint ?? -1]?.t);
    this.pivot.y = 0;
  }

  read(state: State, clip: ClipPlayer): void {
    const { position, rotation, travel } = this;
    clip.travel(state, travel, this.played);
    rotation.y = state[travel + TURN_Y]!;
    rotation.w = state[travel + TURN_W]!;
    position.load(state, travel).subtract(position, turnedPivot.rotate(rotation, this.pivot));
    position.y += state[travel + LEAP]! + state[travel + LIFT]!;
  }
}
