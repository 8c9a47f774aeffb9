// Mirrors runtime/src/pose/layout.ts, which describes these.

export const SCALAR: usize = 1024;
export const SCRATCH: usize = 1088;

export const TRANSLATION: usize = 0;
export const ROTATION: usize = 48;
export const SCALE: usize = 112;
export const GROUP_BYTES: usize = 160;

/** A weight or time that the caller left in memory: passing it as an argument would box it. */
@inline
export function scalar(index: usize = 0): f64 {
  return load<f64>(SCALAR + (index << 3));
}
