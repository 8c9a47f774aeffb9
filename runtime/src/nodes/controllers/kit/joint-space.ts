import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { State } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import { GROUP_FLOATS } from "../../../pose/layout.ts";
import { lineage } from "../../../rig/model-space.ts";
import { Frame, type JointFrame } from "./frame.ts";
import { Quat, Real } from "./geometry.ts";
import { JointFrames } from "./joint-frames.ts";
import { type ControllerKernels, kernelsFor, storePath } from "./kernels.ts";
import { Placement } from "./held-placement.ts";

/**
 * Reads joints in world or model space. The first frames only lead to the rest, so a kernel runs through that trunk, and
 * only its last frame is filled in.
 */
export class JointSpace extends JointFrames<NodeBuilder> {
  /** The character's placement, with an even scale. In model space it is no transform. */
  readonly character: Frame;
  private readonly placement: Placement | undefined;
  private trunkPath: Address = 0;
  private readonly trunkEnd: Address;
  private readonly kernels: ControllerKernels;
  private readonly upright: Quat;
  private readonly metres: Real;

  constructor(node: NodeBuilder, space: "world" | "model" = "world") {
    super(node);
    this.kernels = kernelsFor(node);
    this.trunkEnd = node.poses.privateBlock(GROUP_FLOATS).address;
    this.upright = new Quat(node.correction.rotation);
    this.metres = new Real(node.correction.scale);
    this.placement = space === "world" ? new Placement(node) : undefined;
    this.character = this.placement ?? new Frame();
  }

  override frame(joint: number): JointFrame {
    this.shortenTrunk(lineage(this.node.rig, joint).slice(1).reverse());
    return super.frame(joint);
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
    this.readFrames(pose);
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
