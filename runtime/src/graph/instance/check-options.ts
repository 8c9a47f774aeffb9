import { quote } from "../../format/diagnostics.ts";
import { isObject } from "../../format/document.ts";
import { refuseName } from "../../format/nearest-name.ts";

/** Throws at an option that a method does not know, which would otherwise do nothing. */
export function checkOptions(method: string, options: object, known: readonly string[]): void {
  if (!isObject(options)) throw new TypeError(`The options cannot be ${quote(options)}. Pass an object.`);
  for (const key in options) if (!known.includes(key)) refuseName(`${method}() has no option`, key, known);
}

/** `subject` reads as "A fade cannot last". */
export function checkSeconds(seconds: number | undefined, subject = "A fade cannot last"): void {
  if (seconds === undefined || (Number.isFinite(seconds) && seconds >= 0)) return;
  throw new RangeError(`${subject} ${quote(seconds)}. Pass seconds, 0 or more.`);
}
