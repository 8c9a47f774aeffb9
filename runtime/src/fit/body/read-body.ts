import { cross } from "../../rig/math.ts";
import type { Rig, Vector3 } from "../../rig/rig.ts";
import { landmarksByTable } from "./by-table.ts";
import { findHeading } from "./facing.ts";
import { findLimbs } from "./limbs.ts";
import { type Body, type Landmarks, type Leg, limbJoints, sides } from "./parts.ts";
import { findPosture, type Posture } from "./posture.ts";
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
  const { forward, isSure } = heading;
  const limbs = findLimbs(posture, heading);
  const doubts = [...(isSure ? [] : ["Which way it faces is unclear."]), ...doubtsAbout(posture)];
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

function doubtsAbout({ standing: { legs, limbs, isErect } }: Posture): string[] {
  if (legs.length === 0 && limbs.some(({ segments }) => segments[0].isNamed))
    return ["Which limbs it stands on is unclear."];
  const isUnclear = isErect && legs.length === 1 && !legs[0]!.segments[0].isClear;
  return isUnclear ? ["Which joints are its hips, knees and ankles is unclear."] : [];
}
