/** A Rice code's unary part ends here, and the whole number follows. */
const LONGEST_UNARY = 20;

const float = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** Writes bits, the lowest of each byte first. So whole numbers of bytes come out little-endian. */
export class BitWriter {
  private readonly written: number[] = [];
  private waiting = 0;
  private waitingCount = 0;

  /** Up to 24. */
  bits(value: number, count: number): void {
    this.waiting |= (value & ((1 << count) - 1)) << this.waitingCount;
    for (this.waitingCount += count; this.waitingCount >= 8; this.waitingCount -= 8) {
      this.written.push(this.waiting & 0xff);
      this.waiting >>>= 8;
    }
  }

  word(value: number): void {
    this.bits(value, 16);
    this.bits(value >>> 16, 16);
  }

  rice(value: number, size: number): void {
    const unary = Math.min(LONGEST_UNARY, value >>> size);
    this.bits(1 << unary, unary + 1);
    if (unary < LONGEST_UNARY) this.bits(value, size);
    else this.word(value);
  }

  float32(value: number): void {
    float.setFloat32(0, value);
    this.word(float.getUint32(0));
  }

  float64(value: number): void {
    float.setFloat64(0, value);
    this.word(float.getUint32(4));
    this.word(float.getUint32(0));
  }

  finish(): Uint8Array {
    this.bits(0, -this.waitingCount & 7);
    return Uint8Array.from(this.written);
  }
}
