import { RANDOM, type Slot, type State } from "./state.ts";

/** Writes the character's next random number, from 0 up to but not including 1: a counter, scrambled. */
export function drawRandom(state: State, out: Slot): void {
  let bits = (state[RANDOM] + 0x9e3779b9) | 0;
  state[RANDOM] = bits;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  state[out] = ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}
