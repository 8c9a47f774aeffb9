// Turns what a player wants into a graph's parameters. It knows no engine and no page, so the server runs it too.
import { turnToward } from "./angles.ts";
import type { TypedInstance } from "./third-person.animgraph.d.ts";

/** Angles are radians about +Y, and 0 faces +Z. */
export interface Intent {
  /** From -1 to 1, as the camera sees it. */
  readonly right: number;
  readonly forward: number;
  /** Where the camera looks. Pitch is positive upward. */
  readonly yaw: number;
  readonly pitch: number;
  readonly run: boolean;
  readonly crouch: boolean;
  readonly aim: boolean;
  /** These two are true for one step. */
  readonly jump: boolean;
  readonly hit: boolean;
}

export const STANDING: Intent = {
  right: 0,
  forward: 0,
  yaw: 0,
  pitch: 0,
  run: false,
  crouch: false,
  aim: false,
  jump: false,
  hit: false,
};

/** In metres a second: those of the clips, so that each plays unblended. */
const SPEEDS = { walk: 1.4, run: 4, sneak: 0.8, strafe: 0.75, back: 1 };
/** How quickly a turn closes its gap, per second. */
const TURN_RATES = { ground: 10, air: 2 };
/** How quickly a jump's speed follows the keys, per second. At once would stop the character dead in the air. */
const AIR_CONTROL = 1;

function move(hero: TypedInstance, x: number, y: number, dt: number): void {
  const kept = hero.isIn("Air/Jump") ? Math.exp(-AIR_CONTROL * dt) : 0;
  hero.set("moveX", x + (hero.get("moveX") - x) * kept);
  hero.set("moveY", y + (hero.get("moveY") - y) * kept);
}

/** Sets the parameters for the next update, and returns the new heading. Root motion does all of the moving. */
export function steer(hero: TypedInstance, intent: Intent, heading: number, dt: number): number {
  const { right, forward, yaw, pitch, run, crouch } = intent;
  const aim = intent.aim && !crouch;
  const push = Math.hypot(right, forward);
  hero.set("crouch", crouch);
  hero.set("aim", aim);
  // A trigger stays raised for its hold time, which setting it to false would cut short.
  if (intent.jump) hero.set("jump", true);
  if (intent.hit) hero.set("hit", true);

  const turnRate = hero.isIn("Air") ? TURN_RATES.air : TURN_RATES.ground;
  if (aim) {
    const length = Math.max(1, push);
    hero.set("aimUp", (pitch * 180) / Math.PI);
    move(hero, (right / length) * SPEEDS.strafe, (forward / length) * (forward > 0 ? SPEEDS.walk : SPEEDS.back), dt);
    return turnToward(heading, yaw, turnRate, dt);
  }
  move(hero, 0, Math.min(1, push) * (crouch ? SPEEDS.sneak : run ? SPEEDS.run : SPEEDS.walk), dt);
  return push > 0 ? turnToward(heading, yaw - Math.atan2(right, forward), turnRate, dt) : heading;
}
