import { FreeList } from "./free-list.ts";
import { kernelsText } from "./kernels.generated.ts";
import { RESERVED_BYTES } from "./layout.ts";

/** A byte address in kernel memory. */
export type Address = number;

/** The exports of runtime/kernels. */
export interface Kernels {
  readonly memory: WebAssembly.Memory;
  copy(out: Address, from: Address): void;
  sample(out: Address, clip: Address): void;
  blend(out: Address, a: Address, b: Address, mask: Address): void;
  add(out: Address, base: Address, delta: Address, mask: Address): void;
  subtract(out: Address, pose: Address, reference: Address): void;
  blendThree(out: Address, a: Address, b: Address, c: Address): void;
  modelRotations(
    out: Address,
    base: Address,
    layer: Address,
    reference: Address,
    mask: Address,
    parents: Address,
    joints: number,
    work: Address,
  ): void;
  modelMatrices(out: Address, pose: Address, parents: Address, joints: number): 0 | 1;
  skinMatrices(out: Address, models: Address, table: Address, joints: number): 0 | 1;
  skinBounds(out: Address, matrices: Address, boxes: Address, count: number): void;
}

/** A piece of kernel memory. Hand it to the `Allocations` that will free it. */
export interface Block {
  readonly address: Address;
  readonly bytes: number;
}

const PAGE_BYTES = 65_536;
const ALIGNMENT = 64;
/** Addresses are signed 32-bit integers on the JavaScript side. */
const MOST_BYTES = 2 ** 31 - PAGE_BYTES;

/** Undoes `asText` in scripts/build-kernels.mjs. */
function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let end = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 40) bytes[end] = 82 * (code - 36);
    else bytes[end++]! += code - (code < 92 ? 43 : 48);
  }
  return bytes.subarray(0, end);
}

export function instantiate(text: string, imports?: WebAssembly.Imports): unknown {
  const code = bytesOf(text);
  try {
    // A copy, because V8 keeps the exports in a hash table and would look a kernel up at each call.
    return { ...new WebAssembly.Instance(new WebAssembly.Module(code), imports).exports };
  } catch (cause) {
    // Each browser words a refusal in its own way, so `validate` tells an old browser from a policy.
    const fix = WebAssembly.validate(code)
      ? "A Content Security Policy must have 'wasm-unsafe-eval' in its script-src."
      : "This browser has no SIMD. Update it.";
    throw new Error(`AnimGraph could not start its WebAssembly (${String(cause)}). ${fix}`, { cause });
  }
}

/**
 * The kernels and their memory. There is one for the whole program, because each WebAssembly memory reserves
 * gigabytes of address space. Growing it detaches the views, so read them from here at each use.
 */
export class Heap {
  readonly kernels: Kernels;
  f32: Float32Array;
  f64: Float64Array;
  i32: Int32Array;
  private readonly space = new FreeList(RESERVED_BYTES);

  constructor() {
    this.kernels = instantiate(kernelsText) as Kernels;
    const { buffer } = this.kernels.memory;
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
    this.i32 = new Int32Array(buffer);
  }

  /** A zeroed block of so many 32-bit words. */
  allocate(words: number): Block {
    const bytes = Math.max(1, Math.ceil((words * 4) / ALIGNMENT)) * ALIGNMENT;
    const address = this.space.take(bytes);
    try {
      this.growTo(address + bytes);
    } catch (cause) {
      this.space.give(address, bytes);
      throw new RangeError("The clips in use do not fit in memory. Use fewer or shorter clips.", { cause });
    }
    this.f32.fill(0, address / 4, (address + bytes) / 4);
    return { address: address | 0, bytes };
  }

  free({ address, bytes }: Block): void {
    this.space.give(address, bytes);
  }

  store(words: Float32Array | Int32Array): Block {
    const block = this.allocate(words.length);
    (words instanceof Int32Array ? this.i32 : this.f32).set(words, block.address / 4);
    return block;
  }

  private growTo(end: Address): void {
    const { memory } = this.kernels;
    const size = memory.buffer.byteLength;
    if (end <= size) return;
    if (end > MOST_BYTES) throw new RangeError("Kernel memory is full");
    memory.grow(Math.ceil((Math.min(MOST_BYTES, Math.max(end, size * 1.125)) - size) / PAGE_BYTES));
    this.f32 = new Float32Array(memory.buffer);
    this.f64 = new Float64Array(memory.buffer);
    this.i32 = new Int32Array(memory.buffer);
  }
}

let shared: Heap | undefined;

export function sharedHeap(): Heap {
  shared ??= new Heap();
  return shared;
}
