import type { Place } from "./scenery.ts";
import type { EventName } from "./third-person.animgraph.d.ts";

const SECONDS = 1.3;
const MOST = 12;

/** How each event shows on the floor: under which joint, and how many metres its ring grows to. */
export const EVENT_MARKS: Readonly<Record<EventName, { joint: string; colour: string; radius: number }>> = {
  leftStep: { joint: "foot.L", colour: "#ffb224", radius: 0.3 },
  rightStep: { joint: "foot.R", colour: "#5ee6a0", radius: 0.3 },
  takeOff: { joint: "root", colour: "#ffffff", radius: 0.6 },
  land: { joint: "root", colour: "#ffffff", radius: 0.9 },
};

export interface Ripple extends Place {
  colour: string;
  radius: number;
  opacity: number;
}

/** Rings that spread and fade. There is a fixed number, so an engine makes a mesh for each just once. */
export class Ripples {
  readonly all = Array.from({ length: MOST }, () => ({
    x: 0,
    z: 0,
    colour: "#ffffff",
    radius: 0,
    opacity: 0,
    fullRadius: 0,
    age: 1,
  }));
  private next = 0;

  add({ colour, radius }: Pick<Ripple, "colour" | "radius">, { x, z }: Place): void {
    Object.assign(this.all[this.next++ % MOST]!, { x, z, colour, fullRadius: radius, age: 0 });
  }

  advance(dt: number): void {
    for (const ripple of this.all) {
      ripple.age = Math.min(1, ripple.age + dt / SECONDS);
      ripple.radius = ripple.fullRadius * (1 - 0.7 * (1 - ripple.age) ** 3);
      ripple.opacity = 1 - ripple.age ** 2;
    }
  }
}
