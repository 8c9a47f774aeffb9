import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Stance } from "../../../state/world/root-mover.ts";
import type { Triple } from "../../../state/world/terrain.ts";

/** In CSS pixels from the canvas's top left corner. */
export interface Pixel {
  readonly x: number;
  readonly y: number;
}

export interface Projected extends Pixel {
  /** How many pixels a metre covers there. Negative behind the camera. */
  readonly scale: number;
}

export interface Ray {
  readonly start: Triple;
  /** A unit vector. */
  readonly direction: Triple;
}

/** A line this close to the line of sight, as a squared sine, cannot be followed with the pointer. */
const END_ON = 0.003;

/** Converts between the graph's world and the picture, as they are at one moment. */
export class Lens {
  readonly width: number;
  readonly height: number;
  readonly #toView: Matrix;
  readonly #fromView: Matrix;
  /** Pixels per metre, a metre from the camera. */
  readonly #focalLength: number;

  /** `origin` is where the graph's world lies within `world`. */
  constructor(world: TransformNode, { x, y, z, yaw }: Stance) {
    const scene = world.getScene();
    const canvas = scene.getEngine().getRenderingCanvas();
    const camera = scene.activeCamera;
    this.width = canvas?.clientWidth ?? 0;
    this.height = canvas?.clientHeight ?? 0;
    this.#toView = Matrix.Compose(Vector3.One(), Quaternion.RotationYawPitchRoll(yaw, 0, 0), new Vector3(x, y, z))
      .multiply(world.computeWorldMatrix(true))
      .multiply(camera?.getViewMatrix() ?? Matrix.Identity());
    this.#fromView = Matrix.Invert(this.#toView);
    this.#focalLength = this.height / 2 / Math.tan((camera?.fov ?? 1) / 2);
  }

  /** The way that the camera looks, in radians about +Y from +Z. It is read off its right, so it holds from above too. */
  get heading(): number {
    const { x, z } = Vector3.TransformNormal(Vector3.Right(), this.#fromView);
    return Math.atan2(z, -x);
  }

  project(point: readonly number[]): Projected {
    const { x, y, z } = Vector3.TransformCoordinates(Vector3.FromArray(point), this.#toView);
    const scale = this.#focalLength / (-z || Number.EPSILON);
    return { x: this.width / 2 + x * Math.abs(scale), y: this.height / 2 - y * Math.abs(scale), scale };
  }

  /** The point at a pixel that is as far from the camera as `other`. */
  beside(other: Triple, pixel: Pixel): Triple {
    return this.#at(pixel, this.project(other).scale).asArray();
  }

  /** The line of sight through a pixel. */
  rayAt(pixel: Pixel): Ray {
    const eye = this.#fromView.getTranslation();
    return { start: eye.asArray(), direction: this.#at(pixel, 1).subtract(eye).normalize().asArray() };
  }

  /** How far along a line, from `start` by the unit vector `direction`, it passes nearest to a pixel. */
  along(start: Triple, direction: Triple, pixel: Pixel): number | undefined {
    const eye = this.#fromView.getTranslation();
    const sight = this.#at(pixel, 1).subtract(eye).normalize();
    const [line, toEye] = [Vector3.FromArray(direction), eye.subtract(Vector3.FromArray(start))];
    const cosine = line.dot(sight);
    const sineSquared = 1 - cosine ** 2;
    const distance = (toEye.dot(line) - toEye.dot(sight) * cosine) / sineSquared;
    // Past its vanishing point, the nearest part of the line is behind the camera.
    const isAhead = distance * cosine - toEye.dot(sight) > 0;
    return sineSquared > END_ON && isAhead ? distance : undefined;
  }

  #at({ x, y }: Pixel, scale: number): Vector3 {
    const inView = new Vector3(x - this.width / 2, this.height / 2 - y, -this.#focalLength).scale(1 / scale);
    return Vector3.TransformCoordinates(inView, this.#fromView);
  }
}
