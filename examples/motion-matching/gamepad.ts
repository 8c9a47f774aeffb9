/** A stick at rest seldom reads 0. */
const DEAD_ZONE = 0.15;

export interface Stick {
  readonly right: number;
  readonly up: number;
}

/** The dead zone is round, so that it does not bend a direction towards an axis. */
function readStick(x = 0, y = 0): Stick {
  const tilt = Math.hypot(x, y);
  const scale = tilt > DEAD_ZONE ? (Math.min(1, tilt) - DEAD_ZONE) / (1 - DEAD_ZONE) / tilt : 0;
  return { right: x * scale, up: -y * scale };
}

/** The first gamepad, in the standard layout. With none, all is at rest. */
export function readGamepad(): { move: Stick; look: Stick; isYHeld: boolean } {
  const { axes = [], buttons = [] } = navigator.getGamepads().find((pad) => pad !== null) ?? {};
  return {
    move: readStick(axes[0], axes[1]),
    look: readStick(axes[2], axes[3]),
    isYHeld: buttons[3]?.pressed ?? false,
  };
}
