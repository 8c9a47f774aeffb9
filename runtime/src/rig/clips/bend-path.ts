import { rotate, yawRotation } from "../math.ts";
import { PATH_STRIDE, type RootPath } from "./root-path.ts";

/** A turn bends a path, so its cycle is cut into at least so many straight pieces. */
const PIECES = 128;

/** A path whose movement follows a steady turn, in radians over its cycle. */
export function bendPath(keys: RootPath, turn: number): RootPath {
  const bent = [...keys].slice(0, PATH_STRIDE);
  for (let key = PATH_STRIDE; key < keys.length; key += PATH_STRIDE) {
    const change = (part: number) => keys[key + part]! - keys[key + part - PATH_STRIDE]!;
    const pieces = Math.ceil(change(0) * PIECES);
    for (let piece = 0; piece < pieces; piece++) {
      const heading = yawRotation(turn * (bent.at(-PATH_STRIDE)! + change(0) / pieces / 2));
      for (const part of [change(0), ...rotate(heading, [change(1), change(2), change(3)]), change(4)])
        bent.push(bent.at(-PATH_STRIDE)! + part / pieces);
    }
  }
  return new Float64Array(bent);
}
