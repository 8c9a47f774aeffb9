import { cross } from "../../rig/math.ts";
import type { Rig, Vector3 } from "../../rig/rig.ts";
import { landmarksByTable } from "./by-table.ts";
import { findHeading, type Heading } from "./facing.ts";
import type { Limb } from "./legs.ts";
import { findLimbs } from "./limbs.ts";
import { type Body, type Landmarks, type Leg, limbJoints, sides } from "./parts.ts";
import { findPosture } from "./posture.ts";
import { restOffset, sum } from "./rest-pose.ts";
import { findTrunk } from "./trunk.ts";

const bodies = new WeakMap<Rig, Body>();

/**
 * Which joint is which part, and how the body stands. It goes by a VRM's own table, or else by the skeleton's shape,
 * its skin and its clips, with names to break ties. It is surest for a rig read with `readGltf`'s option `bounds`.
 */
export function readBody(rig: Rig): Body {
  const body = bodies.get(rig) ?? bodyOf(rig);
  bodies.set(rig, body);
  return body;
}

function bodyOf(rig: Rig): Body {
  const posture = findPosture(rig);
  const { up } = posture.standing;
  const heading = findHeading(posture.figure, posture.symmetry, posture.standing);
  const table = landmarksByTable(rig);
  if (table) {
    const forward = forwardOf(rig, table, up) ?? heading.forward;
    return { ...table, ...findTrunk(posture, forward, table), legs: legsOf(table), up, forward, doubts: [] };
  }
  const { forward } = heading;
  const limbs = findLimbs(posture, heading);
  const doubts = doubtsAbout(posture, heading);
  return { ...limbs, ...findTrunk(posture, forward, limbs), up, forward, doubts };
}

function forwardOf(rig: Rig, { left, right }: Landmarks, up: Vector3): Vector3 | undefined {
  const partners = limbJoints(right);
  const across = sum([...limbJoints(left)].map(([part, joint]) => restOffset(rig, partners.get(part), joint)));
  return Math.hypot(...across) > 0 ? cross(across, up) : undefined;
}

function legsOf(landmarks: Landmarks): Leg[] {
  return sides.flatMap((side) => {
    const { upperLeg, lowerLeg, foot, toes } = landmarks[side];
    const joints = [upperLeg, lowerLeg, foot].filter((joint) => joint !== undefined);
    return foot === undefined ? [] : { side, joints, foot, toes };
  });
}

function doubtsAbout(
  { figure, standing: { legs, limbs, isErect }, isUpClear }: ReturnType<typeof findPosture>,
  { isSure }: Heading,
): string[] {
  const [first] = legs;
  const isFootless = ({ chains: [chain], segments: [{ end }] }: Limb) =>
    end >= chain.length && !figure.flesh[chain.at(-1)!];
  const hasIdleLegs = !first && limbs.some(({ segments }) => segments[0].isNamed);
  const hasVagueLegs = isErect && legs.length === 1 && (!first!.segments[0].isClear || isFootless(first!));
  return [
    !isUpClear && "Which way is up is unclear.",
    !isSure && "Which way it faces is unclear.",
    hasIdleLegs && "Which limbs it stands on is unclear.",
    hasVagueLegs && "Which joints are its hips, knees and ankles is unclear.",
  ].filter((doubt) => doubt !== false);
}
