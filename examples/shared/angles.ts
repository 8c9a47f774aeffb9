// Headings are radians about +Y, and 0 faces +Z.

/** The shortest turn from one heading to another. Above 0 it is to the left. */
export function turnBetween(heading: number, target: number): number {
  return Math.atan2(Math.sin(target - heading), Math.cos(target - heading));
}

/** `rate` is how quickly the turn closes its gap, per second. */
export function turnToward(heading: number, target: number, rate: number, dt: number): number {
  return heading + turnBetween(heading, target) * (1 - Math.exp(-rate * dt));
}
