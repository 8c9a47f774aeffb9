import { getKey } from "@animgraph/pipeline/document/json.ts";
import { hiddenMeshesOf } from "@animgraph/pipeline/document/layout/hidden-meshes.ts";
import type { Character } from "@animgraph/pipeline/files/model-file.ts";
import type { Graph, Joint } from "@animgraph/runtime";
import { type BodyReadings, inspectBodies, inspectRagdoll, messageOf } from "@animgraph/runtime/authoring";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import { openedStore } from "../../../state/opened.ts";
import { type StageHandle, viewportStore } from "../../../state/page/viewport.ts";
import { posedCharacter } from "../../../state/player/source.ts";
import type { Terrain } from "../../../state/world/terrain.ts";
import type { Project } from "../../../state/project/project.ts";
import { showsBodies } from "../../../state/ragdoll-editing.ts";
import {
  currentCharacter,
  currentModel,
  currentPlayer,
  currentProject,
  currentSource,
  eachProject,
} from "../../../state/workspace.ts";
import { notify } from "../../../ui/notices.ts";
import { themeStore } from "../../../ui/theme.ts";
import { Actor, pictureOf } from "./actor.ts";
import { BodyCapsules } from "./body-capsules.ts";
import { measure, PERSON_BOUNDS } from "./bounds.ts";
import { DrawLoop } from "./draw-loop.ts";
import { Floor } from "./floor.ts";
import { GroundShadow } from "./ground-shadow.ts";
import { loadModel } from "./loading/load-model.ts";
import { type HomeView, OrbitCamera } from "./orbit-camera.ts";
import { readPalette } from "./palette.ts";
import { pictureStore } from "./picture.ts";
import { SkeletonOverlay } from "./skeleton-overlay.ts";
import { lightStudio } from "./studio-light.ts";
import { Trail } from "./trail.ts";
import { WorldAnchor } from "./world-anchor.ts";

const MAX_PIXEL_RATIO = 2;

