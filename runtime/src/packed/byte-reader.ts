import { LARGEST_VALUE } from "../gltf/skeleton.ts";
import { evenTimes, refuseDamaged } from "./pack-format.ts";

/** Reads a clip's bytes in order. Whatever is missing or out of range is refused as damage. */
export class ByteReader {
  private readonly all: Uint8Array;
  private readonly view: DataView;
  private at = 0;

  constructor(bytes: Uint8Array) {
    this.all = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  bytes(count = this.all.length - this.at): Uint8Array {
    return this.all.subarray(this.take(count), this.at);
  }

  byte(): number {
    return this.all[this.take(1)]!;
  }

  word(): number {
    return this.view.getUint32(this.take(4), true);
  }

  float64(): number {
    const value = this.view.getFloat64(this.take(8), true);
    return Math.abs(value) <= LARGEST_VALUE ** 2 ? value : refuseDamaged();
  }

  floats(count: number): Float32Array {
    const first = this.take(4 * count);
    const values = new Float32Array(count);
    for (let index = 0; index < count; index++) {
      values[index] = this.view.getFloat32(first + 4 * index, true);
      if (!(Math.abs(values[index]!) <= 2 * LARGEST_VALUE)) refuseDamaged();
    }
    return values;
  }

  /** At least two, and none earlier than the one before. Evenly spaced ones take no bytes, so `most` bounds them. */
  times(most: number): Float32Array {
    const header = this.word();
    const [count, isEven] = [header >>> 1, (header & 1) === 1];
    if (count < 2 || (isEven && count > most)) refuseDamaged();
    const given = this.floats(isEven ? 2 : count);
    for (let key = 1; key < given.length; key++) if (given[key]! < given[key - 1]!) refuseDamaged();
    return isEven ? evenTimes(count, given[0]!, given[1]!) : given;
  }

  private take(count: number): number {
    if (this.at + count > this.all.length) refuseDamaged();
    return (this.at += count) - count;
  }
}
