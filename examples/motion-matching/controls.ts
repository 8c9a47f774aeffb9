import { Vector3 } from "three";
import { Input } from "../shared/input.ts";
import { readGamepad } from "./gamepad.ts";

/** In metres a second. A stick asks for any speed up to a run. */
const SPEEDS = { walk: 1.4, run: 4 };
/** Radians a second, with the right stick at its end. */
const LOOK_RATE = 2.6;
const UP = new Vector3(0, 1, 0);

/** Turns the keys and the gamepad into a velocity in the world, as the camera sees it. */
export class Controls {
  readonly velocity = new Vector3();
  look = { yaw: 0, pitch: 0 };
  showsPaths = true;
  private readonly input: Input;
  private wasYHeld = false;

  constructor(canvas: HTMLElement) {
    this.input = new Input(canvas);
  }

  /** Call it once for each step. */
  read(dt: number): void {
    const { input, velocity } = this;
    const { move, look, isYHeld } = readGamepad();
    input.look(look.right * LOOK_RATE * dt, (look.up * LOOK_RATE * dt) / 2);
    const { right, forward, yaw, pitch, run } = input.read(dt);
    this.look = { yaw, pitch };

    // A camera that looks along +Z has -X on its right.
    if (right !== 0 || forward !== 0) velocity.set(-right, 0, forward).setLength(run ? SPEEDS.run : SPEEDS.walk);
    else velocity.set(-move.right, 0, move.up).multiplyScalar(SPEEDS.run);
    velocity.applyAxisAngle(UP, yaw);

    if (input.takePress("KeyP") || (isYHeld && !this.wasYHeld)) this.showsPaths = !this.showsPaths;
    this.wasYHeld = isYHeld;
  }
}
