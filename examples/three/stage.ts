// Lights, floor and camera: ordinary three.js, with nothing of AnimGraph in it.
import * as THREE from "three";
import { paintFloor } from "../shared/floor-texture.ts";
import type { View } from "../shared/follow-camera.ts";
import type { Ribbon } from "../shared/ribbon.ts";
import type { Ripple } from "../shared/ripples.ts";
import { FIELD_OF_VIEW, FLOOR, FOG, SKY, type Solid, SUN, YARD } from "../shared/scenery.ts";

const GEOMETRIES = { box: new THREE.BoxGeometry(), cylinder: new THREE.CylinderGeometry(0.5, 0.5, 1, 40) };
const RING = new THREE.RingGeometry(0.86, 1, 40).rotateX(-Math.PI / 2);

export class Stage {
  readonly scene = new THREE.Scene();
  private readonly renderer: THREE.WebGLRenderer;
  readonly camera = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(FIELD_OF_VIEW), 1, 0.1, 100);
  private readonly sun = new THREE.DirectionalLight("#fff3e2", 2.6);
  private readonly rings: THREE.Mesh<THREE.RingGeometry, THREE.MeshBasicMaterial>[] = [];

  constructor(canvas: HTMLCanvasElement) {
    const { scene, sun } = this;
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    scene.background = new THREE.Color(SKY);
    scene.fog = new THREE.Fog(SKY, FOG.start, FOG.end);

    sun.castShadow = true;
    sun.shadow.mapSize.setScalar(2048);
    sun.shadow.normalBias = 0.03;
    sun.shadow.radius = 2;
    Object.assign(sun.shadow.camera, { left: -SUN.reach, right: SUN.reach, top: SUN.reach, bottom: -SUN.reach });
    sun.position.fromArray(SUN.position);
    scene.add(sun, new THREE.HemisphereLight("#c4d4ff", "#5a5560", 1.5), createFloor());
    this.build(YARD, scene);

    this.resize();
    addEventListener("resize", () => this.resize());
  }

  /** `colour` repaints the mannequin's shell. */
  addCharacter(root: THREE.Object3D, colour?: string): void {
    root.traverse((part) => {
      part.castShadow = true;
      const material: unknown = part instanceof THREE.Mesh && part.material;
      if (colour && material instanceof THREE.MeshStandardMaterial && material.name === "Shell") {
        material.color.set(colour);
      }
    });
    this.scene.add(root);
  }

  /** Returns a function to call when the ribbon has changed. */
  addRibbon({ positions, colours, indices }: Ribbon): () => void {
    const [position, color] = [new THREE.BufferAttribute(positions, 3), new THREE.BufferAttribute(colours, 4)];
    const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(indices, 1));
    geometry.setAttribute("position", position).setAttribute("color", color);
    const look = { vertexColors: true, transparent: true, depthWrite: false, side: THREE.DoubleSide };
    const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(look));
    mesh.frustumCulled = false;
    this.scene.add(mesh);
    return () => (position.needsUpdate = color.needsUpdate = true);
  }

  build(solids: readonly Solid[], parent: THREE.Object3D): void {
    for (const { shape, size, at, yaw = 0, colour: color, glows = false } of solids) {
      const material = glows ? new THREE.MeshBasicMaterial({ color }) : new THREE.MeshLambertMaterial({ color });
      const mesh = new THREE.Mesh(GEOMETRIES[shape], material);
      mesh.scale.fromArray(size);
      mesh.position.fromArray(at);
      mesh.rotation.y = yaw;
      mesh.castShadow = !glows;
      parent.add(mesh);
    }
  }

  draw({ eye, target }: View, ripples: readonly Ripple[] = []): void {
    for (const [index, { x, z, radius, colour, opacity }] of ripples.entries()) {
      const ring = (this.rings[index] ??= this.addRing());
      ring.visible = opacity > 0;
      ring.position.set(x, 0.01, z);
      ring.scale.setScalar(radius);
      ring.material.color.set(colour);
      ring.material.opacity = opacity;
    }
    this.camera.position.fromArray(eye);
    this.camera.lookAt(...target);
    this.renderer.render(this.scene, this.camera);
  }

  private addRing() {
    const ring = new THREE.Mesh(RING, new THREE.MeshBasicMaterial({ transparent: true, depthWrite: false }));
    this.scene.add(ring);
    return ring;
  }

  private resize(): void {
    this.renderer.setPixelRatio(Math.min(2, devicePixelRatio));
    this.renderer.setSize(innerWidth, innerHeight, false);
    this.camera.aspect = innerWidth / innerHeight;
    this.camera.updateProjectionMatrix();
  }
}

export function createFloor(): THREE.Mesh {
  const map = new THREE.CanvasTexture(paintFloor());
  map.colorSpace = THREE.SRGBColorSpace;
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.repeat.setScalar(FLOOR.size / FLOOR.textureSize);
  map.anisotropy = 8;
  const geometry = new THREE.PlaneGeometry(FLOOR.size, FLOOR.size, 16, 16).rotateX(-Math.PI / 2);
  const floor = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ map }));
  floor.receiveShadow = true;
  return floor;
}
