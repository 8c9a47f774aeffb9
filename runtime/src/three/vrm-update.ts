import type { Object3D, Quaternion } from "three";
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

/** Runs three-vrm's update on top of a graph's pose. */
export class VrmUpdate {
  private readonly vrm: Vrm;
  private readonly instance: Instance;
  private readonly updateVrm: (seconds: number) => void;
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

  /** Springs remember where the avatar was loaded, and would whip round from there. */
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
