import type { Mesh, Object3D } from "three";
import { override, type Undo, undoAll } from "../binding/override.ts";
import { quote } from "../format/diagnostics.ts";
import type { Instance } from "../graph/instance/instance.ts";
import type { Morph } from "../rig/rig.ts";
import { type Target, ThreeDriver } from "./driver.ts";
import type { LoadedModel } from "./gltf-nodes.ts";
import { type Vrm, VrmUpdate } from "./vrm-update.ts";

/** Stands for a morph that `combineMorphs` has merged into the expressions. */
interface RemovedTarget extends Target {
  readonly removed: string;
}

/** The roots that have been bound before, whose rotation is the game's own. */
const placed = /* @__PURE__ */ new WeakSet<Object3D>();

export function vrmOf({ userData }: LoadedModel): Vrm | undefined {
  const vrm = userData?.vrm as Partial<Vrm> | null | undefined;
  return vrm?.humanoid && typeof vrm.update === "function" ? (vrm as Vrm) : undefined;
}

/** Shares an avatar with three-vrm. */
export class VrmDriver extends ThreeDriver {
  private readonly vrm: Vrm;
  private readonly instance: Instance;
  private readonly update: VrmUpdate;

  constructor(model: LoadedModel, root: Object3D, vrm: Vrm, instance: Instance) {
    super(model, root);
    this.vrm = vrm;
    this.instance = instance;
    this.update = new VrmUpdate(vrm, instance);
  }

  override takeOver(): Undo {
    const { vrm, root, update } = this;
    const undo = super.takeOver();
    this.undoHalfTurn();
    // three-vrm knows nothing of a clone.
    if (root !== vrm.scene) return undo;
    return undoAll([
      undo,
      override(vrm.humanoid, { autoUpdateHumanBones: false }),
      override(vrm, { update: (seconds) => update.run(seconds) }),
    ]);
  }

  override saveTarget(target: Target | RemovedTarget): Undo {
    // Only a morph that the graph drives is saved. A player's avatar plays on without it, as without one it never had.
    if ("removed" in target) {
      console.warn(
        `[animgraph] The graph drives the morph ${quote(target.removed)}, which VRMUtils.combineMorphs has removed. ` +
          "Leave that call out, or drive an expression with a curve of its name.",
      );
    }
    return super.saveTarget(target);
  }

  override writeMorphs(targets: readonly (readonly Target[])[], weights: Float32Array): void {
    super.writeMorphs(targets, weights);
    this.update.noteMorphs(targets, weights);
  }

  /** `combineMorphs` leaves a mesh one morph for each expression, under the expression's name. */
  protected override findMorph(morph: Morph): (Target | RemovedTarget)[] {
    const { expressionManager } = this.vrm;
    const indicesOf = (mesh: Object3D) => (mesh as Partial<Mesh>).morphTargetDictionary ?? {};
    const isCombined = (mesh: Object3D) =>
      Object.keys(indicesOf(mesh)).every((name) => expressionManager?.getExpression(name));
    const primitives = this.nodes.get(morph.node)?.primitives ?? [];
    if (!primitives.every(isCombined)) return super.findMorph(morph);
    const found = primitives.flatMap((mesh) => this.targetsOf(mesh)[indicesOf(mesh)[morph.name] ?? -1] ?? []);
    return found.length > 0 || primitives.length === 0 ? found : [{ influences: [0], index: 0, removed: morph.name }];
  }

  /** `rotateVRM0` turns the root to face +Z, which the graph's `facing` does too. */
  private undoHalfTurn(): void {
    const { root, vrm, instance } = this;
    const isTurnedByGraph = Math.abs(instance.graph.correction.rotation[1]) > 0.99;
    if (vrm.meta.metaVersion === "0" && isTurnedByGraph && !placed.has(root) && root.rotation.y === Math.PI) {
      root.rotation.y = 0;
      root.updateMatrix();
    }
    placed.add(root);
  }
}
