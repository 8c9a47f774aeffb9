import type { Instance, RootMotion } from "../../graph/instance/instance.ts";
import { isPlacement, PLACED_ROTATION, PLACED_SCALE, PLACEMENT_SIZE } from "../../graph/state/world.ts";
import { MATRIX_FLOATS } from "../../rig/matrices.ts";
import type { PoseSheet } from "./pose-sheet.ts";

export interface Point {
  x: number;
  y: number;
  z: number;
}

export interface Rgb {
  readonly r: number;
  readonly g: number;
  readonly b: number;
}

interface Placed {
  readonly position: Point;
  heading: number;
  readonly scale: number;
  readonly tint: Rgb;
  /** The heading that `sine` and `cosine` are of. */
  facing: number;
  sine: number;
  cosine: number;
}

function face(member: Placed): void {
  if (member.facing === member.heading) return;
  member.facing = member.heading;
  member.sine = Math.sin(member.heading);
  member.cosine = Math.cos(member.heading);
}

/** A column's data has this many texels of four floats per row. Its sections start at these multiples of the rows. */
export const PLACE_TEXELS = 6;
export const TINTS_AT = 4;
export const POSE_ROWS_AT = 5;

/** The members to draw from one column of a sheet, as instances 0 to `count`. */
export interface Column {
  count: number;
  /** The three arrays below, end to end. */
  readonly data: Float32Array;
  readonly matrices: Float32Array;
  /** Red, green, blue and 1. */
  readonly tints: Float32Array;
  /** The row of the sheet twice, then two zeros. To Babylon.js, that is an animation of one frame. */
  readonly poseRows: Float32Array;
  /** Whether those arrays have changed since `clear`. */
  hasNewTints: boolean;
  hasNewRows: boolean;
}

const placement = /* @__PURE__ */ new Float64Array(PLACEMENT_SIZE);

/** Where a crowd's members are drawn, in glTF's space. */
export class Placements {
  readonly columns: readonly Column[];
  private readonly xSign: number;

  /** @param xSign -1 where the members' own X is the opposite of glTF's, as in a left-handed scene. */
  constructor({ columns, rows }: PoseSheet, xSign: number) {
    this.columns = Array.from({ length: columns }, () => {
      const data = new Float32Array(4 * PLACE_TEXELS * rows);
      return {
        count: 0,
        data,
        matrices: data.subarray(0, 4 * TINTS_AT * rows),
        tints: data.subarray(4 * TINTS_AT * rows, 4 * POSE_ROWS_AT * rows).fill(1),
        poseRows: data.subarray(4 * POSE_ROWS_AT * rows),
        hasNewTints: false,
        hasNewRows: false,
      };
    });
    this.xSign = xSign;
  }

  move(member: Placed, { t, r }: RootMotion): void {
    if (t[0] === 0 && t[1] === 0 && t[2] === 0 && r[1] === 0) return;
    const { position, scale } = member;
    face(member);
    const sine = member.sine * scale;
    const cosine = member.cosine * scale;
    const sideways = this.xSign * t[0];
    position.x += cosine * sideways + sine * t[2];
    position.y += scale * t[1];
    position.z += cosine * t[2] - sine * sideways;
    if (r[1] !== 0) member.heading += this.xSign * 2 * Math.atan2(r[1], r[3]);
  }

  /** Tells an instance where its member is, for the controllers that work in world space. */
  inform(instance: Instance, { position, heading, scale }: Placed): void {
    placement[0] = this.xSign * position.x;
    placement[1] = position.y;
    placement[2] = position.z;
    placement[PLACED_ROTATION + 1] = this.xSign * Math.sin(heading / 2);
    placement[PLACED_ROTATION + 3] = Math.cos(heading / 2);
    placement[PLACED_SCALE] = scale;
    if (isPlacement(placement)) instance.takePlacement(placement, true);
  }

  clear(): void {
    for (let column = 0; column < this.columns.length; column++) {
      this.columns[column]!.count = 0;
      this.columns[column]!.hasNewTints = this.columns[column]!.hasNewRows = false;
    }
  }

  /** Adds a member to those that are drawn, with the pose in a cell of the sheet. */
  add(member: Placed, cell: number): void {
    const { position, scale, tint } = member;
    face(member);
    const { columns, xSign } = this;
    const row = (cell / columns.length) | 0;
    const column = columns[cell - row * columns.length]!;
    const { matrices, tints, poseRows } = column;
    const slot = column.count++;
    const at = slot * MATRIX_FLOATS;
    const sine = xSign * member.sine * scale;
    matrices[at] = matrices[at + 10] = member.cosine * scale;
    matrices[at + 2] = -sine;
    matrices[at + 5] = scale;
    matrices[at + 8] = sine;
    matrices[at + 12] = xSign * position.x;
    matrices[at + 13] = position.y;
    matrices[at + 14] = position.z;
    matrices[at + 15] = 1;
    const red = 4 * slot;
    if (
      tints[red] !== Math.fround(tint.r) ||
      tints[red + 1] !== Math.fround(tint.g) ||
      tints[red + 2] !== Math.fround(tint.b)
    ) {
      tints[red] = tint.r;
      tints[red + 1] = tint.g;
      tints[red + 2] = tint.b;
      column.hasNewTints = true;
    }
    if (poseRows[4 * slot] === row) return;
    poseRows[4 * slot] = poseRows[4 * slot + 1] = row;
    column.hasNewRows = true;
  }
}
