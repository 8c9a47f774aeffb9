// A clip in the form that runtime/src/pose/clip-layout.ts writes.
@unmanaged
export class Clip {
  constants: usize;
  stillCount: usize;
  still: usize;
  frameCount: i32;
  times: usize;
  frames: usize;
  vectorCount: usize;
  rotationCount: usize;
  targets: usize;
  looseCount: usize;
  loose: usize;
}

@unmanaged
export class LooseTrack {
  target: usize;
  size: usize;
  interpolation: i32;
  keyCount: i32;
  times: usize;
  values: usize;
}

/** Four joints' rotations in a frame, then their cosines towards the next frame, less 1. */
export const ROTATION_BYTES: usize = 80;
