import type { Rig } from "../../rig/rig.ts";
import { isBelow } from "./hierarchy.ts";
import type { JointLabel } from "./joint-labels.ts";
import { type Finger, fingerNames, type Landmarks, type Limbs } from "./parts.ts";
import type { Side } from "./sides.ts";

/** Finds the first of a side's joints whose letters fit, if need be below another. Parents come first. */
type Find = (pattern: RegExp, below?: number) => number | undefined;

const FINGER_JOINTS = 3;

type IsBelow = (joint: number, ancestor: number) => boolean;

/** With no rig there are only the names, and any joint may hang from any other. */
export function landmarksByName(rig: Rig | undefined, labels: readonly JointLabel[]): Landmarks {
  const hangsFrom: IsBelow = (joint, ancestor) => (rig ? isBelow(rig, joint, ancestor) : joint !== ancestor);
  const head = labels.findIndex(({ letters, side, isHelper }) => letters === "head" && !side && !isHelper);
  return {
    left: limbsOf(hangsFrom, labels, "left"),
    right: limbsOf(hangsFrom, labels, "right"),
    head: head < 0 ? undefined : head,
  };
}

function limbsOf(hangsFrom: IsBelow, labels: readonly JointLabel[], side: Side): Limbs {
  const own = labels.flatMap((label, joint) => (label.side === side && !label.isHelper ? { ...label, joint } : []));
  const find: Find = (pattern, below) =>
    own.find(({ letters, joint }) => pattern.test(letters) && (below === undefined || hangsFrom(joint, below)))?.joint;
  const arm = armOf(find);
  const wrist = arm.hand ?? arm.lowerArm;
  const inHand = own.filter(({ joint }) => wrist !== undefined && hangsFrom(joint, wrist));
  const chainOf = (finger: Finger) =>
    inHand
      .filter((label) => fingerOf(label) === finger)
      .map(({ joint }) => joint)
      .slice(0, FINGER_JOINTS);
  return { ...arm, ...legOf(find), fingers: Object.fromEntries(fingerNames.map((name) => [name, chainOf(name)])) };
}

function armOf(find: Find) {
  const collar = find(/^(clavicle|collar|collarbone)$/);
  const shoulder = find(/^(shoulder|shldr)(bend)?$/);
  // Mixamo's "Arm" is the upper arm. In a rig of shoulder, elbow and wrist, the shoulder is.
  const upperArm = find(/^(upperarm|uparm|armupper|humerus)$/) ?? find(/^arm$/) ?? shoulder;
  const lowerArm =
    find(/^(forearm|lowerarm|lowarm|armlower|elbow|radius)(bend)?$/) ?? findNext(find, /^arm$/, upperArm);
  const hand = find(/^(hand|fist)$/) ?? find(/^wrist$/);
  return { shoulder: collar ?? (shoulder === upperArm ? undefined : shoulder), upperArm, lowerArm, hand };
}

function legOf(find: Find) {
  const named = find(/^(thigh|upleg|upperleg|legupper|femur)(bend)?$/);
  const knee = find(/^(calf|shin|lowerleg|lowleg|leglower|knee|tibia)$/);
  const upperLeg = named ?? find(/^(hind|back|rear)?leg$/) ?? find(/^hip$/);
  // Mixamo's "Leg" is the shin.
  const lowerLeg = knee ?? findNext(find, /^(hind|back|rear)?leg$/, upperLeg);
  const ankle = /^(hind|back|rear)?(foot|ankle|paw)$/;
  // A rig made for IK may hang its feet from the root.
  const foot = find(ankle, lowerLeg) ?? find(ankle);
  return { upperLeg, lowerLeg, foot, toes: findNext(find, /^(toe|ball|foot)/, foot) };
}

function findNext(find: Find, pattern: RegExp, above: number | undefined) {
  return above === undefined ? undefined : find(pattern, above);
}

function fingerOf({ stem, letters }: JointLabel): Finger | undefined {
  if (letters.includes("thumb")) return "thumb";
  if (/metacarpal|palm|inhand/.test(letters)) return undefined;
  if (/pinky|pinkie|little/.test(letters)) return "little";
  if (letters.includes("index")) return "index";
  if (letters.includes("mid")) return "middle";
  if (letters.includes("ring")) return "ring";
  // A Biped numbers its fingers from the thumb: Finger1, Finger11 and Finger12 are the index finger.
  const number = /^finger([0-4])/.exec(stem)?.[1];
  if (number !== undefined) return fingerNames[Number(number)];
  return /^finger(s|tips?)?$/.test(letters) ? "mitten" : undefined;
}
