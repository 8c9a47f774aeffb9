/** O3DE is +Z up and +Y forward, and we are +Y up and +Z forward. It turns a vector or a quaternion alike. */
export function toOurAxes([x = 0, y = 0, z = 0, ...w]: readonly number[]): number[] {
  return [0 - x, z, y, ...w];
}
