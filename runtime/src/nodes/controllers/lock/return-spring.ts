import { dot, Real, Vec } from "../kit/geometry.ts";

/** The frequency of a critically damped spring that comes to rest in about a quarter of a second. */
const RATE = 20;
/** An offset this small, in lengths of a leg, is gone: rounded as the lock's numbers are, it would stop short. */
const GONE = 5e-4;

const pull = /* @__PURE__ */ new Vec();
const amount = /* @__PURE__ */ new Real();

/** Takes a foot's offset from its pose back toward nothing, for so many seconds. */
export function letReturn(offset: Vec, velocity: Vec, seconds: Real): void {
  const time = seconds.value;
  if (time === 0) return;
  amount.value = RATE;
  pull.addScaled(velocity, offset, amount);
  amount.value = time;
  offset.addScaled(offset, pull, amount);
  amount.value = -RATE * time;
  velocity.addScaled(velocity, pull, amount);
  const isGone = dot(offset, offset).value + dot(velocity, velocity).value / (RATE * RATE) < GONE * GONE;
  amount.value = isGone ? 0 : Math.exp(-RATE * time);
  offset.scale(offset, amount);
  velocity.scale(velocity, amount);
}
