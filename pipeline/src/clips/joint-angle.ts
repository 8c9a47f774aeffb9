/** In a local pose, a joint has ten numbers, and its rotation starts at the fourth. */
const [JOINT_SIZE, ROTATION_AT] = [10, 3];

/** The degrees between one joint's rotations in two results of `localPose()`. */
export function jointAngle(a: Float32Array, b: Float32Array, joint: number): number {
  const at = JOINT_SIZE * joint + ROTATION_AT;
  const [p, q] = [a.subarray(at, at + 4), b.subarray(at, at + 4)];
  const dot = p.reduce((sum, value, part) => sum + value * q[part]!, 0);
  return (360 / Math.PI) * Math.acos(Math.min(1, Math.abs(dot) / (Math.hypot(...p) * Math.hypot(...q))));
}
