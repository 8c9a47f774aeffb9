import type { Scene } from "@babylonjs/core/scene.js";

/** Draws the scene at most once a frame, and only when it has been told of a change. */
export class DrawLoop {
  readonly #scene: Scene;
  readonly #prepare: () => boolean;
  #request: number | undefined;

  /** `prepare` runs before each drawing, and returns false while something outside the scene is not ready. */
  constructor(scene: Scene, prepare: () => boolean) {
    this.#scene = scene;
    this.#prepare = prepare;
  }

  readonly invalidate = (): void => {
    this.#request ??= requestAnimationFrame(() => this.draw());
  };

  isIdle(): boolean {
    return this.#request === undefined;
  }

  draw(): void {
    this.cancel();
    const engine = this.#scene.getEngine();
    if (engine.getRenderingCanvas()?.clientHeight === 0 || engine.getRenderingCanvas()?.clientWidth === 0) return;
    // Shaders compile and textures decode in the background, and what waits for them is left out of the picture.
    const isComplete = this.#prepare() && this.#scene.isReady();
    engine.beginFrame();
    this.#scene.render();
    engine.endFrame();
    if (!isComplete) this.invalidate();
  }

  cancel(): void {
    if (this.#request !== undefined) cancelAnimationFrame(this.#request);
    this.#request = undefined;
  }
}
