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
import type { RowUploader } from "../binding/crowd/changed-rows.ts";
import type { CrowdDriver, DrawList } from "../binding/crowd/crowd.ts";
import { type Column, Placements } from "../binding/crowd/placements.ts";
import type { View } from "../binding/crowd/pose-schedule.ts";
import { PoseSheet } from "../binding/crowd/pose-sheet.ts";
import type { Shape } from "../binding/crowd/reach.ts";
import type { Rig } from "../rig/rig.ts";
import { readShadowLights } from "./crowd-lights.ts";
import { copyPart, findParts, type Part, shapeOf } from "./crowd-parts.ts";
import { indexNodes, type LoadedModel } from "./gltf-nodes.ts";

const NAME = "animgraph crowd";
const POSE_ROWS = "bakedVertexAnimationSettingsInstanced";

const isShown = (mesh: Mesh) => mesh.isVisible && mesh.isEnabled();

/**
 * Draws thin instances, skinned from the sheet as if it were a baked animation in which each instance stays on its own
 * frame. So every material, shadow map and depth pass of Babylon.js can draw a crowd as it is.
 */
export class BabylonCrowd implements CrowdDriver<Vector3, Color3, Mesh, Camera>, RowUploader {
  readonly xSign: number;
  readonly meshes: Mesh[] = [];
  readonly sheet: PoseSheet;
  readonly placements: Placements;
  drawList: DrawList | undefined;
  private readonly scene: Scene;
  private readonly parts: readonly Part[];
  private readonly observers: readonly { remove(): void }[];
  /** For each row, the sheet from there on. Each is made at first need. */
  private readonly tails: (Float32Array | undefined)[];
  /** The column that each mesh draws. */
  private readonly columns: Column[] = [];
  private readonly texture: RawTexture;
  private readonly manager: BakedVertexAnimationManager;
  /** Shaders read joint indices only from a mesh that has a skeleton. */
  private readonly skeleton: Skeleton;
  private readonly viewProjection = new Matrix();
  private readonly view: View = { world: [], viewProjection: this.viewProjection.m, lights: [], lightCount: 0 };

  constructor(rig: Rig, model: LoadedModel, capacity: number) {
    const found = indexNodes(model);
    const scene = (this.scene = found.root.getScene());
    const parts = (this.parts = findParts(rig, found));
    const anchors = parts.map(({ anchor }) => anchor);
    const sheet = new PoseSheet(rig, found.nodes, anchors, capacity, scene.getEngine().getCaps().maxTextureSize);
    this.sheet = sheet;
    this.xSign = scene.useRightHandedSystem ? 1 : -1;
    this.placements = new Placements(sheet, this.xSign);
    this.tails = Array.from({ length: sheet.rows }, () => undefined);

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
    for (const [index, column] of this.placements.columns.entries()) {
      for (const part of parts) this.addMesh(copyPart(part, sheet.firstMatrix(part.anchor, index)), column);
    }
    // Shadow maps and depth passes come after these, and before any mesh is told that it is drawn.
    this.observers = [
      scene.onBeforeCameraRenderObservable.add(this.revealToCamera),
      scene.onBeforeRenderTargetsRenderObservable.add(this.uploadPoses),
    ];
  }

  shapes(): Shape[] {
    return this.parts.map(shapeOf);
  }

  makeVector(): Vector3 {
    return new Vector3();
  }

  makeTint(): Color3 {
    return Color3.White();
  }

  viewOf(camera: Camera): View {
    camera.getViewMatrix().multiplyToRef(camera.getProjectionMatrix(), this.viewProjection);
    this.view.world = camera.getWorldMatrix().m;
    readShadowLights(this.scene, this.view);
    return this.view;
  }

  show(): void {
    const { meshes, columns } = this;
    for (let index = 0; index < meshes.length; index++) {
      const mesh = meshes[index]!;
      const { count, matrices, hasNewTints, hasNewRows } = columns[index]!;
      // A count of 0 would draw the mesh itself, and a hidden mesh would not hear of a mirror that sees its members.
      if (count === 0) matrices.fill(0, 0, 15);
      mesh.thinInstanceCount = Math.max(1, count);
      mesh.thinInstanceBufferUpdated("matrix");
      if (hasNewTints) mesh.thinInstanceBufferUpdated("color");
      if (hasNewRows) mesh.thinInstanceBufferUpdated(POSE_ROWS);
    }
  }

  uploadRows(first: number, count: number): void {
    const { data, width } = this.sheet;
    const engine = this.scene.getEngine() as ThinEngine;
    const texture = this.texture.getInternalTexture();
    // A NullEngine has no float textures, and no way to update a part of one.
    if (!texture || !engine.getCaps().textureFloat) return;
    engine.updateTextureData(texture, (this.tails[first] ??= data.subarray(4 * width * first)), 0, first, width, count);
  }

  /** Lights fit their shadow maps to these. */
  setBounds(low: Float64Array, high: Float64Array): void {
    const [from, to] = [Vector3.FromArray(low), Vector3.FromArray(high)];
    // The meshes' own space is glTF's.
    if (this.xSign < 0) [from.x, to.x] = [-to.x, -from.x];
    for (const mesh of this.meshes) mesh.getBoundingInfo().reConstruct(from, to, mesh.getWorldMatrix());
  }

  dispose(): void {
    for (const observer of this.observers) observer.remove();
    for (const mesh of this.meshes) {
      // It is the model's.
      mesh.morphTargetManager = null;
      mesh.dispose();
    }
    this.skeleton.dispose();
    this.manager.dispose(true);
  }

  /** Not at each update, since a driver's queue grows slow with the uploads to a texture that nothing draws with. */
  private readonly uploadPoses = (): void => {
    if (this.meshes.some(isShown)) this.sheet.changed.flush(this);
  };

  private readonly revealToCamera = (camera: Camera): void => {
    const { rigCameras } = camera;
    for (let eye = 0; eye < rigCameras.length; eye++) this.drawList?.reveal(this.viewOf(rigCameras[eye]!));
    this.drawList?.reveal(this.viewOf(camera));
  };

  /** Mirrors and probes draw with a matrix of their own, and no camera. */
  private readonly revealToPass = (): void => {
    this.viewProjection.copyFrom(this.scene.getTransformMatrix());
    this.drawList?.reveal(this.view);
    this.uploadPoses();
  };

  private addMesh(mesh: Mesh, column: Column): void {
    mesh.skeleton = this.skeleton;
    mesh.bakedVertexAnimationManager = this.manager;
    mesh.alwaysSelectAsActiveMesh = mesh.doNotSyncBoundingInfo = true;
    mesh.isPickable = false;
    // The same mirror as the loader's root node has.
    mesh.scaling.x = this.xSign;
    mesh.computeWorldMatrix(true);
    mesh.thinInstanceSetBuffer("matrix", column.matrices, 16, false);
    mesh.thinInstanceSetBuffer("color", column.tints, 4, false);
    mesh.thinInstanceSetBuffer(POSE_ROWS, column.poseRows, 4, false);
    mesh.thinInstanceCount = 1;
    mesh.onBeforeRenderObservable.add(this.revealToPass);
    this.meshes.push(mesh);
    this.columns.push(column);
  }
}
