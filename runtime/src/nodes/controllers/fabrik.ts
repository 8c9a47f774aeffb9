import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { lineage } from "../../rig/model-space.ts";
import { controller, fullPoseInput, requiredJoint } from "./kit/controller.ts";
import { distance, dot, length, Quat, Real, Vec } from "./kit/geometry.ts";
import { Reach, reachFields, reachPorts } from "./kit/reach.ts";
import { sideways } from "./kit/sideways.ts";

/** How far a straight chain is pushed aside, as a share of each bone. */
const KINK = 0.25;
const HALVINGS = 24;

const axis = /* @__PURE__ */ new Vec();
const bone = /* @__PURE__ */ new Vec();
const side = /* @__PURE__ */ new Vec();
const chord = /* @__PURE__ */ new Vec();
const swing = /* @__PURE__ */ new Quat();
const span = /* @__PURE__ */ new Real();

/** Moves the points of a chain toward a target, and then turns the joints to follow them. */
class Solver {
  private readonly reach: Reach;
  private readonly points: readonly Vec[];
  /** From each point to the next. */
  private readonly lengths: readonly Real[];
  /** The part of each bone that leaves the line from the first point to the last. */
  private readonly offsets: readonly Vec[];
  private readonly iterations: number;
  private readonly precision: Real;
  private readonly closesGap: boolean;

  constructor(reach: Reach, iterations: number, precision: number, closesGap: boolean) {
    this.reach = reach;
    this.points = reach.chain.map(() => new Vec());
    this.lengths = reach.chain.slice(1).map(() => new Real());
    this.offsets = this.lengths.map(() => new Vec());
    this.closesGap = closesGap;
    this.iterations = iterations;
    this.precision = new Real(precision);
  }

  solve(): void {
    const { points, lengths } = this;
    const { chain, target } = this.reach;
    let total = 0;
    for (let at = 0; at < points.length; at++) points[at]!.copy(chain[at]!.position);
    for (let at = 0; at < lengths.length; at++)
      total += lengths[at]!.value = distance(points[at]!, points[at + 1]!).value;
    const isTooFar = length(axis.subtract(target, points[0]!)).value >= total;
    axis.normalize();
    if (isTooFar) {
      for (let at = 0; at < lengths.length; at++) points[at + 1]!.addScaled(points[at]!, axis, lengths[at]!);
    } else {
      this.iterate();
      if (this.closesGap && distance(points[lengths.length]!, target).value > this.precision.value) this.closeGap();
      this.bend();
    }
    for (let at = 0; at < lengths.length; at++) {
      const joint = chain[at]!;
      const child = chain[at + 1]!;
      child.refresh();
      joint.swing(bone.subtract(child.position, joint.position), side.subtract(points[at + 1]!, joint.position));
      child.refresh();
    }
  }

  private iterate(): void {
    const { points, lengths } = this;
    const { target } = this.reach;
    const tip = points[lengths.length]!;
    for (let round = 0; round < this.iterations && distance(tip, target).value > this.precision.value; round++) {
      if (round === 0) this.kinkIfStraight();
      tip.copy(target);
      for (let at = lengths.length - 1; at > 0; at--) this.pull(points[at]!, points[at + 1]!, lengths[at]!);
      for (let at = 0; at < lengths.length; at++) this.pull(points[at + 1]!, points[at]!, lengths[at]!);
    }
  }

  /** Near full reach the rounds converge slowly. This flattens or deepens the chain's curve until it spans the distance. */
  private closeGap(): void {
    const { points, lengths, offsets } = this;
    if (!chord.subtract(points[lengths.length]!, points[0]!).normalize()) return;
    let low = 0;
    let high = 16;
    for (let at = 0; at < lengths.length; at++) {
      if (dot(bone.subtract(points[at + 1]!, points[at]!), chord).value < 0) return;
      const offset = length(offsets[at]!.reject(bone, chord)).value;
      if (offset > 0) high = Math.min(high, lengths[at]!.value / offset);
    }
    const wanted = distance(this.reach.target, points[0]!).value;
    for (let round = 0; round < HALVINGS; round++) {
      const depth = (low + high) / 2;
      let spanned = 0;
      for (let at = 0; at < lengths.length; at++)
        spanned += Math.sqrt(Math.max(0, lengths[at]!.value ** 2 - (depth * length(offsets[at]!).value) ** 2));
      if (spanned > wanted) low = depth;
      else high = depth;
    }
    swing.arc(chord, axis);
    for (let at = 0; at < lengths.length; at++) {
      span.value = low;
      bone.scale(offsets[at]!, span);
      span.value = Math.sqrt(Math.max(0, lengths[at]!.value ** 2 - dot(bone, bone).value));
      points[at + 1]!.add(points[at]!, bone.rotate(swing, bone.addScaled(bone, chord, span)));
    }
  }

