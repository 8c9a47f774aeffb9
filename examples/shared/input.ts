import type { Intent } from "./controller.ts";

const RADIANS_PER_PIXEL = 0.005;
const RADIANS_PER_SECOND = 2.2;
const PITCH = { lowest: -0.75, highest: 0.5 };

/** The keyboard and the pointer. Keys go by their place, so W, A, S and D suit any layout. */
export class Input {
  private readonly held = new Set<string>();
  /** Since they were last asked for, so that a tap between two frames counts. */
  private readonly pressed = new Set<string>();
  private yaw: number;
  private pitch = 0;

  constructor(canvas: HTMLElement, yaw = 0) {
    this.yaw = yaw;
    addEventListener("keydown", ({ code, repeat, ctrlKey, metaKey }) => {
      if (repeat || ctrlKey || metaKey) return;
      this.held.add(code);
      this.pressed.add(code);
    });
    addEventListener("keyup", ({ code }) => this.held.delete(code));
    addEventListener("blur", () => this.held.clear());
    canvas.addEventListener("pointerdown", ({ pointerId }) => canvas.setPointerCapture(pointerId));
    canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
      if (buttons !== 0) this.look(movementX * RADIANS_PER_PIXEL, -movementY * RADIANS_PER_PIXEL);
    });
  }

  isHeld(code: string): boolean {
    return this.held.has(code);
  }

  /** True once for each press. */
  takePress(code: string): boolean {
    return this.pressed.delete(code);
  }

  /** Where the player wants to go and to look. Call it, or `read`, once for each step. */
  readMovement(dt: number): Pick<Intent, "right" | "forward" | "yaw" | "pitch"> {
    const axis = (less: string, more: string) => Number(this.isHeld(more)) - Number(this.isHeld(less));
    const turn = RADIANS_PER_SECOND * dt;
    this.look(axis("ArrowLeft", "ArrowRight") * turn, (axis("ArrowDown", "ArrowUp") * turn) / 2);
    return { right: axis("KeyA", "KeyD"), forward: axis("KeyS", "KeyW"), yaw: this.yaw, pitch: this.pitch };
  }

  /** The third-person scene's keys. */
  read(dt: number): Intent {
    return {
      ...this.readMovement(dt),
      run: this.isHeld("ShiftLeft") || this.isHeld("ShiftRight"),
      crouch: this.isHeld("KeyC"),
      aim: this.isHeld("KeyQ"),
      jump: this.takePress("Space"),
      hit: this.takePress("KeyH"),
    };
  }

  /** Turns the camera, by radians. */
  look(right: number, up: number): void {
    this.yaw -= right;
    this.pitch = Math.max(PITCH.lowest, Math.min(PITCH.highest, this.pitch + up));
  }
}
