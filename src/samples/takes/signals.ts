// A signal has a value for each frame of a take, and holds its end values outside it.
import { MathUtils } from "three";
import { KEYS_PER_SECOND } from "../facts.ts";

export function framesIn(seconds: number): number {
  return Math.round(seconds * KEYS_PER_SECOND);
}

export function valueAt<Value>(signal: readonly Value[], frame: number): Value {
  return signal[MathUtils.clamp(Math.round(frame), 0, signal.length - 1)]!;
}

/** A weighted mean over so many seconds either side, so it has no lag. */
export function smoothed(signal: readonly number[], seconds: number): number[] {
  const reach = framesIn(seconds);
  return signal.map((_, frame) => {
    let sum = 0;
    for (let offset = -reach; offset <= reach; offset++) {
      sum += valueAt(signal, frame + offset) * (1 + Math.cos((Math.PI * offset) / (reach + 1)));
    }
    return sum / (2 * (reach + 1));
  });
}

/** A smooth signal that is nowhere below this one. */
export function envelope(signal: readonly number[], seconds: number): number[] {
  const reach = framesIn(seconds);
  const peaks = signal.map((_, frame) => Math.max(...signal.slice(Math.max(0, frame - reach), frame + reach + 1)));
  return smoothed(peaks, seconds);
}
