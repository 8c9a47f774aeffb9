import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Address } from "../../../pose/heap.ts";
import { lineage } from "../../../rig/model-space.ts";
import { Frame, JointFrame } from "./frame.ts";
import { Quat } from "./geometry.ts";

type Character = Pick<NodeBuilder, "rig" | "poses" | "correction">;

/**
 * Reads the joints that a node asks for, and their parents, in model space. That is in metres with +Y up, since it
 * includes the document's `scale`, `up` and `facing`. It needs no kernel, and `JointSpace` is faster for deep joints.
 */
export class JointFrames<Node extends Character = Character> {
  /** The parent of the top joints. */
  readonly top = new Frame();
  /** Parents first. */
  protected readonly frames: JointFrame[] = [];
  /** How many of the first frames are left for a subclass to fill in. */
  protected trunk = 0;
  protected readonly node: Node;
  private readonly byJoint = new Map<number, JointFrame>();

  constructor(node: Node) {
    const { rotation, scale } = this.top;
    this.node = node;
    rotation.copy(new Quat(node.correction.rotation));
    scale.x = scale.y = scale.z = node.correction.scale;
  }

  /** While compiling: the frame of a joint, which is filled in at each reading from then on. */
  frame(joint: number): JointFrame {
    const { rig, poses } = this.node;
    for (const each of lineage(rig, joint).reverse()) {
      if (this.byJoint.has(each)) continue;
      const frame = new JointFrame(poses.heap, each, this.byJoint.get(rig.joints[each]!.parent) ?? this.top);
      // Until the first reading, it holds the bind pose in model space.
      frame.read(poses.bind);
      frame.refresh();
      this.frames.push(frame);
      this.byJoint.set(each, frame);
    }
    return this.byJoint.get(joint)!;
  }

  readFrames(pose: Address): void {
    const { frames } = this;
    for (let index = this.trunk; index < frames.length; index++) {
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
}
