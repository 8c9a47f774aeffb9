import type { Allocations } from "../../../pose/allocations.ts";
import { type Address, instantiate, sharedHeap } from "../../../pose/heap.ts";
import { kernelsText } from "./kernels.generated.ts";

export const FEATURE_COUNT = 28;
/** Features lie within this either way, so that no row's squared distance reaches `BARRED`. */
export const LARGEST_FEATURE = 3000;
/** The bias of a row that must not win. */
export const BARRED = 2 ** 30 - 1;

const PAIRS = FEATURE_COUNT / 2;
/** Bounding boxes go around so many rows in a row. */
const SMALL_BOX = 16;
const LARGE_BOX = 64;
const LANES = 4;

interface Kernels {
  search(query: Address, table: Address, biases: Address, count: number, limit: number, shift: number): number;
}

let kernels: Kernels | undefined;

/**
 * Rows of 16-bit features in kernel memory, for an exact search. A row costs its squared distance from the query, plus
 * its bias. A vector holds one pair of features of four rows or boxes. The rows come first, sixteen at a time, then the
 * small boxes and the large ones, four at a time with each low bound beside its high one.
 */
export class SearchIndex {
  readonly rows: number;
  /** Write it before `search` or `distance`. */
  readonly query = new Int16Array(FEATURE_COUNT);
  /** How many times the cost of the pose is halved: of all features but the first twelve. */
  poseShift = 0;
  private readonly queryPairs = new Int32Array(this.query.buffer);
  private readonly heap = sharedHeap();
  private readonly allocations: Allocations;
  private readonly padded: number;
  private readonly queryAddress: Address;
  private readonly table: Address;

  /** @param features Row after row. */
  constructor(features: Int16Array, allocations: Allocations) {
    const { heap } = this;
    kernels ??= instantiate(kernelsText, { env: { memory: heap.kernels.memory } }) as Kernels;
    const rows = (this.rows = features.length / FEATURE_COUNT);
    const padded = (this.padded = Math.ceil(rows / (LANES * LARGE_BOX)) * LANES * LARGE_BOX);
    this.allocations = allocations;
    this.queryAddress = allocations.own(heap.allocate(PAIRS)).address;
    const words = PAIRS * (padded + (2 * padded) / SMALL_BOX + (2 * padded) / LARGE_BOX);
    this.table = allocations.own(heap.allocate(words)).address;

    const table = new Int16Array(heap.f32.buffer, this.table, 2 * words);
    for (let row = 0; row < rows; row++)
      for (let feature = 0; feature < FEATURE_COUNT; feature++)
        table[2 * wordOf(row, feature >> 1) + (feature & 1)] = features[row * FEATURE_COUNT + feature]!;
    writeBoxes(table.subarray(FEATURE_COUNT * padded), features, SMALL_BOX);
    writeBoxes(table.subarray(FEATURE_COUNT * (padded + (2 * padded) / SMALL_BOX)), features, LARGE_BOX);
  }

  /** Stores a bias for each row, from 0 to `BARRED`, and returns where they are. */
  addBiases(ofRows: Int32Array): Address {
    const { padded } = this;
    const biases = new Int32Array(padded + padded / SMALL_BOX + padded / LARGE_BOX).fill(BARRED);
    biases.set(ofRows);
    for (let row = 0; row < ofRows.length; row++) {
      const small = padded + Math.floor(row / SMALL_BOX);
      const large = padded + padded / SMALL_BOX + Math.floor(row / LARGE_BOX);
      biases[small] = Math.min(biases[small]!, ofRows[row]!);
      biases[large] = Math.min(biases[large]!, ofRows[row]!);
    }
    return this.allocations.own(this.heap.store(biases)).address;
  }

  /** Adds to the biases from one row to another. Take it back after the search, since all characters share them. */
  raise(biases: Address, first: number, last: number, amount: number): void {
    const { i32 } = this.heap;
    for (let row = Math.max(0, first); row <= last && row < this.rows; row++) i32[(biases >> 2) + row]! += amount;
  }

  bias(biases: Address, row: number): number {
    return this.heap.i32[(biases >> 2) + row]!;
  }

  feature(row: number, feature: number): number {
    const pair = this.heap.i32[(this.table >> 2) + wordOf(row, feature >> 1)]!;
    return (feature & 1) === 0 ? (pair << 16) >> 16 : pair >> 16;
  }

  /** The squared distance from the query to a row, over the features from `first` up to `end`. */
  distance(row: number, first: number, end: number): number {
    let sum = 0;
    for (let feature = first; feature < end; feature++) {
      const difference = this.feature(row, feature) - this.query[feature]!;
      sum += difference * difference;
    }
    return sum;
  }

  /** The first of the cheapest rows that cost less than `limit`, or -1. */
  search(biases: Address, limit: number): number {
    this.heap.i32.set(this.queryPairs, this.queryAddress >> 2);
    return kernels!.search(this.queryAddress, this.table, biases, this.padded, limit, this.poseShift);
  }
}

function wordOf(row: number, pair: number): number {
  return (row & -SMALL_BOX) * PAIRS + pair * SMALL_BOX + (row & (SMALL_BOX - 1));
}

function writeBoxes(boxes: Int16Array, features: Int16Array, size: number): void {
  for (let box = 0; box * size * FEATURE_COUNT < features.length; box++) {
    const end = Math.min(features.length, (box + 1) * size * FEATURE_COUNT);
    for (let feature = 0; feature < FEATURE_COUNT; feature++) {
      let [low, high] = [LARGEST_FEATURE, -LARGEST_FEATURE];
      for (let at = box * size * FEATURE_COUNT + feature; at < end; at += FEATURE_COUNT) {
        low = Math.min(low, features[at]!);
        high = Math.max(high, features[at]!);
      }
      const word = 2 * ((box & -LANES) * PAIRS + (feature >> 1) * LANES) + (box % LANES);
      boxes[2 * word + (feature & 1)] = low;
      boxes[2 * (word + LANES) + (feature & 1)] = high;
    }
  }
}
