import { field, type Values } from "../../../format/fields/fields.ts";
import type { NodePorts } from "../../../format/node-type.ts";
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Guide } from "../../../graph/node/guides.ts";
import type { Slot, State } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import { lineage } from "../../../rig/model-space.ts";
import { poseInput, poseOutput } from "../../shared/ports.ts";
import { optionalJoint, readWeight, weightInput } from "./controller.ts";
import type { JointFrame } from "./frame.ts";
import { distance, ORIGIN, Quat, Real, Vec } from "./geometry.ts";
import { JointSpace } from "./joint-space.ts";
import { isUneven } from "./shear.ts";
import { ShearCorrection } from "./shear-correction.ts";

/** The attributes that TwoLink IK and FABRIK share. */
export const reachFields = {
  endNode: field.reference("End Node", "The last joint of the chain, such as a hand.", "joint"),
  endEffector: {
    ...field.reference("End Effector", "The joint to put on the goal, if not the end node.", "joint"),
    orAbove: true,
  },
  alignTo: field.reference("Align To", "A joint that the goal is then an offset from.", "joint"),
  bendDirNode: field.reference("Bend Dir Node", "With Extract Bend Dir, the joint to bend toward.", "joint"),
  enableRotationGoal: field.boolean("Enable Rotation Goal", "Gives the end node the goal's rotation.", false),
  relativeBendDir: field.boolean("Relative Bend Dir", "Bend Dir turns with the character.", true),
  extractBendDir: field.boolean("Extract Bend Dir", "Takes the bend direction from the input pose.", false),
};

export function reachPorts({ alignTo }: Values<typeof reachFields>, bendDir: readonly number[]): NodePorts {
  return {
    inputs: {
      pose: poseInput("Pose", "The pose to solve in."),
      goalPos: {
        type: "vector3",
        label: "Goal Pos",
        help: "Where to reach, in world space.",
        inPose: true,
        worldPosition: alignTo === "",
      },
      goalRot: { type: "rotation", label: "Goal Rot", help: "The end node's rotation, in world space.", inPose: true },
      bendDir: { type: "vector3", label: "Bend Dir", help: "Which way to bend.", default: bendDir, inPose: true },
      weight: weightInput,
    },
    outputs: poseOutput("The pose, reaching for the goal."),
  };
}

/** A chain whose own joints are scaled unevenly is solved again, until its aim moves less than this many metres. */
const SETTLED = 1e-5;
const MOST_ROUNDS = 16;

const point = /* @__PURE__ */ new Vec();

/** A chain that reaches for a goal: all that TwoLink IK and FABRIK do before and after they solve. */
export class Reach {
  /** The joints that turn, from the root to the end node. */
  readonly chain: readonly JointFrame[];
  readonly end: JointFrame;
  /** The point that is to reach `target`. It moves with the last bone, or is the end node. */
  readonly tip = new Vec();
  readonly target = new Vec();
  /** Zero if there is none. */
  readonly bend = new Vec();
  private readonly goal = new Vec();
  /** Where the tip is to be drawn. `target` differs from it by what shear within the chain adds. */
  private readonly wanted = new Vec();
  private rounds = 0;
  private readonly rotation = new Quat();
  private readonly weight = new Real();
  private readonly space: JointSpace;
  private readonly settings: Values<typeof reachFields>;
  private readonly effector: JointFrame;
  private readonly alignTo: JointFrame | undefined;
  private readonly bendJoint: JointFrame | undefined;
  /** From the joint at the tip up to the root, with any twist joints. */
  private readonly carriers: readonly JointFrame[];
  private readonly shear: ShearCorrection;
  private readonly alignToShear: ShearCorrection | undefined;
  private readonly inputs: Readonly<Record<"goalPos" | "goalRot" | "bendDir" | "weight", Slot>>;
  private readonly holdsRotation: boolean;

