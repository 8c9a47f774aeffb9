import { LOCAL_POSE_STRIDE } from "../rig/pose-space.ts";
import type { ShownPose } from "./shown-pose.ts";

/** What an engine does for one joint's node. `local` is ten numbers, as in `Instance.localPose`. */
export interface NodeDriver<Node> {
  readJoint(node: Node, local: Float32Array): void;
  writeJoint(node: Node, local: Float32Array): void;
}

const local = /* @__PURE__ */ new Float32Array(LOCAL_POSE_STRIDE);
const moved = /* @__PURE__ */ new Float32Array(LOCAL_POSE_STRIDE);

/**
 * Keeps a model's nodes and its pose in step, at a cost for each node that is awake. A node sleeps until the game
 * touches its local transform. From then on it gets every pose, and what the game does to it goes into the pose.
 */
export class JointNodes<Node> {
  readonly pose: ShownPose;
  /** In the rig's order, which is depth first. */
  readonly nodes: readonly (Node | undefined)[];
  /** The joints that are awake from the start, because the engine computes with their nodes. Each one's parent is one. */
  readonly anchors: readonly number[];
  /** While it is set, touching a node does not wake it. */
  isPeeking = false;
  private readonly driver: NodeDriver<Node>;
  private readonly parents: Int32Array;
  private readonly isAwake: Uint8Array;
  private readonly awake: number[] = [];
  /** Whether the game has moved a node since the last pose. */
  private isMoved = false;

  constructor(
    pose: ShownPose,
    nodes: readonly (Node | undefined)[],
    driver: NodeDriver<Node>,
    anchors: ReadonlySet<Node>,
  ) {
    this.pose = pose;
    this.nodes = nodes;
    this.driver = driver;
    this.parents = Int32Array.from(pose.space.rig.joints, ({ parent }) => parent);
    this.isAwake = new Uint8Array(nodes.length);
    this.anchors = nodes.flatMap((node, joint) => (node && anchors.has(node) ? joint : []));
    // Until the first pose, the model stays as it is.
    for (const [joint, node] of nodes.entries()) if (node) this.followJoint(joint);
    for (const joint of this.anchors) this.wake(joint);
  }

  /** Whether the game neither holds nor has moved a joint, so that a pose can wait. */
  get isUntouched(): boolean {
    if (this.awake.length > this.anchors.length) return false;
    this.follow();
    return !this.isMoved;
  }

  /** One past the last of a joint's descendants. */
  endOf(joint: number): number {
    let end = joint + 1;
    while (end < this.parents.length && this.parents[end]! >= joint) end++;
    return end;
  }

  /** Returns whether the node is awake now. */
  wake(joint: number): boolean {
    if (this.isAwake[joint] || this.isPeeking) return this.isAwake[joint] === 1;
    this.refresh(joint);
    this.isAwake[joint] = 1;
    this.awake.push(joint);
    return true;
  }

  /** Lets the engine read any node once, as it does to clone them. */
  peek<Result>(read: () => Result): Result {
    if (this.isPeeking) return read();
    for (const [joint, node] of this.nodes.entries()) if (node) this.refresh(joint);
    this.isPeeking = true;
    try {
      return read();
    } finally {
      this.isPeeking = false;
    }
  }

  /** Gives a new pose to the nodes that are awake. */
  show(): void {
    this.isMoved = false;
    for (let at = 0; at < this.awake.length; at++) {
      const joint = this.awake[at]!;
      this.driver.readJoint(this.nodes[joint]!, local);
      if (!this.pose.holds(joint, local)) this.write(joint);
    }
  }

  /** Takes in the game's changes. */
  follow(): void {
    for (let at = 0; at < this.awake.length; at++) this.followJoint(this.awake[at]!);
  }

  /** The same for just the nodes that decide where one joint is. */
  followUpFrom(joint: number): void {
    for (let at = joint; at >= 0; at = this.parents[at]!) if (this.isAwake[at]) this.followJoint(at);
  }

  /** Gives a sleeping node the pose, and lets it sleep on. */
  private refresh(joint: number): void {
    this.pose.use();
    if (!this.isAwake[joint]) this.write(joint);
  }

  private followJoint(joint: number): void {
    const { pose, driver } = this;
    driver.readJoint(this.nodes[joint]!, local);
    if (pose.holds(joint, local)) return;
    this.isMoved = true;
    if (!pose.fetch) return pose.write(joint, local);
    // The game has changed a pose that is yet to come, and bringing that overwrites its changes.
    const changes = this.awake.map((each) => {
      driver.readJoint(this.nodes[each]!, moved);
      return pose.holds(each, moved) ? undefined : moved.slice();
    });
    pose.use();
    for (const [at, change] of changes.entries()) {
      if (change) pose.write(this.awake[at]!, change);
      if (change) this.write(this.awake[at]!);
    }
  }

  private write(joint: number): void {
    const { isPeeking } = this;
    this.pose.read(joint, local);
    this.isPeeking = true;
    this.driver.writeJoint(this.nodes[joint]!, local);
    this.isPeeking = isPeeking;
  }
}
