import { Matrix4, type Object3D, type Quaternion } from "three";
import type { Instance } from "../graph/instance/instance.ts";
import type { Target } from "./driver.ts";

/** The parts of three-vrm's `VRM` that a binding uses. They are listed here so that it is no dependency. */
export interface Vrm {
  readonly scene: Object3D;
  readonly meta: { readonly metaVersion: string };
  readonly humanoid: { autoUpdateHumanBones: boolean };
  readonly lookAt?: { yaw: number; readonly pitch: number };
  readonly expressionManager?: {
    getExpression(name: string): object | null;
    setValue(name: string, weight: number): void;
  };
  readonly springBoneManager?: {
    readonly joints: ReadonlySet<{ readonly bone: Object3D; readonly center: Object3D | null }>;
    reset(): void;
  };
  update(seconds: number): void;
}

/** A root that goes further than the first many metres in a step, and faster than the second a second, was teleported. */
const JUMP = 0.25;
const JUMP_SPEED = 40;
/** The same for a turn, as the distance that it moves a point one metre out. */
const SNAP = 0.5;
const SNAP_SPEED = 40;

/** Runs three-vrm's update on top of a graph's pose. */
export class VrmUpdate {
  private readonly vrm: Vrm;
  private readonly instance: Instance;
  private readonly updateVrm: (seconds: number) => void;
  /** Where the root was at the latest step. */
  private readonly placed = new Matrix4();
  private curves: readonly string[] = [];
  /** The curves that are named after an expression. */
  private expressions: readonly string[] = [];
  private targets: readonly (readonly Target[])[] = [];
  private weights: ArrayLike<number> = [];
  /** Each spring's bone, with its rotation after the latest step. */
  private springs: { readonly bone: Object3D; readonly rotation: Quaternion }[] | undefined = undefined;

  constructor(vrm: Vrm, instance: Instance) {
    this.vrm = vrm;
    this.instance = instance;
    this.updateVrm = vrm.update.bind(vrm);
  }

  /** Takes the morphs that the graph has written. */
  noteMorphs(targets: readonly (readonly Target[])[], weights: Float32Array): void {
    this.targets = targets;
    this.weights = weights;
  }

  run(seconds: number): void {
    const { scene, lookAt } = this.vrm;
    if (this.wasTeleported(seconds)) this.springs = undefined;
    const springs = (this.springs ??= this.startSprings());
    // The pose has put the springs at rest, where a step of no length would leave them.
    for (let at = 0; at < springs.length; at++) {
      springs[at]!.bone.quaternion.copy(springs[at]!.rotation);
      springs[at]!.bone.updateMatrix();
    }
    // The gaze and the springs read world matrices, which are a frame old.
    scene.updateWorldMatrix(true, true);
    this.driveExpressions();
    // The pose has put the eyes back, and three-vrm turns them only after an angle is set.
    if (lookAt && (lookAt.yaw !== 0 || lookAt.pitch !== 0)) lookAt.yaw += 0;

    // An expression overwrites its morphs, so the graph's weights are added afterwards.
    this.changeMorphs("clear");
    this.updateVrm(seconds);
    this.changeMorphs("add");

    for (let at = 0; at < springs.length; at++) springs[at]!.rotation.copy(springs[at]!.bone.quaternion);
  }

  private wasTeleported(seconds: number): boolean {
    const { scene } = this.vrm;
    scene.updateWorldMatrix(true, false);
    const now = scene.matrixWorld.elements;
    const was = this.placed.elements;
    const size = Math.sqrt(now[8] ** 2 + now[9] ** 2 + now[10] ** 2);
    const turned = Math.sqrt((now[8] - was[8]) ** 2 + (now[9] - was[9]) ** 2 + (now[10] - was[10]) ** 2) / size;
    const moved = Math.sqrt((now[12] - was[12]) ** 2 + (now[13] - was[13]) ** 2 + (now[14] - was[14]) ** 2) / size;
    this.placed.copy(scene.matrixWorld);
    return moved > JUMP + JUMP_SPEED * seconds || turned > SNAP + SNAP_SPEED * seconds;
  }

  /** Springs remember where the avatar was loaded or last stood, and would whip round from there. */
  private startSprings() {
    const manager = this.vrm.springBoneManager;
    const joints = [...(manager?.joints ?? [])];
    this.vrm.scene.updateWorldMatrix(true, true);
    // A joint's matrix is worked out when it is read, and three-vrm keeps the inverse of a centre's until it changes.
    for (const { center } of joints) center?.matrixWorld.toArray();
    manager?.reset();
    return joints.map(({ bone }) => ({ bone, rotation: bone.quaternion.clone() }));
  }

  private driveExpressions(): void {
    const { instance } = this;
    const manager = this.vrm.expressionManager;
    if (!manager || instance.isDisposed) return;
    if (instance.graph.curves !== this.curves) {
      for (const name of this.expressions) manager.setValue(name, 0);
      this.curves = instance.graph.curves;
      this.expressions = this.curves.filter(manager.getExpression.bind(manager));
    }
    for (let at = 0; at < this.expressions.length; at++) {
      manager.setValue(this.expressions[at]!, instance.curve(this.expressions[at]!));
    }
  }

  private changeMorphs(change: "clear" | "add"): void {
    const { targets, weights } = this;
    for (let morph = 0; morph < targets.length; morph++) {
      for (let at = 0; at < targets[morph]!.length; at++) {
        const { influences, index } = targets[morph]![at]!;
        influences[index] = change === "add" ? influences[index]! + weights[morph]! : 0;
      }
    }
  }
}
