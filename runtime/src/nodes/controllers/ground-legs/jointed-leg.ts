import type { Address, Heap } from "../../../pose/heap.ts";
import { JointFrame } from "../kit/frame.ts";
import { distance, length, ORIGIN, Quat, Real, Vec, WHOLE } from "../kit/geometry.ts";
import { Hinge } from "../kit/hinge.ts";
import type { JointFrames } from "../kit/joint-frames.ts";
import { solveTwoBones } from "../kit/two-bones.ts";
import type { LegChain } from "./leg-chains.ts";

// These two are shares of the leg's length.
/** With less room than this, a pose hardly shows how its joints fold, and more and more is left to the knee. */
const NEARLY_STRAIGHT = 0.02;
const NEGLIGIBLE = 1e-7;
const MOST_ROUNDS = 3;
/** A foot that is out of reach sideways gains little from a lower body. So the drop is at most this many shortfalls. */
const MOST_DROP_PER_SHORTFALL = 2;

const span = /* @__PURE__ */ new Vec();
const amount = /* @__PURE__ */ new Real();

/** A leg of two bones or more, in world space. In each pose call `begin`, move the body and the goal, then `bend`. */
export class JointedLeg {
  readonly chain: LegChain;
  readonly top: JointFrame;
  readonly foot: JointFrame;
  readonly toe: JointFrame;
  /** Where the foot is to go, and how it is to be turned. */
  readonly goal = new Vec();
  readonly footRotation = new Quat();
  /** From 0 to 1: how much it matters that the foot gets there. */
  readonly contact = new Real();
  private readonly bones: readonly JointFrame[];
  /** The end of the last bone. That is the foot, unless the foot hangs from an IK control. */
  private readonly end: JointFrame;
  /** The joints that bend, the knee last. */
  private readonly bends: readonly JointFrame[];
  /** For each of them, how much longer or shorter it alone can make the leg. */
  private readonly room: readonly Real[];
  private readonly hinge: Hinge;

  constructor(heap: Heap, space: JointFrames, chain: LegChain) {
    this.chain = chain;
    this.bones = chain.bones.map((joint) => space.frame(joint));
    this.top = this.bones[0]!;
    this.foot = space.frame(chain.foot);
    this.toe = space.frame(chain.toe);
    const last = this.bones.at(-1)!;
    this.end = this.foot.parent === last ? this.foot : new JointFrame(heap, chain.foot, last);
    this.bends = [...chain.otherBends, chain.knee].map((joint) => space.frame(joint));
    this.room = this.bends.map(() => new Real());
    this.hinge = new Hinge(this.top, space.frame(chain.knee), this.end, chain.fold);
  }

  /** Call it while the frames are as animated. */
  begin(): void {
    const { foot, end } = this;
    if (end !== foot) end.setPosition(foot.position);
  }

  /** How far the top must come down from a place, for the foot to get to its goal. The frames must be as animated. */
  dropFrom(top: Vec): Real {
    const far = length(span.subtract(top, this.goal)).value;
    const reach = this.easyReach().value;
    const drop = span.y - Math.sqrt(Math.max(0, reach * reach - span.x * span.x - span.z * span.z));
    amount.value = this.contact.value * Math.max(0, Math.min(drop, MOST_DROP_PER_SHORTFALL * (far - reach)));
    return amount;
  }

  /** Bends the leg to its goal, and writes it. The frames must be up to date with the body. */
  bend(pose: Address): void {
    const { top, foot, end, goal, bends } = this;
    end.refresh();
    // A foot in the air falls short before its knee locks.
    const far = length(span.subtract(goal, top.position)).value;
    const shortfall = (1 - this.contact.value) * (far - this.easyReach().value);
    amount.value = -shortfall / far;
    if (shortfall > 0) goal.addScaled(goal, span, amount);

    if (bends.length > 1) this.shareBending();
    this.hinge.solve(end.position, goal, ORIGIN);
    this.refresh();
    top.writeRotation(pose, WHOLE);
    for (let index = 0; index < bends.length; index++) bends[index]!.writeRotation(pose, WHOLE);
    foot.setRotation(this.footRotation);
    foot.writeRotation(pose, WHOLE);
    if (end === foot) return;
    foot.setPosition(end.position);
    foot.writePosition(pose, WHOLE);
  }

  /** For guides. */
  points() {
    return [...this.bones, this.end].map(({ position }) => position.toArray());
  }

  /**
   * How long the leg gets for a goal that is `span` away. It gives half of its slack freely, and then less and less.
   * With a hard limit, the knee would straighten in one frame and stop dead.
   */
  private easyReach(): Real {
    const { top, end, bends } = this;
    const animated = distance(top.position, end.position).value;
    let half = 0;
    for (let index = 0; index < bends.length; index++)
      half = Math.max(half, this.roomAt(bends[index]!, true).value / 2);
    const excess = length(span).value - animated - half;
    amount.value = animated + half + (excess > 0 ? (half * excess) / (half + excess) : 0);
    return amount;
  }

  /**
   * Each joint takes a share of the change in length, by its room, so the leg keeps its animated shape. The knee alone
   * would not do: a hock can bring the foot in line with the thigh, and the knee then has no side to bend to.
   */
  private shareBending(): void {
    const { top, end, bends, room } = this;
    const animated = distance(top.position, end.position).value;
    let wanted = distance(top.position, this.goal).value;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const change = wanted - distance(top.position, end.position).value;
      if (!(Math.abs(change) > NEGLIGIBLE * animated)) return;
      const isLonger = change > 0;
      let total = 0;
      for (let index = 0; index < bends.length; index++)
        total += room[index]!.value = this.roomAt(bends[index]!, isLonger).value;
      if (!(total > 0)) return;
      const share = round === 0 ? Math.min(1, total / (NEARLY_STRAIGHT * animated)) : 1;
      wanted -= change * (1 - share);
      for (let index = 0; index < bends.length; index++) {
        // The joints before this one have changed its room.
        const most = this.roomAt(bends[index]!, isLonger).value;
        const step = Math.max(-most, Math.min(most, (share * change * room[index]!.value) / total));
        amount.value = 1 + step / length(span.subtract(end.position, top.position)).value;
        solveTwoBones(top, bends[index]!, end.position, span.addScaled(top.position, span, amount), ORIGIN);
        this.refresh();
      }
    }
  }

  /** How much longer or shorter a joint may make the leg in one round. */
  private roomAt({ position }: JointFrame, isLonger: boolean): Real {
    const { top, end } = this;
    const upper = distance(top.position, position).value;
    const lower = distance(position, end.position).value;
    const present = distance(top.position, end.position).value;
    const slack = Math.max(0, upper + lower - present);
    // Three times the slack about doubles the bend. So a joint that passes through straight does not flip.
    amount.value = isLonger ? slack : Math.min(3 * slack, present - Math.abs(upper - lower));
    return amount;
  }

  private refresh(): void {
    const { bones } = this;
    for (let index = 1; index < bones.length; index++) bones[index]!.refresh();
    this.end.refresh();
  }
}
