import { yawRotation } from "./math.ts";
import type { Transform } from "./rig.ts";

/** What brings a character into metres, facing +Z. Model matrices and root motion include it; local joints do not. */
export interface Correction {
  readonly scale: number;
  /** Radians about +Y. */
  readonly yaw: number;
}

export function correctionTransform({ scale, yaw }: Correction): Transform {
  return { t: [0, 0, 0], r: yawRotation(yaw), s: [scale, scale, scale] };
}

export function correctionMatrix({ scale, yaw }: Correction): Float32Array {
  const [cosine, sine] = [scale * Math.cos(yaw), scale * Math.sin(yaw)];
  return Float32Array.of(cosine, 0, -sine, 0, 0, scale, 0, 0, sine, 0, cosine, 0, 0, 0, 0, 1);
}