/** The viewport's Babylon.js scene. It shows what the player plays, and never drives it. */
export class Stage implements StageHandle {
  readonly #canvas: HTMLCanvasElement;
  readonly #scene: Scene;
  readonly #loop: DrawLoop;
  readonly #camera: OrbitCamera;
  readonly #shadow: GroundShadow;
  readonly #floor: Floor;
  readonly #skeleton: SkeletonOverlay;
  readonly #litJoints: SkeletonOverlay;
  readonly #capsules: BodyCapsules;
  readonly #anchor: WorldAnchor;
  readonly #trail: Trail;
  readonly #subscriptions: (() => void)[];
  #character: Character | undefined;
  #actor: Actor | undefined;
  #bodies: readonly BodyReadings[] = [];
  #isLoading = false;
  #bounds = PERSON_BOUNDS;
  #framedCorrection: Graph["correction"] | undefined;
  #framedDrop = 0;
  #terrain: Terrain | undefined;
  #wasSteering = false;
  #time = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    const scene = createScene(canvas);
    this.#scene = scene;
    this.#loop = new DrawLoop(scene, { prepare: () => this.#prepare(), isReady: () => this.#shadow.isReady() });
    this.#camera = new OrbitCamera(scene, this.#loop.invalidate);
    this.#shadow = new GroundShadow(scene, this.#loop.invalidate);
    this.#anchor = new WorldAnchor(scene);
    this.#floor = new Floor(this.#anchor.world, this.#shadow);
    this.#skeleton = new SkeletonOverlay(scene);
    this.#litJoints = new SkeletonOverlay(scene).light();
    this.#capsules = new BodyCapsules(this.#anchor.world);
    this.#trail = new Trail(this.#anchor.world);
    lightStudio(scene);
    scene.onAfterRenderObservable.add(() => {
      const picture = this.#actor && pictureOf(this.#actor, this.#bounds, this.#anchor.world, currentSource().mover);
      pictureStore.setState({ picture: picture && { ...picture, bodies: this.#bodies } });
    });
    scene.getEngine().onContextRestoredObservable.add(this.#loop.invalidate);

    const resizes = new ResizeObserver(() => this.#resize());
    resizes.observe(canvas);
    this.#subscriptions = [
      () => resizes.disconnect(),
      viewportStore.subscribe(this.#loop.invalidate),
      themeStore.subscribe(() => this.#applyTheme()),
    ];
    this.#applyTheme();
    this.frame();
    this.#subscriptions.push(eachProject((project) => this.#followProject(project)));
  }

  frame(): void {
    const actor = this.#actor;
    actor?.pose(currentSource().mover);
    this.#bounds = actor ? measure(actor.binding, actor.meshes) : PERSON_BOUNDS;
    this.#framedCorrection = actor?.instance.graph.correction;
    this.#framedDrop = currentSource().mover.viewDrop;
    this.#camera.frame(this.#bounds);
    this.#floor.fit(this.#bounds);
    const shown = actor && {
      hasMesh: actor.meshes.length > 0,
      meshNames: actor.meshNames,
      gridSpacing: this.#floor.spacing,
    };
    viewportStore.setState({ shown });
  }

  isSettled(): boolean {
    if (this.#isLoading) return false;
    return currentPlayer().playing ? this.#scene.isReady() : this.#loop.isIdle();
  }

  joints(): { joint: Joint; transform: TransformNode }[] | undefined {
    if (!this.#actor) return undefined;
    if (!this.#loop.isIdle()) this.#prepare();
    const { instance, binding } = this.#actor;
    return instance.graph.rig.joints.flatMap((joint, index) => {
      const transform = binding.joints[index];
      return transform ? [{ joint, transform }] : [];
    });
  }

  dispose(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.#character = undefined;
    pictureStore.setState({ picture: undefined });
    this.#shadow.dispose();
    this.#scene.getEngine().dispose();
    this.#loop.cancel();
  }

  #followProject(project: Project) {
    const { player, document, selection } = project;
    const redrawBodies = () => (this.#bodies.length > 0 || showsBodies(project)) && this.#loop.invalidate();
    this.#followPlayer();
    return [
      player.onFrame(this.#loop.invalidate),
      player.onUpdate(() => this.#move()),
      player.store.subscribe(() => this.#followPlayer()),
      selection.subscribe(redrawBodies),
      openedStore(project).subscribe(redrawBodies),
      document.subscribe(({ model }, before) => {
        if (model.layout.hiddenMeshes !== before.model.layout.hiddenMeshes) this.#loop.invalidate();
      }),
    ];
  }

  #followPlayer() {
    const { instance } = currentSource();
    const character = posedCharacter(currentSource(), currentCharacter());
    if (character !== this.#character) void this.#show(character);
    if (this.#actor && instance !== this.#actor.instance) {
      this.#actor.restart(instance);
      this.#resetAnchor();
    }
  }

  async #show(character: Character | undefined) {
    this.#character = character;
    this.#isLoading = character !== undefined;
    this.#setActor(undefined);
    if (!character) return;
    try {
      const { container, warnings } = await loadModel(character, this.#scene);
      const { instance } = currentSource();
      if (character !== this.#character || this.#actor) return container.dispose();
      this.#setActor(new Actor(container, instance, this.#anchor.world));
      const title = `Part of ${character.fileName} cannot be shown`;
      if (warnings.length > 0) notify({ severity: "warning", title, lines: warnings });
    } catch (error) {
      if (character !== this.#character) return;
      const advice = messageOf(error);
      viewportStore.setState({ failure: { title: `${character.fileName} cannot be shown`, advice } });
    } finally {
      if (character === this.#character) this.#isLoading = false;
    }
  }

  #setActor(actor: Actor | undefined) {
    this.#shadow.setCasters(actor?.meshes ?? []);
    pictureStore.setState({ picture: undefined });
    this.#actor?.dispose();
    this.#actor = actor;
    viewportStore.setState({ failure: undefined });
    this.#resetAnchor();
    this.frame();
  }

  #resetAnchor() {
    this.#time = currentSource().time;
    this.#anchor.lockTo(currentSource().mover, !isSteering());
    this.#trail.clear();
  }

  #move() {
    const mover = currentSource().mover;
    this.#trail.extend(mover, this.#bounds.size);
    if (currentPlayer().transport.movesWithRootMotion) this.#anchor.follow(mover, currentSource().time - this.#time);
    this.#time = currentSource().time;
  }

  #prepare() {
    this.#skeleton.hide();
    this.#litJoints.hide();
    this.#trail.hide();
    const mover = currentSource().mover;
    const { terrain } = mover;
    if (terrain !== this.#terrain || isSteering() !== this.#wasSteering) this.#resetAnchor();
    [this.#terrain, this.#wasSteering] = [terrain, isSteering()];
    this.#camera.setHome(homeView(terrain));
    if (!isTrailing()) this.#anchor.lockTo(mover, !isSteering());
    if (this.#actor) this.#pose(this.#actor);
    this.#camera.setDrop(mover.viewDrop - this.#framedDrop);
    this.#showBodies();
    this.#floor.show(terrain, this.#anchor.stance);
    this.#shadow.fallOn(terrain, this.#anchor.stance);
  }

  #pose(actor: Actor) {
    const { instance, binding, meshes } = actor;
    const { showSkeleton, pick, litJoints: weights } = viewportStore.getState();
    const { correction, rig } = instance.graph;
    const framed = this.#framedCorrection;
    if (correction.scale !== framed?.scale || correction.rotation.some((part, at) => part !== framed.rotation[at]))
      this.frame();
    const { centre, size } = this.#bounds;

    actor.hide(hiddenMeshesOf(currentModel()));
    actor.pose(currentSource().mover);
    if (isTrailing()) this.#trail.show(currentSource().mover, size);
    this.#shadow.cover(this.#bounds, Vector3.TransformCoordinates(centre, binding.root.computeWorldMatrix(true)));
    if (showSkeleton || pick || weights || meshes.length === 0) this.#skeleton.show(rig, binding.joints, size);
    if (!weights) return;
    // A lit joint is always bolder than the plain one, which it has to cover.
    this.#litJoints.show(rig, binding.joints, size, (joint) => {
      const weight = getKey(weights, rig.joints[joint]?.name ?? "");
      return typeof weight === "number" && weight > 0 ? 1.15 + 0.75 * Math.min(weight, 1) : 0;
    });
  }

  /** They are the open document's, so that an edit shows on a past frame or a preview too. */
  #showBodies() {
    const project = currentProject();
    const { source, compiled } = project.player;
    this.#bodies = this.#actor && showsBodies(project) ? inspectBodies(source.instance, compiled.graph) : [];
    if (this.#bodies.length === 0) return this.#capsules.hide();
    const selected = openedStore().getState().ragdoll?.body;
    const simulated = inspectRagdoll(source.instance)?.simulated ?? [];
    this.#capsules.show(this.#bodies, source.mover.origin, (joint) => {
      if (joint === selected) return "selected";
      return simulated.includes(joint) ? "simulated" : "animated";
    });
  }

  #resize() {
    this.#scene.getEngine().setHardwareScalingLevel(1 / Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    this.#camera.resize();
    // Resizing has cleared the canvas, which would show as a flicker if it waited for the next frame.
    this.#loop.draw();
  }

  #applyTheme() {
    const palette = readPalette(this.#canvas);
    for (const part of [this.#floor, this.#skeleton, this.#trail]) part.setPalette(palette);
    this.#loop.invalidate();
  }
}

/** A recording is shown in place, since its frames may come in any order. */
function isTrailing(): boolean {
  return currentPlayer().transport.movesWithRootMotion && currentSource().kind !== "recorded";
}

/** Keys steer by the camera, so a view that turned with the character would lead it round in circles. */
function isSteering(): boolean {
  const { run, previewing } = currentPlayer();
  return run.mover.surroundings.isSteered && (!previewing || previewing.node !== undefined);
}

function homeView(terrain: Terrain): HomeView {
  if (currentModel().layout.camera === "side") return "side";
  if (isSteering()) return "behind";
  return terrain.top > 0 ? "side" : "front";
}

function createScene(canvas: HTMLCanvasElement): Scene {
  Logger.LogLevels = Logger.ErrorLogLevel;
  // Double precision lets a long walk cancel against the moving world without a tremor.
  const engine = new Engine(canvas, true, { useHighPrecisionMatrix: true, premultipliedAlpha: true });
  engine.canvasTabIndex = 0;
  const scene = new Scene(engine);
  // As glTF and the runtime are, so that nothing needs mirroring.
  scene.useRightHandedSystem = true;
  scene.clearColor = new Color4(0, 0, 0, 0);
  scene.animationsEnabled = false;
  scene.doNotHandleCursors = true;
  scene.skipPointerMovePicking = true;
  scene.skipPointerDownPicking = true;
  scene.skipPointerUpPicking = true;
  return scene;
}
