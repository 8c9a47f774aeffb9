import { quote } from "../../format/diagnostics.ts";
import type { Instance } from "../../graph/instance/instance.ts";
import { MATRIX_FLOATS } from "../../rig/matrices.ts";
import type { Rig } from "../../rig/rig.ts";
import { checkSkins, type FileNode, findJoints, refuseMisfit } from "../fit-rig.ts";
import { ChangedRows } from "./changed-rows.ts";

const TEXELS_PER_MATRIX = 4;
/** Under WebGPU, Babylon.js uploads rows of a multiple of so many texels through a new buffer, each time. */
const SLOW_WIDTH = 16;

/** A rigid mesh's place: under a joint, by its node's index in the file, or under the character itself at -1. */
export interface Mount {
  readonly node: number;
  /** Column-major, from the mesh's space to that of what it is under. */
  readonly matrix: Float32Array;
}

/** What moves a mesh: a skin, by its index in the file, or a mount. */
export type Anchor = number | Mount;

const keyOf = (anchor: Anchor) => (typeof anchor === "number" ? `${anchor}` : `${anchor.node} ${anchor.matrix.join()}`);

function multiply(parents: Float32Array, at: number, local: Float32Array, out: Float32Array, to: number): void {
  for (let column = 0; column < MATRIX_FLOATS; column += 4) {
    for (let row = 0; row < 4; row++) {
      let sum = 0;
      for (let part = 0; part < 4; part++) sum += parents[at + 4 * part + row]! * local[column + part]!;
      out[to + column + row] = sum;
    }
  }
}

/**
 * The float texture that holds a crowd's poses. Each member has a cell, one texel high, with the matrices of every skin
 * and mount. Cells fill the rows in reading order, and there is only one to a row unless the rows would be too many.
 * Each column is drawn by meshes of its own, whose joint indices point into it. Each instance is told its row.
 */
export class PoseSheet {
  readonly capacity: number;
  readonly columns: number;
  readonly rows: number;
  /** In texels. */
  readonly width: number;
  readonly data: Float32Array;
  readonly changed: ChangedRows;
  private readonly matricesPerCell: number;
  /** Where in a cell each anchor's matrices start. */
  private readonly starts = new Map<string, number>();
  private readonly skins: { skin: number; start: number; size: number }[] = [];
  private readonly mounts: (Mount & { start: number })[] = [];
  private readonly nodes: ReadonlyMap<number, FileNode<object>>;
  /** For each rig that fits, the joint of each mount. Hot reload brings new rigs. */
  private readonly fits = new WeakMap<Rig, Int32Array>();

  constructor(
    rig: Rig,
    nodes: ReadonlyMap<number, FileNode<object>>,
    anchors: readonly Anchor[],
    capacity: number,
    maxTextureSize: number,
  ) {
    if (!(Number.isInteger(capacity) && capacity > 0)) {
      throw new RangeError(
        `A crowd's capacity cannot be ${quote(capacity)}. Pass { capacity } with a whole number, 1 or more.`,
      );
    }
    if (anchors.length === 0) throw new Error("This model has no mesh to draw. Load the file of the character itself.");
    checkSkins(
      rig,
      anchors.filter((anchor) => typeof anchor === "number"),
    );
    let start = 0;
    for (const anchor of anchors) {
      if (this.starts.has(keyOf(anchor))) continue;
      this.starts.set(keyOf(anchor), start);
      const size = typeof anchor === "number" ? rig.skins[anchor]!.joints.length : 1;
      if (typeof anchor === "number") this.skins.push({ skin: anchor, start, size });
      else this.mounts.push({ ...anchor, start });
      start += size;
    }
    this.matricesPerCell = start;
    this.nodes = nodes;
    this.fitTo(rig);

    const most = Math.floor(maxTextureSize / (TEXELS_PER_MATRIX * start)) * maxTextureSize;
    if (capacity > most) {
      throw new RangeError(
        `One texture holds at most ${most} of this character, not ${capacity}. Make several crowds.`,
      );
    }
    this.capacity = capacity;
    this.columns = Math.ceil(capacity / maxTextureSize);
    this.rows = Math.ceil(capacity / this.columns);
    const width = this.columns * start * TEXELS_PER_MATRIX;
    this.width = width % SLOW_WIDTH === 0 && width < maxTextureSize ? width + 1 : width;
    this.data = new Float32Array(4 * this.rows * this.width);
    this.changed = new ChangedRows(this.rows);
  }

  /** What to add to a mesh's joint indices, which for a rigid one are 0. */
  firstMatrix(anchor: Anchor, column: number): number {
    return column * this.matricesPerCell + this.starts.get(keyOf(anchor))!;
  }

  write(instance: Instance, cell: number): void {
    const { data, skins, mounts } = this;
    const { rig, program } = instance.graph;
    const joints = this.fits.get(rig) ?? this.fitTo(rig);
    const row = (cell / this.columns) | 0;
    const first = 4 * row * this.width + (cell % this.columns) * this.matricesPerCell * MATRIX_FLOATS;
    this.changed.add(row);
    for (let index = 0; index < skins.length; index++) {
      instance.skinMatrices(skins[index]!.skin, data, first + skins[index]!.start * MATRIX_FLOATS);
    }
    if (mounts.length === 0) return;
    const { model } = instance.posedMatrices();
    for (let index = 0; index < mounts.length; index++) {
      const { matrix, start } = mounts[index]!;
      const joint = joints[index]!;
      const to = first + start * MATRIX_FLOATS;
      if (joint < 0) multiply(program.placement, 0, matrix, data, to);
      else multiply(model, joint * MATRIX_FLOATS, matrix, data, to);
    }
  }

  private fitTo(rig: Rig): Int32Array {
    findJoints(rig, this.nodes);
    for (const { skin, size } of this.skins) {
      if (rig.skins[skin]?.joints.length !== size) refuseMisfit(`its skin ${skin} has other joints`);
    }
    const joints = Int32Array.from(this.mounts, ({ node }) => {
      const joint = rig.joints.findIndex((each) => each.node === node);
      return joint < 0 && node >= 0 ? refuseMisfit(`a mesh hangs on node ${node}, which is no joint`) : joint;
    });
    this.fits.set(rig, joints);
    return joints;
  }
}