  private pull(point: Vec, anchor: Vec, to: Real): void {
    if (!bone.subtract(point, anchor).normalize()) bone.across(axis);
    point.addScaled(anchor, bone, to);
  }

  /** A chain that lies on the line to its target could never leave that line. */
  private kinkIfStraight(): void {
    const { points, lengths } = this;
    if (length(axis).value < 0.5) axis.subtract(points[lengths.length]!, points[0]!).normalize();
    for (let at = 1; at < lengths.length; at++)
      if (sideways(side, bone.subtract(points[at]!, points[0]!), axis)) return;
    if (!sideways(side, this.reach.bend, axis)) side.across(axis);
    for (let at = 1; at < lengths.length; at++) {
      span.value = KINK * lengths[at]!.value;
      points[at]!.addScaled(points[at]!, side, span);
    }
  }

  /** Swings each inner point about the line through its neighbours, which keeps both of its bones' lengths. */
  private bend(): void {
    const { points, reach } = this;
    for (let at = 1; at < points.length - 1; at++) {
      const point = points[at]!;
      if (!axis.subtract(points[at + 1]!, points[at - 1]!).normalize() || !sideways(side, reach.bend, axis)) continue;
      bone.reject(bone.subtract(point, points[at - 1]!), axis);
      point.subtract(point, bone).addScaled(point, side, length(bone));
    }
  }
}

export const fabrik = defineNode({
  type: "fabrik",
  name: "FABRIK",
  tab: "Controllers",
  keywords: ["chain IK", "CCD IK", "spline IK", "reach"],
  help: "Bends a chain of any length, such as a tail or a spine, so that its end reaches a goal.",
  subtitle: "{endNode}",
  canDisable: true,
  bypass: "pose",
  attributes: {
    rootNode: field.reference("Root Node", "The first joint of the chain, which stays in place.", "joint"),
    ...reachFields,
    iterations: field.number("Iterations", "The most rounds that it takes.", 10, { min: 5, max: 500, integer: true }),
    precision: field.number("Precision", "It stops once it is this near to the goal.", 0.001, {
      min: 0,
      max: 1,
      step: 0.001,
      unit: "m",
    }),
    closeGap: field.boolean("Close Gap", "Straightens the chain onto a goal that the rounds fall short of.", true),
  },
  ports: ({ attributes }) => reachPorts(attributes, [0, 0, 0]),
  build(node) {
    const input = fullPoseInput(node);
    const [root, end] = [requiredJoint(node, "rootNode"), requiredJoint(node, "endNode")];
    if (root === undefined || end === undefined) return passThrough(node, node.poseInput("pose"));
    const line = lineage(node.rig, end);
    const joints = line.slice(0, line.indexOf(root) + 1).reverse();
    if (joints.length < 2)
      node.warn("bad-chain", ["endNode"], "This joint is not below the root node. Choose one of its descendants.");
    const reach = joints.length < 2 ? undefined : new Reach(node, joints, "world");
    if (!input || !reach) return passThrough(node, node.poseInput("pose"));

    const { iterations, precision, closeGap } = node.attributes;
    const solver = new Solver(reach, iterations, precision, closeGap);
    return controller(node, input, {
      solve(state, pose) {
        if (!reach.begin(state, pose)) return;
        do solver.solve();
        while (reach.aimAgain());
        reach.finish(pose);
      },
      guides: (state) => reach.guides(state),
    });
  },
});
