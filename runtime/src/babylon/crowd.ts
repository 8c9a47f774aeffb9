import { BakedVertexAnimationManager } from "@babylonjs/core/BakedVertexAnimation/bakedVertexAnimationManager.js";
import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { ThinEngine } from "@babylonjs/core/Engines/thinEngine.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { CrowdDriver } from "../binding/crowd/crowd.ts";
import { type Column, Placements } from "../binding/crowd/placements.ts";
import type { View } from "../binding/crowd/pose-schedule.ts";
import { PoseSheet } from "../binding/crowd/pose-sheet.ts";
import type { Rig } from "../rig/rig.ts";
import { copyPart, findParts } from "./crowd-parts.ts";
import { indexNodes, type LoadedModel } from "./gltf-nodes.ts";

const NAME = "animgraph crowd";
const TINT_SIZE = 4;

/**
 * Draws thin instances, skinned from the sheet as if it were a baked animation in which each instance stays on its own
 * frame. So every material, shadow map and depth pass of Babylon.js can draw a crowd as it is.
 */
export class BabylonCrowd implements CrowdDriver<Vector3, Color3, Mesh, Camera> {
  readonly meshes: Mesh[] = [];
  readonly sheet: PoseSheet;
  readonly placements: Placements;
  private readonly scene: Scene;
  /** The column that each mesh draws. */
  private readonly columns: Column[] = [];
  private readonly texture: RawTexture;
  private readonly manager: BakedVertexAnimationManager;
  /** Shaders read joint indices only from a mesh that has a skeleton. */
  private readonly skeleton: Skeleton;
  private readonly viewProjection = new Matrix();
  private readonly view: View = { world: this.viewProjection.m, viewProjection: this.viewProjection.m };

  constructor(rig: Rig, model: LoadedModel, capacity: number, radius: number) {
    const found = indexNodes(model);
    const scene = (this.scene = found.root.getScene());
    const parts = findParts(rig, found);
    const anchors = parts.map(({ anchor }) => anchor);
    const sheet = new PoseSheet(rig, found.nodes, anchors, capacity, scene.getEngine().getCaps().maxTextureSize);
    this.sheet = sheet;
    this.placements = new Placements(sheet, radius, TINT_SIZE, !scene.useRightHandedSystem);

    // The loader plays the file's first clip, which would drive every member's morphs.
    for (const clip of model.animationGroups) clip.stop();

    const { TEXTURE_NEAREST_SAMPLINGMODE: nearest, TEXTURETYPE_FLOAT: float } = Constants;
    this.texture = RawTexture.CreateRGBATexture(
      sheet.data,
      sheet.width,
      sheet.rows,
      scene,
      false,
      false,
      nearest,
      float,
    );
    this.manager = new BakedVertexAnimationManager(scene);
    this.manager.texture = this.texture;
    this.skeleton = new Skeleton(NAME, NAME, scene);
    new Bone(NAME, this.skeleton);
    // Each instance's first frame, last frame, offset and speed.
    const frames = Float32Array.from({ length: 4 * sheet.rows }, (_, at) => (at % 4 < 2 ? at >> 2 : 0));
    for (const [index, column] of this.placements.columns.entries()) {
      for (const part of parts) this.addMesh(copyPart(part, sheet.firstMatrix(part.anchor, index)), column, frames);
    }
  }

  makePosition(): Vector3 {
    return new Vector3();
  }

  makeTint(): Color3 {
    return Color3.White();
  }

  viewOf(camera: Camera): View {
    camera.getViewMatrix().multiplyToRef(camera.getProjectionMatrix(), this.viewProjection);
    this.view.world = camera.getWorldMatrix().m;
    return this.view;
  }

  show(changedRows: number): void {
    const { meshes, columns, placements, sheet } = this;
    if (placements.bounds.refit()) this.setBounds();
    for (let index = 0; index < meshes.length; index++) {
      const mesh = meshes[index]!;
      const { count, hasNewTints } = columns[index]!;
      // With a count of 0, the mesh itself would be drawn.
      mesh.isVisible = count > 0;
      if (count === 0) continue;
      mesh.thinInstanceCount = count;
      mesh.thinInstanceBufferUpdated("matrix");
      if (hasNewTints) mesh.thinInstanceBufferUpdated("color");
    }
    const engine = this.scene.getEngine() as ThinEngine;
    const texture = this.texture.getInternalTexture();
    // A NullEngine has no float textures, and no way to update a part of one.
    if (changedRows > 0 && texture && engine.getCaps().textureFloat) {
      engine.updateTextureData(texture, sheet.data, 0, 0, sheet.width, changedRows);
    }
  }

  dispose(): void {
    for (const mesh of this.meshes) {
      // It is the model's.
      mesh.morphTargetManager = null;
      mesh.dispose();
    }
    this.skeleton.dispose();
    this.manager.dispose(true);
  }

  /** Lights fit their shadow maps to these. */
  private setBounds(): void {
    const { low, high } = this.placements.bounds;
    for (const mesh of this.meshes) {
      mesh.getBoundingInfo().reConstruct(Vector3.FromArray(low), Vector3.FromArray(high), mesh.getWorldMatrix());
    }
  }

  private addMesh(mesh: Mesh, column: Column, frames: Float32Array): void {
    mesh.skeleton = this.skeleton;
    mesh.bakedVertexAnimationManager = this.manager;
    mesh.alwaysSelectAsActiveMesh = mesh.doNotSyncBoundingInfo = true;
    mesh.isVisible = mesh.isPickable = false;
    // The same mirror as the loader's root node has.
    if (!this.scene.useRightHandedSystem) mesh.scaling.x = -1;
    mesh.computeWorldMatrix(true);
    mesh.thinInstanceSetBuffer("matrix", column.matrices, 16, false);
    mesh.thinInstanceSetBuffer("color", column.tints, TINT_SIZE, false);
    mesh.thinInstanceSetBuffer("bakedVertexAnimationSettingsInstanced", frames, 4);
    this.meshes.push(mesh);
    this.columns.push(column);
  }
}
