// Generated bipeds and quadrupeds, in metres, standing on the origin and facing +Z, and how they walk.
import type { Vector3 } from "../../rig/rig.ts";

export type Kind = "biped" | "quadruped";
/** A number from `least` to `most`. */
export type Draw = (least: number, most: number) => number;

export interface Bone {
  /** Such as `hips`, `spine1` or `Left upperLeg`. A quadruped's fore legs are its arms. */
  readonly part: string;
  readonly parent: string | undefined;
  readonly place: Vector3;
  /** Where its flesh ends. The root has none. */
  readonly end: Vector3 | undefined;
}

export const SIDES = [
  ["Left", 1],
  ["Right", -1],
] as const;

/** The last place is where the last bone ends. */
function chain(parent: string, parts: readonly string[], places: readonly Vector3[]): Bone[] {
  return parts.map((part, at) => ({ part, parent: parts[at - 1] ?? parent, place: places[at]!, end: places[at + 1] }));
}

function bothSides(parent: string, parts: readonly string[], places: readonly Vector3[]): Bone[] {
  return SIDES.flatMap(([side, sign]) =>
    chain(
      parent.replace("*", side),
      parts.map((part) => `${side} ${part}`),
      places.map(([x, y, z]) => [sign * x, y, z]),
    ),
  );
}

function numbered(stem: string, count: number): string[] {
  return Array.from({ length: count }, (_, at) => `${stem}${at + 1}`);
}

const ROOT: Bone = { part: "root", parent: undefined, place: [0, 0, 0], end: undefined };
const ARM = ["shoulder", "upperArm", "lowerArm", "hand"];
const LEG = ["upperLeg", "lowerLeg", "foot", "toes"];

function biped(draw: Draw): Bone[] {
  const [leg, trunk, arm, head] = [draw(0.5, 1.1), draw(0.4, 0.65), draw(0.4, 0.7), draw(0.2, 0.45)];
  const [hip, shoulder, ankle, droop] = [draw(0.08, 0.16), draw(0.16, 0.26), draw(0.06, 0.11), draw(0, 0.9)];
  const spine = numbered("spine", Math.floor(draw(2, 5)));
  const neck = leg + trunk;
  const onArm = (share: number, z = 0): Vector3 => [
    shoulder + share * Math.cos(droop),
    neck - 0.05 - share * Math.sin(droop),
    z,
  ];
  const digit = (name: string, from: number, z: number, spread: number) =>
    bothSides(
      "* hand",
      numbered(name, 3),
      [0, 1, 2, 3].map((at) => onArm(arm + from + 0.025 * at, z + spread * at)),
    );
  const spinePlaces = spine.map((_, at): Vector3 => [0, leg + (trunk * (at + 1)) / (spine.length + 1.3), 0]);
  return [
    ROOT,
    ...chain(
      "root",
      ["hips", ...spine, "neck", "head"],
      [[0, leg + 0.03, 0], ...spinePlaces, [0, neck, 0], [0, neck + 0.09, 0.01], [0, neck + 0.09 + head, 0.01]],
    ),
    ...bothSides(spine.at(-1)!, ARM, [
      [0.04, neck - 0.06, 0.02],
      onArm(0),
      onArm(arm * draw(0.47, 0.56), -0.015),
      onArm(arm),
      onArm(arm + 0.09),
    ]),
    ...digit("thumb", 0.025, 0.025, 0.015),
    ...digit("index", 0.09, 0.02, 0),
    ...digit("middle", 0.095, 0, 0),
    ...bothSides("hips", LEG, [
      [hip, leg, 0],
      [hip, ankle + (leg - ankle) * draw(0.45, 0.55), draw(0, 0.03)],
      [hip, ankle, 0],
      [hip, 0.02, 0.13],
      [hip, 0.02, 0.2],
    ]),
  ];
}

function quadruped(draw: Draw): Bone[] {
  const [leg, back, width, neck, tail] = [
    draw(0.45, 1.1),
    draw(0.7, 1.3),
    draw(0.1, 0.22),
    draw(0.2, 0.5),
    draw(0.3, 0.8),
  ];
  const spine = numbered("spine", Math.floor(draw(2, 5)));
  const [front, rear, top, rise] = [back / 2, -back / 2, leg * 1.1, draw(0.2, 1) * neck];
  const skull: Vector3 = [0, top + rise, front + 0.1 + neck];
  const spinePlaces = spine.map((_, at): Vector3 => [0, top, rear + (0.95 * back * (at + 1)) / spine.length]);
  const legPlaces = (z: number, bend: number): Vector3[] => [
    [width, leg, z],
    [width, leg * draw(0.52, 0.6), z + bend * leg],
    [width, 0.06 * leg, z],
    [width, 0.01 * leg, z + 0.08 * leg],
    [width, 0.01 * leg, z + 0.13 * leg],
  ];
  return [
    ROOT,
    ...chain(
      "root",
      ["hips", ...spine, "neck", "head"],
      [[0, top, rear], ...spinePlaces, [0, top + 0.03, front + 0.1], skull, [0, skull[1], skull[2] + 0.25]],
    ),
    ...bothSides(
      "head",
      ["ear"],
      [
        [0.05, skull[1] + 0.07, skull[2]],
        [0.07, skull[1] + 0.15, skull[2]],
      ],
    ),
    ...chain(
      "hips",
      numbered("tail", 4),
      [0, 1, 2, 3, 4].map((at) => [0, top - 0.1 * tail * at, rear - 0.08 - (tail * at) / 4]),
    ),
    ...bothSides(spine.at(-1)!, [...ARM.slice(1), "paw"], legPlaces(front, -draw(0.03, 0.12))),
    ...bothSides("hips", LEG, legPlaces(rear, draw(0.03, 0.15))),
  ];
}

/** Parents come first. */
export function anatomyOf(kind: Kind, draw: Draw): Bone[] {
  return kind === "biped" ? biped(draw) : quadruped(draw);
}

/** How far a joint is turned about +X from its parent, at a phase of the walk in radians. Positive swings a limb back. */
export function walkAngle(kind: Kind, part: string, phase: number): number {
  const [side, name = ""] = part.split(" ");
  const isArm = /Arm|hand/.test(name);
  const own = phase + (side === "Right" ? Math.PI : 0) + (isArm ? Math.PI : 0);
  const [swing, lift] = [-0.45 * Math.sin(own), 0.9 * Math.max(0, Math.cos(own))];
  if (name.startsWith("upper")) return isArm && kind === "biped" ? swing : swing - lift / 3;
  if (isArm && kind === "biped") return 0;
  if (name.startsWith("lower")) return lift;
  return name === "foot" || name === "hand" ? -swing - (2 * lift) / 3 : 0;
}
