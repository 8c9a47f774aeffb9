// Lights, floor and camera: ordinary Babylon.js, with nothing of AnimGraph in it.
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateLathe } from "@babylonjs/core/Meshes/Builders/latheBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Scene } from "@babylonjs/core/scene.js";
import { paintFloor } from "../shared/floor-texture.ts";
import type { View } from "../shared/follow-camera.ts";
import type { Ribbon } from "../shared/ribbon.ts";
import type { Ripple } from "../shared/ripples.ts";
import { FIELD_OF_VIEW, FLOOR, FOG, SKY, type Solid, SUN, YARD } from "../shared/scenery.ts";

const linear = (colour: string) => Color3.FromHexString(colour).toLinearSpace();

export class Stage {
  readonly scene: Scene;
  private readonly camera: TargetCamera;
  private readonly shadows: ShadowGenerator;
  private readonly rings: { mesh: Mesh; material: PBRMaterial }[] = [];

  constructor(canvas: HTMLCanvasElement) {
    const engine = new Engine(canvas, true, { limitDeviceRatio: 2 }, true);
    const scene = (this.scene = new Scene(engine));
    // So that the code shared with three.js needs no mirroring. The binding takes either handedness.
    scene.useRightHandedSystem = true;
    scene.fogColor = Color3.FromHexString(SKY);
    scene.clearColor = scene.fogColor.toColor4();
    Object.assign(scene, { fogMode: Scene.FOGMODE_LINEAR, fogStart: FOG.start, fogEnd: FOG.end });
    this.camera = new TargetCamera("camera", Vector3.Zero(), scene);
    Object.assign(this.camera, { fov: FIELD_OF_VIEW, minZ: 0.1, maxZ: 100 });

    const sky = new HemisphericLight("sky", Vector3.Up(), scene);
    Object.assign(sky, { intensity: 0.48, diffuse: linear("#c4d4ff"), groundColor: linear("#5a5560") });
    const position = new Vector3(...SUN.position);
    const sun = new DirectionalLight("sun", position.negate().normalize(), scene);
    Object.assign(sun, { position, intensity: 2.6, diffuse: linear("#fff3e2") });
    Object.assign(sun, { shadowFrustumSize: 2 * SUN.reach, shadowMinZ: 0.5, shadowMaxZ: 40 });
    this.shadows = new ShadowGenerator(2048, sun);
    this.shadows.usePercentageCloserFiltering = true;
    this.shadows.filteringQuality = ShadowGenerator.QUALITY_MEDIUM;

    this.addFloor();
    this.build(YARD, null);
    addEventListener("resize", () => engine.resize());
  }

  /** `colour` repaints the mannequin's shell. */
  addCharacter(root: TransformNode, colour?: string): void {
    for (const mesh of root.getChildMeshes()) {
      this.shadows.addShadowCaster(mesh);
      const { material } = mesh;
      if (colour && material instanceof PBRMaterial && material.name === "Shell") material.albedoColor = linear(colour);
    }
  }

  /** Returns a function to call when the ribbon has changed. */
  addRibbon({ positions, colours, indices }: Ribbon): () => void {
    const mesh = new Mesh("ribbon", this.scene);
    mesh.setVerticesData("position", positions, true).setVerticesData("color", colours, true).setIndices(indices, null);
    Object.assign(mesh, { material: this.glass(), hasVertexAlpha: true, alwaysSelectAsActiveMesh: true });
    return () => mesh.updateVerticesData("position", positions).updateVerticesData("color", colours);
  }

  build(solids: readonly Solid[], parent: TransformNode | null): void {
    for (const { shape, size, at, yaw = 0, colour, glows = false } of solids) {
      const mesh =
        shape === "box"
          ? CreateBox(shape, {}, this.scene)
          : CreateCylinder(shape, { height: 1, tessellation: 40 }, this.scene);
      mesh.material = this.material(colour, glows);
      mesh.scaling.fromArray(size);
      mesh.position.fromArray(at);
      mesh.rotation.y = yaw;
      mesh.parent = parent;
      if (!glows) this.shadows.addShadowCaster(mesh);
    }
  }

  draw({ eye, target }: View, ripples: readonly Ripple[]): void {
    for (const [index, { x, z, radius, colour, opacity }] of ripples.entries()) {
      const { mesh, material } = (this.rings[index] ??= this.addRing());
      mesh.position.set(x, 0.01, z);
      mesh.scaling.setAll(radius);
      material.albedoColor = linear(colour);
      material.alpha = opacity;
    }
    this.camera.position.fromArray(eye);
    this.camera.setTarget(new Vector3(...target));
    const engine = this.scene.getEngine();
    engine.beginFrame();
    this.scene.render();
    engine.endFrame();
  }

  private material(colour: string, unlit: boolean): PBRMaterial {
    const look = { albedoColor: linear(colour), metallic: 0, roughness: 1, specularIntensity: 0, unlit };
    return Object.assign(new PBRMaterial(colour, this.scene), look);
  }

  private addRing() {
    const shape = [new Vector3(1, 0, 0), new Vector3(0.86, 0, 0)];
    const mesh = CreateLathe("ripple", { shape, tessellation: 40 }, this.scene);
    return { mesh, material: (mesh.material = this.glass()) };
  }

  /** Unlit, see-through and two-sided. */
  private glass(): PBRMaterial {
    const look = { transparencyMode: PBRMaterial.PBRMATERIAL_ALPHABLEND, backFaceCulling: false };
    return Object.assign(this.material("#ffffff", true), look);
  }

  private addFloor(): void {
    const texture = new DynamicTexture("tiles", paintFloor(), this.scene, true);
    texture.wrapU = texture.wrapV = DynamicTexture.WRAP_ADDRESSMODE;
    texture.uScale = texture.vScale = FLOOR.size / FLOOR.textureSize;
    texture.anisotropicFilteringLevel = 8;
    texture.update();
    const floor = CreateGround("floor", { width: FLOOR.size, height: FLOOR.size, subdivisions: 16 }, this.scene);
    floor.material = Object.assign(this.material("#ffffff", false), { albedoTexture: texture });
    floor.receiveShadows = true;
  }
}
