import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { PoseWork } from "../../../graph/poses/pose-work.ts";
import type { Reflection } from "../../../graph/poses/reflector.ts";
import type { State } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import { lineage } from "../../../rig/model-space.ts";
import { Frame, type JointFrame } from "../../controllers/kit/frame.ts";
import { Quat, Vec, WHOLE } from "../../controllers/kit/geometry.ts";
import { JointFrames } from "../../controllers/kit/joint-frames.ts";
import type { MatchedBody } from "./body.ts";
import { ClipPath } from "./clip-path.ts";
import type { Cursor } from "./cursor.ts";
import type { ListedTake } from "./listed-takes.ts";
import { ROOT_HEADING, ROOT_X, ROOT_Z } from "./take.ts";

const root = /* @__PURE__ */ new Frame();
const point = /* @__PURE__ */ new Vec();
const turn = /* @__PURE__ */ new Quat();

/** The joints beside the hip's line that a take moves, or moves something below, such as the targets of IK. */
function companionsIn({ rig: { joints } }: NodeBuilder, line: readonly number[], { changes }: ListedTake): number[] {
  const carriers = [-1, ...line.slice(1)];
  return [...joints.keys()].filter(
    (joint) => changes[joint] && !line.includes(joint) && carriers.includes(joints[joint]!.parent),
  );
}

/** Gives a take's pose as seen from its smooth root. The joints above the hip rest, as they do in other clips. */
export class TakeSampler {
  private readonly poses: PoseWork;
  private readonly takes: readonly ListedTake[];
  private readonly cursor: Cursor;
  private readonly size: number;
  private readonly path: ClipPath;
  private readonly space: JointFrames;
  /** Parents first. */
  private readonly aboveHip: readonly JointFrame[];
  /** By take: the hip and its companions. */
  private readonly carried: readonly (readonly JointFrame[])[];
  private readonly reflect: Reflection | undefined;
  private readonly unmirrored: Address;

  constructor(
    node: NodeBuilder,
    body: MatchedBody,
    takes: readonly ListedTake[],
    cursor: Cursor,
    reflect?: Reflection,
  ) {
    const line = lineage(node.rig, body.hip);
    const space = (this.space = new JointFrames(node));
    this.poses = node.poses;
    this.takes = takes;
    this.cursor = cursor;
    this.size = body.size;
    this.path = new ClipPath(node, cursor.phase, (...initial) => node.slot(...initial));
    this.aboveHip = line
      .slice(1)
      .reverse()
      .map((joint) => space.frame(joint));
    this.carried = takes.map((take) =>
      [body.hip, ...companionsIn(node, line, take)].map((joint) => space.frame(joint)),
    );
    this.reflect = reflect;
    this.unmirrored = node.scratchPose();
  }

  sample(state: State, out: Address): void {
    const { cursor, path, poses, aboveHip } = this;
    cursor.read(state);
    const { player } = this.takes[cursor.index]!;
    const pose = cursor.side < 0 ? this.unmirrored : out;
    player.sample(state, pose, cursor.phase);
    path.read(state, player);
    root.position.x = cursor.root[ROOT_X]! * this.size;
    root.position.y = cursor.take.floor * this.size;
    root.position.z = cursor.root[ROOT_Z]! * this.size;
    root.rotation.y = Math.sin(cursor.root[ROOT_HEADING]! / 2);
    root.rotation.w = Math.cos(cursor.root[ROOT_HEADING]! / 2);

    this.space.readFrames(pose);
    for (let index = 0; index < aboveHip.length; index++) {
      const frame = aboveHip[index]!;
      poses.resetJoint(pose, frame.joint, false);
      frame.read(pose);
      frame.refresh();
    }
    const carried = this.carried[cursor.index]!;
    for (let index = 0; index < carried.length; index++) {
      const frame = carried[index]!;
      frame.setPosition(root.toInner(point, path.toOuter(point, frame.position)));
      frame.setRotation(turn.relative(root.rotation, turn.multiply(path.rotation, frame.rotation)));
      frame.setScale(frame.scale);
      frame.writePosition(pose, WHOLE);
      frame.writeRotation(pose, WHOLE);
      frame.writeScale(pose, WHOLE);
    }
    if (cursor.side < 0) this.reflect!(out, pose);
  }
}
