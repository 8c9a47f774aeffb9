import { dot, Real, Vec } from "../nodes/controllers/kit/geometry.ts";
import type { Simulation } from "./simulation.ts";

/** A game pushes as it sets the trigger, so the bodies may come loose up to so many seconds later. */
const PUSH_WAITS = 0.25;

interface Push {
  readonly body: number;
  readonly impulse: Vec;
  readonly point: Vec | undefined;
  readonly time: number;
}

/** The pushes that have yet to act in full. */
export class Pushes {
  private waiting: Push[] = [];
  /** Given while the top body was animated, which takes their momentum away as a wall would. */
  private braced: Push[] = [];
  private momentumBefore = new Vec();

  get isEmpty(): boolean {
    return this.waiting.length + this.braced.length === 0;
  }

  add(push: Push): void {
    this.waiting.push(push);
  }

  apply(simulation: Simulation<unknown>, now: number): void {
    const isFresh = ({ time }: Push) => Math.abs(now - time) < PUSH_WAITS;
    const { isLoose } = simulation;
    if (isLoose) this.giveBack(simulation);
    this.braced = isLoose ? [] : this.braced.filter(isFresh);
    if (this.braced.length === 0) this.momentumBefore = simulation.momentum();
    this.waiting = this.waiting.filter((push) => {
      if (!simulation.push(push.body, push.impulse, push.point)) return isFresh(push);
      if (!isLoose) this.braced.push(push);
      return false;
    });
  }

  /** Repeats the share of the braced pushes that the bodies no longer have. */
  private giveBack(simulation: Simulation<unknown>): void {
    const given = this.braced.reduce((sum, { impulse }) => sum.add(sum, impulse), new Vec());
    const gained = new Vec().subtract(simulation.momentum(), this.momentumBefore);
    const lost = new Real(Math.min(1, 1 - dot(gained, given).value / dot(given, given).value));
    if (!(lost.value > 0)) return;
    for (const { body, impulse, point } of this.braced) simulation.push(body, new Vec().scale(impulse, lost), point);
  }
}
