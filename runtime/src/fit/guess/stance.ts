// How a file's skeleton stands: which way is up, and where it faces.
import type { Facing, Up } from "../../format/document.ts";
import { cross, dot } from "../../rig/math.ts";
import type { Rig, Vector3 } from "../../rig/rig.ts";
import { readBody } from "../body/read-body.ts";

/** How a skeleton stands in its file: the values of a document's `up` and `facing`. */
export interface Stance {
  readonly up: Up;
  readonly facing: Facing;
}

const UPS: Record<Up, Vector3> = { "+y": [0, 1, 0], "+z": [0, 0, 1], "-z": [0, 0, -1] };
const FACINGS: Record<Facing, Vector3> = { "+z": [0, 0, 1], "-z": [0, 0, -1], "+x": [1, 0, 0], "-x": [-1, 0, 0] };

/** The first wins a tie, as it does when there is no direction. */
function nearest<Name extends string>(axes: Record<Name, Vector3>, direction: Vector3): Name {
  const names = Object.keys(axes) as Name[];
  return names.reduce((best, name) => (dot(axes[name], direction) > dot(axes[best], direction) ? name : best));
}

/** A direction in the file, once the character has been stood up by a quarter turn about X. */
function stoodUp([x, y, z]: Vector3, up: Up): Vector3 {
  if (up === "+y") return [x, y, z];
  return up === "+z" ? [x, z, -y] : [x, -z, y];
}

/** A direction in the file, once the character stands up and faces +Z. */
export function upright(direction: Vector3, { up, facing }: Stance): Vector3 {
  const stood = stoodUp(direction, up);
  return [dot(stood, cross(UPS["+y"], FACINGS[facing])), stood[1], dot(stood, FACINGS[facing])];
}

export function guessStance(rig: Rig): Stance {
  const body = readBody(rig);
  const up = nearest(UPS, body.up);
  return { up, facing: nearest(FACINGS, stoodUp(body.forward, up)) };
}

/** A stance as a document writes it, with glTF's own axes left out. */
export function stanceKeys({ up, facing }: Stance): Partial<Stance> {
  return { ...(up !== "+y" && { up }), ...(facing !== "+z" && { facing }) };
}
