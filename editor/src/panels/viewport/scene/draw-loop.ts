import type { Scene } from "@babylonjs/core/scene.js";

interface Subject {
  /** Runs before each drawing. */
  readonly prepare: () => void;
  /** Whether what the scene does not know of can be drawn. */
  readonly isReady: () => boolean;
}

/** Draws the scene at most once a frame, and only when it has been told of a change. */
export class DrawLoop {
  readonly #scene: Scene;
  readonly #subject: Subject;
  #request: number | undefined;
  #hasChanged = false;

  constructor(scene: Scene, subject: Subject) {
    this.#scene = scene;
    this.#subject = subject;
  }

  readonly invalidate = (): void => {
    this.#hasChanged = true;
    this.#requestFrame();
  };

  isIdle(): boolean {
    return this.#request === undefined;
  }

  draw(): void {
    this.cancel();
    const engine = this.#scene.getEngine();
    if (engine.getRenderingCanvas()?.clientHeight === 0 || engine.getRenderingCanvas()?.clientWidth === 0) return;
    this.#hasChanged = false;
    this.#subject.prepare();
    const isComplete = this.#isReady();
    engine.beginFrame();
    this.#scene.render();
    engine.endFrame();
    if (!isComplete) this.#requestFrame();
  }

  cancel(): void {
    if (this.#request !== undefined) cancelAnimationFrame(this.#request);
    this.#request = undefined;
  }

  /** Shaders compile and textures decode in the background, and what waits for them is left out of the picture. */
  #isReady(): boolean {
    return this.#subject.isReady() && this.#scene.isReady();
  }

  #requestFrame() {
    this.#request ??= requestAnimationFrame(() => {
      this.#request = undefined;
      // Drawing the same unfinished picture again would only slow what it waits for.
      if (this.#hasChanged || this.#isReady()) this.draw();
      else this.#requestFrame();
    });
  }
}
