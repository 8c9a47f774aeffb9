// A goal with no value is the world's origin, between the feet. These start it where it leaves the pose as it is.
import type { Rig } from "@animgraph/runtime";
import { byAxis, cross, unit, type Vector3 } from "@animgraph/runtime/authoring";
import { lineage, storedStance, upright } from "@animgraph/runtime/fit";
import { asList, getKey, withInnerKey } from "../json.ts";
import { type GraphNode, type Model, type NodeId, ROOT_ID } from "../model.ts";
import { goalsOf } from "./goals.ts";
import { storedAttributes, storedInputs, typeOf } from "./node-data.ts";
import { withData, withNodes } from "./update-nodes.ts";

/** The pose that enters a node, and where the character stands in the graph's world. */
export interface InputPose {
  readonly rig: Rig;
  /** As `modelMatrices()` lays them out. */
  readonly matrices: Float32Array;
  readonly position: Vector3;
  readonly rotation: readonly number[];
}

const GOAL = "goalPos";
/** By node type, the attributes that may name the joint which the goal is for. The first that is set does. */
const JOINT_ATTRIBUTES = new Map([
  ["look-at", ["node"]],
  ["two-link-ik", ["endEffector", "endNode"]],
  ["fabrik", ["endEffector", "endNode"]],
]);
/** How far ahead LookAt's goal starts, as a share of the character's size. */
const SIGHT = 0.5;

/** The goals that were started here. One that the user has moved since is another array. */
const started = new WeakSet<object>();

function rotated(vector: Vector3, [x = 0, y = 0, z = 0, w = 1]: readonly number[]): Vector3 {
  const once = cross([x, y, z], vector);
  const twice = cross([x, y, z], once);
  const scale = 2 / (x * x + y * y + z * z + w * w || 1);
  return byAxis((i) => vector[i] + scale * (w * once[i] + twice[i]));
}

const columnOf = ({ matrices }: InputPose, joint: number, column: number) =>
  byAxis((i) => matrices[16 * joint + 4 * column + i] ?? 0);

/** The direction, in a joint's own axes, that LookAt turns toward its goal. */
function frontOf(model: Model, node: GraphNode, rig: Rig, joint: number): Vector3 {
  const [x = 0, y = 0, z = 0, w] = asList(storedAttributes(node).postRotation).map(Number);
  if (w !== undefined) return rotated([0, 0, 1], [-x, -y, -z, w]);
  const binds = lineage(rig, joint).flatMap((each) => rig.joints[each]?.bind ?? []);
  return byAxis((axis) => {
    const inFile = binds.reduceRight(
      (direction, { r, s }) =>
        rotated(
          byAxis((i) => direction[i] * s[i]),
          r,
        ),
      byAxis((i) => Number(i === axis)),
    );
    return upright(unit(inFile), storedStance(model.settings))[2];
  });
}

function pointAhead(pose: InputPose, joint: number, front: Vector3): Vector3 {
  const size = pose.rig.joints.reduce((most, _, each) => Math.max(most, Math.hypot(...columnOf(pose, each, 3))), 0);
  const axes = [0, 1, 2].map((column) => unit(columnOf(pose, joint, column)));
  const facing = unit(byAxis((i) => axes.reduce((sum, axis, column) => sum + axis[i] * front[column]!, 0)));
  return byAxis((i) => columnOf(pose, joint, 3)[i] + SIGHT * (size || 1) * facing[i]);
}

function restingGoal(model: Model, node: GraphNode, pose: InputPose): Vector3 | undefined {
  const { rig, position, rotation } = pose;
  const joint = rig.joints.findIndex(({ name }) => name === jointOf(node));
  if (joint < 0) return undefined;
  const isSight = typeOf(node) === "look-at";
  const point = isSight ? pointAhead(pose, joint, frontOf(model, node, rig, joint)) : columnOf(pose, joint, 3);
  const turned = rotated(point, rotation);
  return byAxis((i) => Math.round((turned[i] + position[i]) * 1000) / 1000 + 0);
}

function jointOf(node: GraphNode): unknown {
  return JOINT_ATTRIBUTES.get(typeOf(node))
    ?.map((id) => storedAttributes(node)[id])
    .find(Boolean);
}

/** Whether the node has a goal that means nothing until a joint is chosen. */
export function lacksGoalJoint(node: GraphNode): boolean {
  return JOINT_ATTRIBUTES.has(typeOf(node)) && jointOf(node) === undefined;
}

const goalOf = (node: GraphNode) => getKey(storedInputs(node), GOAL);
const isInWorld = (model: Model, node: GraphNode) => goalsOf(model, node).some(([id]) => id === GOAL);

/** Whether an edit has left a goal with no value, or has given another joint to one that the user has not set. */
function needsStart(model: Model, old: GraphNode | undefined, node: GraphNode): boolean {
  if (old === node || jointOf(node) === undefined || !isInWorld(model, node)) return false;
  const goal = goalOf(node);
  const isForNewJoint = !old || jointOf(old) !== jointOf(node) || !isInWorld(model, old);
  if (goal === undefined) return isForNewJoint || goalOf(old) !== undefined;
  return isForNewJoint && isStarted(goal);
}

const isStarted = (goal: unknown) => Array.isArray(goal) && started.has(goal);

/** Starts the goals that an edit leaves without a place: at the joint for IK, and ahead of it for LookAt. */
export function startGoals(before: Model, after: Model, poseEntering: (node: NodeId) => InputPose | undefined): Model {
  if (before.nodes === after.nodes) return after;
  // Another version of the whole graph is taken as it is written.
  if (![...before.nodes.keys()].some((id) => id !== ROOT_ID && after.nodes.has(id))) return after;
  const withGoal = (node: GraphNode, goal: Vector3 | undefined) =>
    withData(node, withInnerKey(node.data, "inputs", GOAL, goal));
  const changed = [...after.nodes.values()].flatMap((node) => {
    // Align To makes the goal an offset from a joint, for which a point of the world is far too large.
    if (isStarted(goalOf(node)) && !isInWorld(after, node)) return withGoal(node, undefined);
    const pose = needsStart(after, before.nodes.get(node.id), node) ? poseEntering(node.id) : undefined;
    const goal = pose && restingGoal(after, node, pose);
    if (!goal) return [];
    started.add(goal);
    return withGoal(node, goal);
  });
  return withNodes(after, changed);
}
