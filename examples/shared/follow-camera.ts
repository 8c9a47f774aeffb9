import type { Intent } from "./controller.ts";
import type { Place, Triple } from "./scenery.ts";

/** How quickly the camera closes its gap, per second. */
const STIFFNESS = 7;
const LOWEST_EYE = 0.25;
/** In metres, and radians downward. */
const FRAMINGS = {
  follow: { distance: 3.9, height: 1.05, aside: 0, tilt: 0.24 },
  aim: { distance: 2.2, height: 1.4, aside: 0.55, tilt: 0.06 },
};

type Look = Pick<Intent, "yaw" | "pitch"> & Partial<Pick<Intent, "aim" | "crouch">>;

export interface View {
  readonly eye: Readonly<Triple>;
  readonly target: Readonly<Triple>;
}

/** Trails the character, and moves in over its shoulder while it aims. */
export class FollowCamera implements View {
  readonly eye: Triple = [0, 0, 0];
  readonly target: Triple = [0, 0, 0];
  private x = 0;
  private z = 0;
  private aiming = 0;
  private readonly further: number;

  /** `further` is the metres by which it stands further back than for one character. */
  constructor(further = 0) {
    this.further = further;
  }

  follow(place: Place, { yaw, pitch, aim = false, crouch = false }: Look, dt: number): void {
    const share = 1 - Math.exp(-STIFFNESS * dt);
    this.x += (place.x - this.x) * share;
    this.z += (place.z - this.z) * share;
    this.aiming += (Number(aim && !crouch) - this.aiming) * share;

    const framed = (part: keyof typeof FRAMINGS.aim) =>
      FRAMINGS.follow[part] * (1 - this.aiming) + FRAMINGS.aim[part] * this.aiming;
    const { eye, target } = this;
    const tilt = framed("tilt") - pitch;
    const distance = framed("distance") + this.further;
    const back = distance * Math.cos(tilt);
    target[0] = this.x - Math.cos(yaw) * framed("aside");
    target[1] = framed("height");
    target[2] = this.z + Math.sin(yaw) * framed("aside");
    eye[0] = target[0] - Math.sin(yaw) * back;
    eye[1] = Math.max(LOWEST_EYE, target[1] + distance * Math.sin(tilt));
    eye[2] = target[2] - Math.cos(yaw) * back;
  }
}
