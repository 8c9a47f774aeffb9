// How a file's skeleton stands: which way is up, where it faces, and in what unit.
import type { Facing, Rig } from "@animgraph/runtime";
import { documentFields } from "@animgraph/runtime/authoring";
import { getKey, type JsonObject, withKey } from "@animgraph/pipeline/document/json.ts";
import { isBelow } from "./body/hierarchy.ts";
import { limbJoints, sides } from "./body/parts.ts";
import { readBody } from "./body/read-body.ts";
import { cross, dot, restOffset, restPosition, sum, type Vector } from "./body/rest-pose.ts";

type Up = "+y" | "+z" | "-z";

export interface Stance {
  readonly up: Up;
  readonly facing: Facing;
}

const UPS: Record<Up, Vector> = { "+y": [0, 1, 0], "+z": [0, 0, 1], "-z": [0, 0, -1] };
const FACINGS: Record<Facing, Vector> = { "+z": [0, 0, 1], "-z": [0, 0, -1], "+x": [1, 0, 0], "-x": [-1, 0, 0] };

/** The first wins a tie, as it does when there is no direction. */
function nearest<Name extends string>(axes: Record<Name, Vector>, direction: Vector): Name {
  const names = Object.keys(axes) as Name[];
  return names.reduce((best, name) => (dot(axes[name], direction) > dot(axes[best], direction) ? name : best));
}

function firstDirection(...directions: Vector[]): Vector {
  return directions.find((direction) => Math.hypot(...direction) > 0) ?? [0, 0, 0];
}

/** A direction in the file, once the character has been stood up by a quarter turn about X. */
function stoodUp([x, y, z]: Vector, up: Up): Vector {
  if (up === "+y") return [x, y, z];
  return up === "+z" ? [x, z, -y] : [x, -z, y];
}

/** A direction in the file, once the character stands up and faces +Z. */
export function upright(direction: Vector, { up, facing }: Stance): Vector {
  const stood = stoodUp(direction, up);
  return [dot(stood, cross(UPS["+y"], FACINGS[facing])), stood[1], dot(stood, FACINGS[facing])];
}

export function guessStance(rig: Rig): Stance {
  const body = readBody(rig);
  const both = (from: "foot" | "lowerLeg", to: "upperLeg" | "toes") =>
    sum(sides.map((side) => restOffset(rig, body[side][from], body[side][to])));
  // Legs come first, since an animal's spine is level.
  const trunk = restOffset(rig, body.hips, body.head ?? body.spine.at(-1));
  const up = nearest(UPS, firstDirection(both("foot", "upperLeg"), both("lowerLeg", "upperLeg"), trunk));

  const [left, right] = [limbJoints(body.left), limbJoints(body.right)];
  const across = firstDirection(
    sum([...left].map(([part, joint]) => restOffset(rig, right.get(part), joint))),
    restOffset(rig, body.hips, body.left.upperArm),
    restOffset(rig, body.right.upperArm, body.hips),
  );
  const forward = firstDirection(cross(across, UPS[up]), both("foot", "toes"));
  return { up, facing: nearest(FACINGS, stoodUp(forward, up)) };
}

/** The stance that the top of a document, or a `skeletons` entry, gives. */
export function storedStance(stored: unknown): Stance {
  const choice = <Name extends string>(key: string, axes: Record<Name, Vector>, usual: Name) =>
    (Object.keys(axes) as Name[]).find((name) => name === getKey(stored, key)) ?? usual;
  return { up: choice("up", UPS, "+y"), facing: choice("facing", FACINGS, "+z") };
}

export function withStance(stored: unknown, { up, facing }: Stance): JsonObject {
  const usual = storedStance({});
  const stood = withKey(stored, "up", up === usual.up ? undefined : up);
  return withKey(stood, "facing", facing === usual.facing ? undefined : facing);
}

/** The longest side of the box around the body's joints, in the file's units. */
export function sizeOf(rig: Rig): number {
  const { hips } = readBody(rig);
  const joints = [...rig.joints.keys()].filter((joint) => hips === undefined || isBelow(rig, joint, hips));
  const points = joints.map((joint) => restPosition(rig, joint));
  const spans = ([0, 1, 2] as const).map((axis) => {
    const along = points.map((point) => point[axis]);
    return Math.max(...along) - Math.min(...along);
  });
  return Math.max(0, ...spans);
}

/** Metres per unit. A skeleton that would be from 5 cm to 20 m across in metres is taken to be in metres. */
export function guessScale(rig: Rig): number {
  const size = sizeOf(rig);
  if (size > 800) return 0.001;
  if (size > 20) return 0.01;
  // Centimetres that were converted twice.
  return size > 0 && size < 0.05 && readBody(rig).hips !== undefined ? 100 : documentFields.scale.default;
}

/** From hip to ankle along the bones, in the file's units. Zero without legs. */
export function legLength(rig: Rig): number {
  const { upperLeg, lowerLeg, foot } = readBody(rig).left;
  return Math.hypot(...restOffset(rig, upperLeg, lowerLeg)) + Math.hypot(...restOffset(rig, lowerLeg, foot));
}
