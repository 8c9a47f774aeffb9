import type { Instance, RootMotion } from "../../graph/instance/instance.ts";
import { isPlacement, PLACED_ROTATION, PLACED_SCALE, PLACEMENT_SIZE } from "../../graph/state/world.ts";
import { MATRIX_FLOATS } from "../../rig/matrices.ts";
import { LooseBox } from "./loose-box.ts";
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
}

/** The instance attributes of one column of a sheet. */
export interface Column {
  count: number;
  readonly matrices: Float32Array;
  readonly tints: Float32Array;
  /** Whether `tints` has changed since `clear`. */
  hasNewTints: boolean;
}

const placement = /* @__PURE__ */ new Float64Array(PLACEMENT_SIZE);

/** Where a crowd's members are drawn, in glTF's space. */
export class Placements {
  readonly columns: readonly Column[];
  readonly bounds: LooseBox;
  private count = 0;
  private readonly xSign: number;
  private readonly tintSize: number;

  /** @param isMirrored Whether the members' own X is the opposite of glTF's, as in a left-handed scene. */
  constructor({ columns, rows }: PoseSheet, radius: number, tintSize: 3 | 4, isMirrored: boolean) {
    this.columns = Array.from({ length: columns }, () => ({
      count: 0,
      matrices: new Float32Array(rows * MATRIX_FLOATS),
      tints: new Float32Array(rows * tintSize).fill(1),
      hasNewTints: false,
    }));
    this.xSign = isMirrored ? -1 : 1;
    this.bounds = new LooseBox(radius);
    this.tintSize = tintSize;
  }

  move(member: Placed, { t, r }: RootMotion): void {
    const { position, heading, scale } = member;
    const sine = Math.sin(heading) * scale;
    const cosine = Math.cos(heading) * scale;
    const sideways = this.xSign * t[0];
    position.x += cosine * sideways + sine * t[2];
    position.y += scale * t[1];
    position.z += cosine * t[2] - sine * sideways;
    if (r[1] !== 0) member.heading += this.xSign * 2 * Math.atan2(r[1], r[3]);
  }

  /** Tells an instance where its member is, if it has controllers that work in world space. */
  inform(instance: Instance, { position, heading, scale }: Placed): void {
    if (!instance.graph.program.registry.world.isUsed) return;
    placement[0] = this.xSign * position.x;
    placement[1] = position.y;
    placement[2] = position.z;
    placement[PLACED_ROTATION + 1] = this.xSign * Math.sin(heading / 2);
    placement[PLACED_ROTATION + 3] = Math.cos(heading / 2);
    placement[PLACED_SCALE] = scale;
    if (isPlacement(placement)) instance.takePlacement(placement);
  }

  clear(): void {
    this.count = 0;
    for (let column = 0; column < this.columns.length; column++) {
      this.columns[column]!.count = 0;
      this.columns[column]!.hasNewTints = false;
    }
  }

  /** Places the member of the sheet's next cell. */
  add({ position, heading, scale, tint }: Placed): void {
    const { columns, xSign } = this;
    const column = columns[this.count++ % columns.length]!;
    const { matrices, tints } = column;
    const row = column.count++;
    const at = row * MATRIX_FLOATS;
    const sine = xSign * Math.sin(heading) * scale;
    matrices[at] = matrices[at + 10] = Math.cos(heading) * scale;
    matrices[at + 2] = -sine;
    matrices[at + 5] = scale;
    matrices[at + 8] = sine;
    matrices[at + 12] = xSign * position.x;
    matrices[at + 13] = position.y;
    matrices[at + 14] = position.z;
    matrices[at + 15] = 1;
    const red = row * this.tintSize;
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
    this.bounds.include(matrices, at);
  }
}
