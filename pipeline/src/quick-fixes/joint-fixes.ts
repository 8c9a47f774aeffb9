import type { Rig } from "@animgraph/runtime";
import { type Body, guessGroundLegs, type Leg, lineage, readBody } from "@animgraph/runtime/fit";
import { setAttribute } from "../document/edits/nodes.ts";
import { setSetting } from "../document/edits/settings.ts";
import { asList, asObject, type JsonObject } from "../document/json.ts";
import type { Problem } from "../document/locate.ts";
import { applyEdits, type Edit, type Model, type NodeId } from "../document/model.ts";
import { storedAttributes, typeOf } from "../document/nodes/node-data.ts";
import { type QuickFix, quickFix } from "./quick-fix.ts";

/** By attribute. */
type Joints = Readonly<Record<string, number | undefined>>;

/** A foot, a knee and a thigh. */
const LEG_JOINTS = 3;

const lastLegs = ({ legs }: Body) =>
  (["left", "right"] as const).map((side) => legs.findLast((leg) => leg.side === side));

function feetOf(rig: Rig, left: Leg, right: Leg): Joints {
  const [leftToe, rightToe] = [left, right].map(({ foot, toes = foot }) =>
    lineage(rig, toes).includes(foot) ? toes : foot,
  );
  return { leftFoot: left.foot, leftToe, rightFoot: right.foot, rightToe };
}

/** The last pair of legs. None if the feet hang apart from their legs, as an IK rig's controls do. */
function footplantJoints(rig: Rig, body: Body): Joints {
  const [left, right] = lastLegs(body);
  const isJoined = ({ joints, foot }: Leg) => joints.every((joint) => lineage(rig, foot).includes(joint));
  if (!left || !right || !isJoined(left) || !isJoined(right)) return {};
  const [leftLine, rightLine] = [lineage(rig, left.foot).reverse(), lineage(rig, right.foot).reverse()];
  const hip = leftLine.find((joint) => rightLine.includes(joint));
  if (hip === undefined || Math.min(leftLine.indexOf(hip), rightLine.indexOf(hip)) < LEG_JOINTS) return {};
  return { ...feetOf(rig, left, right), hip };
}

/** A lock can also hold feet that hang apart from their legs. Its hip then has to carry the thighs and the chest. */
function lockJoints(rig: Rig, body: Body): Joints {
  const joined = walkingJoints(rig, body);
  const [left, right] = lastLegs(body);
  if (joined.hip !== undefined || !left || !right) return joined;
  const carried = [left.joints[0]!, right.joints[0]!, body.spine.at(-1) ?? body.hips];
  const hip = lineage(rig, carried[0]!).findLast((joint) =>
    carried.every((each) => lineage(rig, each).includes(joint)),
  );
  const isLoose = ({ joints, foot }: Leg) => joints.length >= LEG_JOINTS && !lineage(rig, foot).includes(hip!);
  return hip !== undefined && isLoose(left) && isLoose(right) ? { ...feetOf(rig, left, right), hip } : {};
}

/** The warps move the hip, so it has to carry the chest as well as the legs. */
function warpJoints(rig: Rig, body: Body): Joints {
  const legs = footplantJoints(rig, body);
  const chest = body.spine.at(-1) ?? body.head;
  if (legs.hip === undefined || chest === undefined) return legs;
  const hip = lineage(rig, legs.hip).findLast((joint) => lineage(rig, chest).includes(joint)) ?? legs.hip;
  return { ...legs, hip, chest };
}

const walkingJoints = (rig: Rig, body: Body): Joints => ({ ...warpJoints(rig, body), chest: undefined });

const JOINTS_OF = new Map<string, (rig: Rig, body: Body) => Joints>([
  ["footplant-ik", footplantJoints],
  ["foot-lock", lockJoints],
  ["motion-matching", lockJoints],
  ["stride-warp", walkingJoints],
  ["orientation-warp", warpJoints],
  ["look-at", (_, { head }) => ({ node: head })],
]);

/** The body's joints for a controller, by attribute, less those among its `chosen` attributes. */
function missingJoints(type: string, chosen: JsonObject, rig: Rig): [attribute: string, name: string][] {
  return Object.entries(JOINTS_OF.get(type)?.(rig, readBody(rig)) ?? {}).flatMap(([attribute, joint]) =>
    joint === undefined || chosen[attribute] ? [] : [[attribute, rig.joints[joint]!.name]],
  );
}

/** A list of legs that is begun gains no more, and only those in it are completed. */
function groundLegsEdits(id: NodeId, chosen: JsonObject, rig: Rig): Edit[] {
  const found = guessGroundLegs(rig);
  if (!found) return [];
  const listed = asList(chosen.legs).map(asObject);
  const complete = (leg: JsonObject) => {
    const match = found.legs.find(({ top, foot }) => top === leg.top || foot === leg.foot);
    return match && !(leg.top && leg.foot) ? { ...leg, top: match.top, foot: match.foot } : leg;
  };
  const legs = listed.some(({ top, foot, toe }) => top || foot || toe) ? listed.map(complete) : found.legs;
  return [
    ...(chosen.body ? [] : [setAttribute(id, "body", found.body)]),
    ...(legs.some((leg, index) => leg !== listed[index]) ? [setAttribute(id, "legs", legs)] : []),
  ];
}

/** The edits that give a controller the joints that it lacks. */
export function jointEdits(id: NodeId, type: string, chosen: JsonObject, rig: Rig): Edit[] {
  if (type === "ground-legs") return groundLegsEdits(id, chosen, rig);
  return missingJoints(type, chosen, rig).map(([attribute, name]) => setAttribute(id, attribute, name));
}

/** Turns on the document's own Foot Lock, and gives it the joints that it lacks. */
export function lockFeet(rig: Rig | undefined): Edit {
  return (model) => {
    const chosen = asObject(model.settings.footLock);
    const found = rig ? missingJoints("foot-lock", chosen, rig) : [];
    return setSetting("footLock", { ...chosen, ...Object.fromEntries(found) })(model);
  };
}

/** Fills the joints that a controller lacks, and keeps those that are chosen. */
export function fillJoints({ node: id, path }: Problem, model: Model, rig: Rig | undefined): QuickFix[] {
  const label = "Fill joints from the body";
  if (path[0] === "footLock")
    return lockFeet(rig)(model).settings.footLock === model.settings.footLock ? [] : quickFix(label, lockFeet(rig));
  const node = model.nodes.get(id);
  const edits = rig && node ? jointEdits(id, typeOf(node), storedAttributes(node), rig) : [];
  return edits.length > 0 ? quickFix(label, (before) => applyEdits(before, edits)) : [];
}