  /** Without a rotation goal, the end node keeps its rotation in one space or the other. */
  constructor(node: NodeBuilder<typeof reachFields>, joints: readonly number[], keeps: "local" | "world") {
    const space = new JointSpace(node);
    const frameOf = (attribute: string) => {
      const joint = optionalJoint(node, attribute);
      return joint === undefined ? undefined : space.frame(joint);
    };
    this.space = space;
    this.settings = { ...node.attributes };
    this.chain = joints.map((joint) => space.frame(joint));
    this.end = this.chain.at(-1)!;
    this.effector = frameOf("endEffector") ?? this.end;
    this.alignTo = frameOf("alignTo");
    this.bendJoint = frameOf("bendDirNode");
    this.holdsRotation = keeps === "world" || node.attributes.enableRotationGoal;
    const line = lineage(node.rig, (this.holdsRotation ? this.end : this.effector).joint);
    this.carriers = line.slice(0, line.indexOf(joints[0]!) + 1).map((joint) => space.frame(joint));
    this.shear = new ShearCorrection(node, space, this.chain[0]!);
    this.alignToShear = this.alignTo && new ShearCorrection(node, space, this.alignTo);
    this.inputs = {
      goalPos: node.input("goalPos"),
      goalRot: node.input("goalRot"),
      bendDir: node.input("bendDir"),
      weight: node.input("weight"),
    };
  }

  /** Reads the pose and the inputs. Returns false if there is nothing to solve. */
  begin(state: State, pose: Address): boolean {
    const { inputs, alignTo, alignToShear, shear, goal, rotation, end, effector, tip, target, wanted } = this;
    if (!readWeight(this.weight, state, inputs.weight)) return false;
    this.space.read(state, pose);
    goal.load(state, inputs.goalPos);
    if (alignTo && alignToShear) {
      alignToShear.read(pose);
      goal.add(goal, alignToShear.toDrawn(point.copy(alignTo.position)));
    }
    if (shear.read(pose)) shear.evenOut();
    shear.fromDrawn(wanted.copy(goal));
    this.rounds = 0;
    this.readBend(state);
    if (!this.holdsRotation) {
      tip.copy(effector.position);
      target.copy(wanted);
      return true;
    }
    target.subtract(effector.position, end.position);
    if (this.settings.enableRotationGoal) {
      rotation.load(state, inputs.goalRot).normalize();
      if (alignTo) rotation.multiply(rotation, alignTo.rotation);
      target.rotate(rotation, target.unrotate(end.rotation, target));
    } else rotation.copy(end.rotation);
    target.copy(wanted.subtract(wanted, target));
    tip.copy(end.position);
    return true;
  }

  /** Call it after solving. Returns true, with a new tip and target, if shear within the chain has made it miss. */
  aimAgain(): boolean {
    const { carriers, tip, target } = this;
    let isSheared = false;
    for (let index = 1; index < carriers.length; index++) isSheared ||= isUneven(carriers[index]!);
    if (!isSheared || ++this.rounds > MOST_ROUNDS) return false;
    const base = this.chain[0]!.parent;
    this.space.refresh(base);
    tip.copy(carriers[0]!.position);
    point.copy(ORIGIN);
    for (let index = 0; index < carriers.length; index++) {
      const { localPosition, localRotation, localScale } = carriers[index]!;
      point.rotate(localRotation, point.multiply(point, localScale)).add(point, localPosition);
    }
    point.subtract(tip, base.toOuter(point, point)).add(point, this.wanted);
    if (!(distance(point, target).value > SETTLED)) return false;
    target.copy(point);
    return true;
  }

  /** Writes the chain, once all but its end node are solved. */
  finish(pose: Address): void {
    const { chain, end, weight } = this;
    if (this.holdsRotation) {
      this.space.refresh(chain[0]!.parent);
      end.setRotation(this.rotation);
      end.writeRotation(pose, weight);
    }
    for (let index = 0; index < chain.length - 1; index++) chain[index]!.writeRotation(pose, weight);
  }

  guides(state: State): Guide[] {
    const { inputs, chain, effector, goal } = this;
    if (!readWeight(this.weight, state, inputs.weight))
      return this.alignTo ? [] : [{ kind: "point", at: goal.load(state, inputs.goalPos).toArray() }];
    this.space.refresh(chain[0]!.parent);
    const drawn = ({ position }: JointFrame) => this.shear.toDrawn(point.copy(position)).toArray();
    return [
      { kind: "point", at: goal.toArray() },
      { kind: "chain", points: [...new Set([...chain, effector])].map(drawn) },
    ];
  }

  private readBend(state: State): void {
    const { bend, bendJoint, settings } = this;
    if (!settings.extractBendDir) {
      bend.load(state, this.inputs.bendDir);
      if (settings.relativeBendDir) bend.rotate(this.space.character.rotation, bend);
    } else if (bendJoint) bend.subtract(bendJoint.position, this.chain[0]!.position);
    else bend.copy(ORIGIN);
  }
}
