const BYTE_ORDER_AT = 22;
const VERSION_AT = 23;
const FIRST_NODE_AT = 27;
const WIDE_OFFSETS_SINCE = 7500;
const SCALAR_BYTES: Readonly<Record<string, number>> = { Y: 2, B: 1, C: 1, Z: 1, I: 4, F: 4, D: 8, L: 8 };
const ELEMENT_BYTES: Readonly<Record<string, number>> = { b: 1, c: 1, i: 4, f: 4, d: 8, l: 8 };

/**
 * What a binary FBX file's arrays claim to take once they are inflated, which the parser would allocate unasked.
 * Counting stops at the first damage, which the parser then reports.
 */
export function inflatedSize(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const isLittleEndian = bytes[BYTE_ORDER_AT] === 0;
  const word = (at: number) => (at + 4 <= bytes.length ? view.getUint32(at, isLittleEndian) : 0);
  const width = word(VERSION_AT) >= WIDE_OFFSETS_SINCE ? 8 : 4;
  const field = (at: number) => word(isLittleEndian ? at : at + width - 4);
  /** Where each node ends that the pass is inside of. */
  const open: number[] = [];
  let total = 0;
  // A node is three fields, a name and its properties. Its children follow at once, so one pass meets every node.
  for (let at = FIRST_NODE_AT; at + 3 * width < bytes.length; ) {
    // The footer after the last node could pass for one.
    while (open.length > 0 && open.at(-1)! <= at) open.pop();
    if (field(at) === 0 && open.length === 0) break;
    open.push(field(at));
    const propertyBytes = field(at + 2 * width);
    at += 3 * width + 1 + bytes[at + 3 * width]!;
    const end = at + propertyBytes;
    if (end > bytes.length) break;
    while (at < end) {
      const type = String.fromCharCode(bytes[at++]!);
      const elementBytes = ELEMENT_BYTES[type];
      if (elementBytes) {
        total += word(at) * elementBytes;
        at += 12 + word(at + 8);
      } else if (type === "S" || type === "R") at += 4 + word(at);
      else if (SCALAR_BYTES[type]) at += SCALAR_BYTES[type];
      else return total;
    }
  }
  return total;
}
