import type { Instance } from "../graph/instance/instance.ts";
import type { Program } from "../graph/instance/program.ts";
import { Allocations } from "../pose/allocations.ts";
import type { Address } from "../pose/heap.ts";
import type { Rig } from "../rig/rig.ts";
import { JointNodes, type NodeDriver } from "./joint-nodes.ts";
import type { MorphWriter } from "./morph-writer.ts";
import type { Undo } from "./override.ts";
import { PostponedPose } from "./postponed-pose.ts";
import { limitsOf } from "./reach.ts";
import { ShownPose } from "./shown-pose.ts";
import type { ShownSkin } from "./shown-skin.ts";

/** An engine's hooks on a model, through which it draws and reads the pose. */
export interface ModelHooks {
  readonly skins: readonly ShownSkin[];
  /** Hears that there is a new pose, which may be postponed. */
  outdate?(): void;
  readonly release: Undo;
}

export interface HookDriver<Node> extends NodeDriver<Node> {
  /** The nodes whose transforms the engine must go on computing itself, with all above them. */
  findAnchors(): Set<Node>;
  /** Whether every mesh with morph targets is skinned. */
  areMorphsSkinned(): boolean;
  hook(joints: JointNodes<Node>): ModelHooks;
}

/** Hands an instance's poses to a model. While nothing draws or reads them, it puts the pose work off. */
export class ShownModel<Node> {
  private readonly instance: Instance;
  private readonly allocations = new Allocations();
  private readonly pose: ShownPose;
  private readonly joints: JointNodes<Node>;
  private readonly hooks: ModelHooks;
  private readonly areMorphsSkinned: boolean;
  private readonly postponed = new PostponedPose();
  private program: Program | undefined = undefined;
  private morphs: Pick<MorphWriter<object>, "write" | "driven"> | undefined = undefined;
  /** Whether the graph lets a pose wait: always, or only while a camera finds the skins out of reach. */
  private waits: "never" | "if culled" | "always" = "never";

  constructor(instance: Instance, rig: Rig, nodes: readonly (Node | undefined)[], driver: HookDriver<Node>) {
    this.instance = instance;
    this.allocations.endWith(this);
    this.pose = new ShownPose(rig, this.allocations);
    this.joints = new JointNodes(this.pose, nodes, driver, driver.findAnchors());
    this.hooks = driver.hook(this.joints);
    this.areMorphsSkinned = driver.areMorphsSkinned();
  }

  /** Readies it for another graph. */
  play(program: Program, morphs: Pick<MorphWriter<object>, "write" | "driven">): void {
    const limits = program.registry.world.movesJointsFreely ? undefined : limitsOf(program);
    const movesAnchors = !limits || this.joints.anchors.some((joint) => limits.moves[joint]);
    // Nothing tells when a morph's weight is read, except that its skin is drawn.
    const withMorphs = this.areMorphsSkinned ? "if culled" : "never";
    this.waits = movesAnchors ? "never" : morphs.driven.size > 0 ? withMorphs : "always";
    for (const skin of this.hooks.skins) skin.limit(this.waits === "never" ? undefined : limits);
    this.program = program;
    this.morphs = morphs;
    this.pose.isUsed = true;
  }

  plays(program: Program): boolean {
    return program === this.program;
  }

  applyPose(): void {
    const { pose, instance, waits } = this;
    const { skins } = this.hooks;
    let isCulled = skins.length > 0;
    for (let at = 0; at < skins.length; at++) {
      isCulled &&= skins[at]!.isCulled;
      skins[at]!.isCulled = false;
    }
    if (!pose.isUsed && (waits === "always" || (waits === "if culled" && isCulled)) && this.joints.isUntouched) {
      this.postponed.keep(instance);
      pose.fetch = this.fetch;
    } else this.show(instance.pose());
    pose.isUsed = false;
    this.hooks.outdate?.();
  }

  release(): void {
    this.pose.fetch = undefined;
    this.postponed.drop();
    this.hooks.release();
    this.allocations.release();
  }

  private readonly fetch = () => {
    this.pose.fetch = undefined;
    this.show(this.postponed.pose(this.instance));
  };

  private show(address: Address): void {
    const { pose } = this;
    pose.fetch = undefined;
    pose.take(address);
    this.morphs?.write(pose.space, address);
    this.postponed.drop();
    this.joints.show();
  }
}
