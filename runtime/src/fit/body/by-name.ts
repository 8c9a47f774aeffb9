import type { JointLabel } from "./joint-labels.ts";
import { type Finger, fingerNames, type Landmarks, type Limbs } from "./parts.ts";
import type { Side } from "./sides.ts";

/** Finds the first of a side's joints whose letters fit, if need be below another. Parents come first. */
type Find = (pattern: RegExp, below?: number) => number | undefined;

export const FINGER_JOINTS = 3;

/** What names alone tell, for a skeleton that is not at hand. */
export function landmarksByName(labels: readonly JointLabel[]): Landmarks {
  const head = labels.findIndex(({ letters, side, isHelper }) => letters === "head" && !side && !isHelper);
  return {
    left: limbsOf(labels, "left"),
    right: limbsOf(labels, "right"),
    head: head < 0 ? undefined : head,
  };
}

function limbsOf(labels: readonly JointLabel[], side: Side): Limbs {
  const own = labels.flatMap((label, joint) => (label.side === side && !label.isHelper ? { ...label, joint } : []));
  const find: Find = (pattern, below) =>
    own.find(({ letters, joint }) => pattern.test(letters) && joint !== below)?.joint;
  const arm = armOf(find);
  const wrist = arm.hand ?? arm.lowerArm;
  const inHand = own.filter(({ joint }) => wrist !== undefined && joint !== wrist);
  const chainOf = (finger: Finger) =>
    inHand
      .filter((label) => fingerOf(label) === finger && !isMetacarpal(label))
      .map(({ joint }) => joint)
      .slice(0, FINGER_JOINTS);
  return { ...arm, ...legOf(find), fingers: Object.fromEntries(fingerNames.map((name) => [name, chainOf(name)])) };
}

/** The arms and the legs among some joints, as left and right, where both bones are named on both sides. */
export function namedLimbs(labels: readonly JointLabel[], joints: readonly number[]): [number[], number[]][] {
  const onSide = (side: Side, kind: "arm" | "leg") => {
    const [upper, lower, end] = namedSegments(
      labels,
      joints.filter((joint) => labels[joint]!.side === side),
      kind,
    );
    return upper === undefined || lower === undefined ? undefined : [upper, lower, ...(end === undefined ? [] : [end])];
  };
  return (["arm", "leg"] as const).flatMap((kind): [number[], number[]][] => {
    const [left, right] = [onSide("left", kind), onSide("right", kind)];
    return left && right ? [[left, right]] : [];
  });
}

/** The joints of one limb that are named as its upper bone, lower bone and end. */
export function namedSegments(labels: readonly JointLabel[], chain: readonly number[], kind: "arm" | "leg") {
  const find: Find = (pattern, below = -1) =>
    chain
      .slice(chain.indexOf(below) + 1)
      .find((joint) => !labels[joint]!.isHelper && pattern.test(labels[joint]!.letters));
  const { upperArm, lowerArm, hand } = armOf(find);
  const { upperLeg, lowerLeg, foot } = legOf(find);
  return kind === "arm" ? [upperArm, lowerArm, hand] : [upperLeg, lowerLeg, foot];
}

/** Whether a chain is named as something that only hangs from a body. */
export function isNamedTrimming(labels: readonly JointLabel[], chain: readonly number[]): boolean {
  const trimming = /hair|skirt|cape|cloak|coat|cloth|dress|scarf|ribbon|tail|feather|antenn|breast|^(ear|fin)s?$/;
  return chain.filter((joint) => trimming.test(labels[joint]!.letters)).length > chain.length / 2;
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
  const foot = find(ankle, lowerLeg) ?? find(ankle);
  return { upperLeg, lowerLeg, foot, toes: findNext(find, /^(toe|ball|foot)/, foot) };
}

function findNext(find: Find, pattern: RegExp, above: number | undefined) {
  return above === undefined ? undefined : find(pattern, above);
}

/** A thumb's metacarpal moves as a finger joint does, so it counts as one. */
export function isMetacarpal({ letters }: JointLabel): boolean {
  return /meta|carpal|palm|inhand/.test(letters) && !letters.includes("thumb");
}

export function fingerOf({ stem, letters }: JointLabel): Finger | undefined {
  if (letters.includes("thumb")) return "thumb";
  if (/pinky|pinkie|little/.test(letters)) return "little";
  if (letters.includes("index")) return "index";
  if (letters.includes("mid")) return "middle";
  if (letters.includes("ring")) return "ring";
  // A Biped numbers its fingers from the thumb: Finger1, Finger11 and Finger12 are the index finger.
  const number = /^finger([0-4])/.exec(stem)?.[1];
  if (number !== undefined) return fingerNames[Number(number)];
  return /^finger(s|tips?)?$/.test(letters) ? "mitten" : undefined;
}
