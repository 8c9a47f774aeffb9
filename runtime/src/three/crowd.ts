import {
  Box3,
  type Camera,
  Color,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Matrix4,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  RGBADepthPacking,
  Sphere,
  Vector3,
} from "three";
import type { CrowdDriver, DrawList } from "../binding/crowd/crowd.ts";
import { type Column, Placements } from "../binding/crowd/placements.ts";
import type { View } from "../binding/crowd/pose-schedule.ts";
import { PoseSheet } from "../binding/crowd/pose-sheet.ts";
import type { Shape } from "../binding/crowd/reach.ts";
import { doNothing } from "../binding/override.ts";
import type { Rig } from "../rig/rig.ts";
import { CrowdMaterials } from "./crowd-materials.ts";
import { copyGeometry, findParts, type Part, shapeOf } from "./crowd-parts.ts";
import { PoseTexture, type Renderer } from "./crowd-texture.ts";
import { findCorrection } from "./driver.ts";
import { indexNodes, type LoadedModel } from "./gltf-nodes.ts";

/** A model does not know its renderer. WebGL 2 promises half of this, and devices give at least this. */
const MAX_TEXTURE_SIZE = 4096;

/** What draws one column of the sheet. */
interface Batch {
  readonly column: Column;
  readonly materials: CrowdMaterials;
  readonly meshes: readonly InstancedMesh[];
}

export class ThreeCrowd implements CrowdDriver<Vector3, Color, InstancedMesh, Camera> {
  readonly xSign = 1;
  readonly meshes: InstancedMesh[];
  readonly sheet: PoseSheet;
  readonly placements: Placements;
  drawList: DrawList | undefined;
  private readonly parts: readonly Part[];
  private readonly batches: readonly Batch[];
  private readonly poses: PoseTexture;
  /** WebGPURenderer's shader is fetched when one first draws the crowd. */
  private nodes: "unused" | "loading" | "ready" = "unused";
  private readonly viewProjection = new Matrix4();
  /** It has no lights, since each one's shadow camera is seen when it draws. */
  private readonly view: View = { world: [], viewProjection: this.viewProjection.elements, lights: [], lightCount: 0 };
  private readonly box = new Box3();
  private readonly sphere = new Sphere();

  constructor(rig: Rig, model: LoadedModel, capacity: number) {
    const root = model.scene;
    const nodes = indexNodes(model, root, (findCorrection(root) ?? root).children);
    const parts = (this.parts = findParts(rig, root, nodes));
    const anchors = parts.map(({ anchor }) => anchor);
    const sheet = (this.sheet = new PoseSheet(rig, nodes, anchors, capacity, MAX_TEXTURE_SIZE));
    this.placements = new Placements(sheet, this.xSign);
    this.poses = new PoseTexture(sheet);
    this.batches = this.placements.columns.map((column, index) => {
      const materials = new CrowdMaterials(this.poses.texture, column);
      const meshes = parts.map((part) => this.copyPart(part, sheet.firstMatrix(part.anchor, index), materials));
      // For passes that override the materials. Ours read both from a texture.
      const instanceMatrix = new InstancedBufferAttribute(column.matrices, 16).setUsage(DynamicDrawUsage);
      const instanceColor = new InstancedBufferAttribute(column.tints, 4).setUsage(DynamicDrawUsage);
      for (const mesh of meshes) Object.assign(mesh, { instanceMatrix, instanceColor });
      return { column, materials, meshes };
    });
    this.meshes = this.batches.flatMap(({ meshes }) => meshes);
  }

  shapes(): Shape[] {
    return this.parts.map(shapeOf);
  }

  makeVector(): Vector3 {
    return new Vector3();
  }

  makeTint(): Color {
    return new Color();
  }

  viewOf(camera: Camera): View {
    camera.updateWorldMatrix(true, false);
    return this.readView(camera);
  }

  show(): void {
    const { batches, nodes } = this;
    for (let index = 0; index < batches.length; index++) {
      const { column, materials, meshes } = batches[index]!;
      for (let part = 0; part < meshes.length; part++) meshes[part]!.count = nodes === "loading" ? 0 : column.count;
      if (column.count === 0) continue;
      materials.places.needsUpdate = meshes[0]!.instanceMatrix.needsUpdate = true;
      if (column.hasNewTints) meshes[0]!.instanceColor!.needsUpdate = true;
    }
  }

  setBounds(low: Float64Array, high: Float64Array): void {
    this.box.min.fromArray(low);
    this.box.max.fromArray(high);
    this.box.getBoundingSphere(this.sphere);
  }

  dispose(): void {
    for (const mesh of this.meshes) {
      mesh.removeFromParent();
      mesh.geometry.dispose();
      mesh.dispose();
    }
    for (const { materials } of this.batches) materials.dispose();
    this.poses.texture.dispose();
  }

  private readView(camera: Camera): View {
    this.viewProjection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.view.world = camera.matrixWorld.elements;
    return this.view;
  }

  private prepareToDraw(renderer: Renderer, camera: Camera): void {
    if (this.nodes === "unused" && "isWebGPURenderer" in renderer) void this.loadNodes();
    this.drawList?.reveal(this.readView(camera));
    this.poses.upload(renderer);
  }

  private async loadNodes(): Promise<void> {
    this.nodes = "loading";
    this.show();
    // That renderer draws any mesh `count` times, and would want each instance of an InstancedMesh to have its own morphs.
    for (const mesh of this.meshes) Object.assign(mesh, { isInstancedMesh: false });
    const { skinningNode } = await import("./crowd-nodes.ts");
    for (const { materials } of this.batches) materials.addNodes(skinningNode);
    this.nodes = "ready";
    this.show();
  }

  private copyPart(part: Part, firstMatrix: number, materials: CrowdMaterials): InstancedMesh {
    const { name, material, castShadow, receiveShadow, morphTargetInfluences } = part.source;
    const copy = (source: Material) => materials.copyOf(source);
    const skinned = Array.isArray(material) ? material.map(copy) : copy(material);
    const mesh = new InstancedMesh(copyGeometry(part, firstMatrix), skinned, 0);
    mesh.onBeforeRender = (renderer, _scene, camera) => this.prepareToDraw(renderer, camera);
    mesh.onBeforeShadow = (renderer, _scene, _camera, shadowCamera) => this.prepareToDraw(renderer, shadowCamera);
    return Object.assign(mesh, {
      name: `${name} crowd`,
      castShadow,
      receiveShadow,
      morphTargetInfluences,
      customDepthMaterial: copy(new MeshDepthMaterial({ depthPacking: RGBADepthPacking })),
      customDistanceMaterial: copy(new MeshDistanceMaterial()),
      boundingBox: this.box,
      boundingSphere: this.sphere,
      frustumCulled: false,
      // A ray would meet the bind pose.
      raycast: doNothing,
    });
  }
}
