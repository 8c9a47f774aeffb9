import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { type Bounds, PERSON_BOUNDS } from "./bounds.ts";

const FIELD_OF_VIEW = 0.5;
/** `margin` is the view's size over the character's, and `below` the room under its feet, as a share of its size. */
const HOMES = {
  /** A three-quarter view from the character's right, a little above it, so that it walks to the screen's right. */
  front: { alpha: Math.PI / 2 + 0.52, beta: 1.33, margin: 1.3, below: 0 },
  /** Nearly from the side, where a climb shows its profile and hides no foot, even on a lower step. */
  side: { alpha: Math.PI / 2 + 1.3, beta: 1.36, margin: 1.3, below: 0.1 },
  /** Along +Z and from above, as in a game, with the ground around the character in sight. */
  behind: { alpha: -Math.PI / 2, beta: 1.05, margin: 1.9, below: 0.1 },
};

export type HomeView = keyof typeof HOMES;

/** Dragging orbits, right-dragging or Ctrl+dragging pans, and the wheel zooms. */
export class OrbitCamera {
  readonly #camera: ArcRotateCamera;
  #bounds = PERSON_BOUNDS;
  /** Until the user takes over, the character stays framed as the viewport is resized. */
  #isFramed = true;
  #home = HOMES.front;
  #drop = 0;

  /** Calls `onChange` whenever the view needs drawing again. */
  constructor(scene: Scene, onChange: () => void) {
    const camera = new ArcRotateCamera("camera", this.#home.alpha, this.#home.beta, 1, Vector3.Zero(), scene);
    this.#camera = camera;
    camera.fov = FIELD_OF_VIEW;
    // Without inertia a gesture moves the view equally far at any frame rate.
    camera.inertia = 0;
    camera.panningInertia = 0;
    camera.angularSensibilityX = 130;
    camera.angularSensibilityY = 130;
    camera.wheelDeltaPercentage = 0.08;
    camera.useNaturalPinchZoom = true;
    camera.attachControl(false);

    const takeOver = () => {
      this.#isFramed = false;
      onChange();
    };
    scene.onPointerObservable.add(({ event }) => {
      if (event.type === "wheel" || (event.type === "pointermove" && event.buttons)) takeOver();
    });
    scene.onKeyboardObservable.add(({ event }) => {
      if (event.key.startsWith("Arrow")) takeOver();
    });
    camera.onViewMatrixChangedObservable.add(() => {
      this.#fitToDistance();
      onChange();
    });
  }

  /** Goes back to the first view, with the whole character in sight. */
  frame(bounds: Bounds): void {
    const camera = this.#camera;
    const { centre, extent, size } = bounds;
    this.#bounds = bounds;
    this.#isFramed = true;

    // A character that is standing still may yet swing its limbs, so it gets at least half its size in width.
    const width = Math.max(Math.hypot(extent.x, extent.z) * 0.85, size * 0.6);
    const below = size * this.#home.below;
    const height = extent.y + width * 0.08 + below;
    const aspect = camera.getEngine().getAspectRatio(camera) || 1;
    camera.target.set(centre.x, centre.y - height * 0.015 - below - this.#drop, centre.z);
    camera.alpha = this.#home.alpha;
    camera.beta = this.#home.beta;
    camera.radius = (Math.max(height, width / aspect) * this.#home.margin) / (2 * Math.tan(FIELD_OF_VIEW / 2));
    camera.lowerRadiusLimit = size * 0.1;
    camera.upperRadiusLimit = Math.max(size * 20, camera.radius);
    this.#fitToDistance();
  }

  /** Lowers the view by so many metres from where framing, or the user, has put it. */
  setDrop(drop: number): void {
    this.#camera.target.y += this.#drop - drop;
    this.#drop = drop;
  }

  setHome(view: HomeView): void {
    const home = HOMES[view];
    if (home === this.#home) return;
    this.#home = home;
    if (this.#isFramed) this.frame(this.#bounds);
  }

  resize(): void {
    if (this.#isFramed) this.frame(this.#bounds);
    else this.#fitToDistance();
  }

  #fitToDistance() {
    const camera = this.#camera;
    camera.minZ = camera.radius / 50;
    camera.maxZ = camera.radius + this.#bounds.size * 50;
    // Pixels per metre at the target, so that a pan keeps the character under the pointer.
    const pixels = camera.getEngine().getRenderingCanvas()?.clientHeight || 1;
    camera.panningSensibility = pixels / (2 * camera.radius * Math.tan(FIELD_OF_VIEW / 2));
  }
}
