import type { PathPoint } from "@animgraph/runtime/debug";
import * as THREE from "three";

const DOT_COUNT = 24;
// Both lie on the floor, and the arrow points along +Z.
const DOT = new THREE.CircleGeometry(0.028, 12).rotateX(-Math.PI / 2);
const ARROW = new THREE.ShapeGeometry(
  new THREE.Shape([
    new THREE.Vector2(0, -0.17),
    new THREE.Vector2(0.11, 0.08),
    new THREE.Vector2(0, 0.02),
    new THREE.Vector2(-0.11, 0.08),
  ]),
).rotateX(-Math.PI / 2);

/** A dotted path on the floor, with an arrow for the facing at each of its points. */
export class PathMarks extends THREE.Group {
  private readonly material: THREE.Material;
  private readonly size: number;
  private readonly dots: THREE.Mesh[];
  private readonly arrows: THREE.Mesh[] = [];

  /** Where two paths agree, the smaller one lies on top, so that both show. */
  constructor(color: string, size: number) {
    super();
    this.material = new THREE.MeshBasicMaterial({ color });
    this.size = size;
    this.position.y = 0.01 / size;
    this.dots = Array.from({ length: DOT_COUNT }, () => this.addMark(DOT));
  }

  /** With no points, it is hidden. */
  show(points: readonly PathPoint[] = []): void {
    this.visible = points.length > 0;
    if (!this.visible) return;
    const curve = new THREE.CatmullRomCurve3(points.map(({ position }) => new THREE.Vector3(...position)));
    for (const [index, dot] of this.dots.entries()) curve.getPoint(index / DOT_COUNT, dot.position);
    for (const [index, { position, facing }] of points.slice(1).entries()) {
      const arrow = (this.arrows[index] ??= this.addMark(ARROW));
      arrow.position.fromArray(position);
      arrow.rotation.y = Math.atan2(facing[0], facing[2]);
    }
  }

  private addMark(geometry: THREE.BufferGeometry): THREE.Mesh {
    const mark = new THREE.Mesh(geometry, this.material);
    mark.scale.setScalar(this.size);
    this.add(mark);
    return mark;
  }
}
