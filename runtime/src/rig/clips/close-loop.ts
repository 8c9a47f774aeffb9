import { isConstant, slerp, unionOfTimes, valueAt } from "../../pose/curve.ts";
import { conjugate, multiply, NO_ROTATION } from "../math.ts";
import { linearTimes } from "../model-space.ts";
import type { Quaternion, Track } from "../rig.ts";

/** A track that ends where it starts, because the gap between its ends is made up evenly along the way. */
export function closeLoop(track: Track, duration: number): Track {
  if (duration === 0 || track.interpolation === "step" || isConstant(track)) return track;
  const [first, last] = [valueAt(track, 0), valueAt(track, duration)];
  const times = unionOfTimes([[0, duration], linearTimes(track)]).filter(
    (time) => time >= 0 && time <= Math.fround(duration),
  );
  const closed = (value: readonly number[], share: number): readonly number[] => {
    if (track.channel !== "rotation") return value.map((part, at) => part + (first[at]! - last[at]!) * share);
    const gap = multiply(conjugate(asRotation(last)), asRotation(first));
    return multiply(asRotation(value), asRotation(slerp(NO_ROTATION, gap, share)));
  };
  const values = Float32Array.from([...times].flatMap((time) => closed(valueAt(track, time), time / duration)));
  return { ...track, interpolation: "linear", times, values };
}

function asRotation(value: readonly number[]): Quaternion {
  const [x = 0, y = 0, z = 0, w = 1] = value;
  const length = Math.hypot(x, y, z, w);
  return [x / length, y / length, z / length, w / length];
}
