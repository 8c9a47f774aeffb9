import { quote } from "../../format/diagnostics.ts";
import { isObject } from "../../format/document.ts";
import { refuseName } from "../../format/nearest-name.ts";

export interface InstanceOptions {
  /** A whole number that decides its random choices. Characters with one seed, by default 0, choose alike. */
  readonly seed?: number;
}

/** How `crossFade` enters a state. */
export interface CrossFadeOptions {
  /** The fade's length in seconds. By default 0.3, as a transition's is. */
  readonly duration?: number;
  /** The seconds into the state at which it starts. By default 0. */
  readonly time?: number;
}

/** How `useClipSet` changes over. */
export interface ClipSetOptions {
  /** The fade's length in seconds. By default 0.2. */
  readonly duration?: number;
}

export const NO_OPTIONS = {};

const KNOWN_OPTIONS = {
  createInstance: ["seed"],
  crossFade: ["duration", "time"],
  useClipSet: ["duration"],
  play: ["fadeIn", "fadeOut", "speed", "mask", "section", "time", "loop"],
};

/** Throws at an option that a method does not know, which would otherwise do nothing. */
export function checkOptions(method: keyof typeof KNOWN_OPTIONS, options: object): void {
  const known = KNOWN_OPTIONS[method];
  if (!isObject(options)) throw new TypeError(`The options cannot be ${quote(options)}. Pass an object.`);
  for (const key in options) if (!known.includes(key)) refuseName(`${method}() has no option`, key, known);
}

/** `subject` reads as "A fade cannot last". */
export function checkSeconds(seconds: number | undefined, subject = "A fade cannot last"): void {
  if (seconds === undefined || (Number.isFinite(seconds) && seconds >= 0)) return;
  throw new RangeError(`${subject} ${quote(seconds)}. Pass seconds, 0 or more.`);
}
