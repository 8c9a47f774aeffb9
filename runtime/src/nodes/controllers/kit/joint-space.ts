import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { State } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import { GROUP_FLOATS } from "../../../pose/layout.ts";
import { lineage } from "../../../rig/model-space.ts";
import { Frame, JointFrame } from "./frame.ts";
import { Quat, Real } from "./geometry.ts";
import { type ControllerKernels, kernelsFor, storePath } from "./kernels.ts";
import { Placement } from "./placement.ts";

/**
 * Reads the joints that a node asks for, and their parents, in world or model space. Both are in metres with +Y up,
 * since they include the document's `scale`, `up` and `facing`.
 */
export class JointSpace {
  /** The character's placement, with an even scale. In model space it is no transform. */
  readonly character: Frame;
  private readonly placement: Placement | undefined;
  /** The parent of the top joints. */
  readonly top = new Frame();
  /** Parents first. */
  private readonly frames: JointFrame[] = [];
  private readonly byJoint = new Map<number, JointFrame>();
  /** How many of the first frames only lead to the rest. A kernel runs through those, and only the last is filled in. */
  private trunk = 0;
  private trunkPath: Address = 0;
  private readonly trunkEnd: Address;
  private readonly kernels: ControllerKernels;
  private readonly node: NodeBuilder;
  private readonly upright: Quat;
  private readonly metres: Real;

  constructor(node: NodeBuilder, space: "world" | "model" = "world") {
    this.node = node;
    this.kernels = kernelsFor(node);
    this.trunkEnd = node.poses.privateBlock(GROUP_FLOATS).address;
    this.upright = new Quat(node.correction.rotation);
    this.metres = new Real(node.correction.scale);
    this.placement = space === "world" ? new Placement(node) : undefined;
    this.character = this.placement ?? new Frame();
    this.placeTop();
  }

  /** While compiling: the frame of a joint, which `read` fills in from then on. */
  frame(joint: number): JointFrame {
    const { rig, poses } = this.node;
    const line = lineage(rig, joint).reverse();
    this.shortenTrunk(line.slice(0, -1));
    for (const each of line) {
      if (this.byJoint.has(each)) continue;
      const frame = new JointFrame(poses.heap, each, this.byJoint.get(rig.joints[each]!.parent) ?? this.top);
      // Until the first `read`, it holds the bind pose in model space.
      frame.read(poses.bind);
      frame.refresh();
      this.frames.push(frame);
      this.byJoint.set(each, frame);
    }
    return this.byJoint.get(joint)!;
  }

  read(state: State, pose: Address): void {
    const { frames, placement, trunk } = this;
    if (placement) {
      placement.read(state);
      this.placeTop();
    }
    if (trunk > 0) {
      this.kernels.followPath(this.trunkEnd, pose, this.trunkPath);
      frames[trunk - 1]!.read(this.trunkEnd, 0);
      frames[trunk - 1]!.refresh(this.top);
    }
    for (let index = trunk; index < frames.length; index++) {
      frames[index]!.read(pose);
      frames[index]!.refresh();
    }
  }

  /** Brings the frames up to date with the local transforms. One that is given, and those above it, stay as they are. */
  refresh(below: Frame = this.top): void {
    const { frames } = this;
    let first = frames.length;
    while (first > this.trunk && frames[first - 1] !== below) first--;
    for (let index = first; index < frames.length; index++) frames[index]!.refresh();
  }

  /** The trunk is the ancestors that all the joints share. */
  private shortenTrunk(ancestors: readonly number[]): void {
    const { frames, node } = this;
    if (frames.length === 0) {
      this.trunk = ancestors.length;
      this.trunkPath = storePath(node, ancestors).address;
    }
    const fork = frames.slice(0, this.trunk).findIndex(({ joint }, index) => joint !== ancestors[index]);
    if (fork >= 0) node.poses.heap.i32[this.trunkPath >> 2] = this.trunk = fork;
  }

  private placeTop(): void {
    const { top, character } = this;
    top.position.copy(character.position);
    top.rotation.multiply(character.rotation, this.upright);
    top.scale.scale(character.scale, this.metres);
  }
}
