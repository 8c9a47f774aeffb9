// Poses carry no ragdoll data here, as they do in O3DE. The nodes' weights say how much each counts, and the wires which
// modifiers belong to which activator.
import type { GraphNode } from "../../../graph/compile/compilation.ts";
import type { Registry } from "../../../graph/compile/registry.ts";
import { isShown, type PoseLink } from "../../../graph/playback/pose-link.ts";
import type { Slot, State } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import type { Frame } from "../../controllers/kit/frame.ts";
import { Real } from "../../controllers/kit/geometry.ts";
import type { JointFrames } from "../../controllers/kit/joint-frames.ts";
import type { Body } from "./read-ragdoll.ts";
import { Rigid } from "./rigid.ts";

/** The stiffness at a strength of 1, in radians a second squared for each radian of error. */
export const FULL_STIFFNESS = 4000;

/** Greater values are taken as these, past which the engines' motors gain nothing. */
const MOST_STRENGTH = 10;
const MOST_DAMPING = 10;

export interface Activator {
  readonly link: PoseLink;
  readonly isOn: Slot;
  /** By body. */
  readonly weights: Float64Array;
  /** By body: the strength that it asks for. `weigh` fills it in. */
  readonly strengths: Float64Array;
  /** The character's place, once the node has posed. */
  readonly character: Frame;
}

export interface Modifier {
  readonly link: PoseLink;
  readonly weights: Float64Array;
  readonly strength: Slot | undefined;
  readonly multiplies: boolean;
  readonly dampingRatio: Slot | undefined;
}

/** What the graph asks of one body in this update. */
export class Drive {
  /** It is simulated if this is above 0. */
  weight = 0.5;
  strength = 0.5;
  dampingRatio = 0.5;
  /** Where the animation has it, from its parent and in model space's metres. */
  readonly target = new Rigid();
  /** How much has been mixed into its position, and into its rotation. */
  targetWeight = 0.5;
  targetPull = 0.5;
}

const local = /* @__PURE__ */ new Rigid();
const share = /* @__PURE__ */ new Real();

/** Works out each body's drive. All characters take turns in it. */
export class Drives {
  readonly each: readonly Drive[];
  readonly activators: Activator[] = [];
  readonly modifiers: Modifier[] = [];
  private readonly bodies: readonly Body[];
  private readonly frames: JointFrames;
  private readonly registry: Registry;
  private readonly chains = new Map<Activator, readonly Modifier[]>();

  constructor(bodies: readonly Body[], frames: JointFrames, registry: Registry) {
    this.bodies = bodies;
    this.frames = frames;
    this.registry = registry;
    this.each = bodies.map(() => new Drive());
  }

  isActive(state: State): boolean {
    for (let index = 0; index < this.activators.length; index++) {
      const { link, isOn } = this.activators[index]!;
      if (isShown(state, link) && state[isOn] !== 0) return true;
    }
    return false;
  }

  /** Works out each body's weight, strength and damping, which needs no pose. */
  weigh(state: State): void {
    const { activators, each } = this;
    for (let body = 0; body < each.length; body++) {
      const drive = each[body]!;
      drive.weight = drive.targetWeight = drive.targetPull = 0;
    }
    for (let index = 0; index < activators.length; index++) {
      const activator = activators[index]!;
      if (isShown(state, activator.link) && state[activator.isOn] !== 0) this.addStrengths(state, activator);
    }
  }

  /** Mixes an activator's input into the targets. Call it after `weigh`. */
  addTargets(state: State, { link, weights, strengths }: Activator, pose: Address): void {
    const { bodies, each } = this;
    this.frames.readFrames(pose);
    for (let body = 1; body < bodies.length; body++) {
      const weight = state[link.weight] * weights[body]!;
      if (!(weight > 0)) continue;
      const drive = each[body]!;
      const { target } = drive;
      const { frame, parent } = bodies[body]!;
      share.value = weight / (drive.targetWeight += weight);
      // Springs add up by their stiffness, so a limp state's pose has no say in where a powered one pulls.
      const pull = weight * strengths[body]!;
      drive.targetPull += pull;
      local.relative(bodies[parent]!.frame, frame);
      if (share.value === 1) target.copy(local);
      else {
        target.position.lerp(target.position, local.position, share);
        if (drive.targetPull > 0) share.value = pull / drive.targetPull;
        target.rotation.nlerp(target.rotation, local.rotation, share);
      }
    }
  }

  private addStrengths(state: State, activator: Activator): void {
    const { each } = this;
    const chain = this.chains.get(activator) ?? this.findChain(activator);
    const whole = state[activator.link.weight];
    for (let body = 0; body < each.length; body++) {
      const weight = whole * activator.weights[body]!;
      if (!(weight > 0)) continue;
      let strength = 0;
      let dampingRatio = 1;
      for (let index = 0; index < chain.length; index++) {
        const modifier = chain[index]!;
        if (!isShown(state, modifier.link)) continue;
        const part = Math.min(1, state[modifier.link.weight] / whole) * modifier.weights[body]!;
        if (modifier.strength !== undefined) {
          const wanted = Math.max(0, state[modifier.strength]) * (modifier.multiplies ? strength : 1);
          strength += part * (Math.min(MOST_STRENGTH, wanted) - strength);
        }
        if (modifier.dampingRatio !== undefined)
          dampingRatio += part * (Math.max(0, Math.min(MOST_DAMPING, state[modifier.dampingRatio])) - dampingRatio);
      }
      activator.strengths[body] = strength;
      const drive = each[body]!;
      const part = weight / (drive.weight += weight);
      drive.strength = part * strength + (1 - part) * drive.strength;
      drive.dampingRatio = part * dampingRatio + (1 - part) * drive.dampingRatio;
    }
  }

  /** The modifiers before and after an activator, in the order that a pose meets them. */
  private findChain(activator: Activator): readonly Modifier[] {
    const own = this.nodeOf(activator.link);
    const chain = this.modifiers.filter(({ link }) => {
      const other = this.nodeOf(link);
      return this.sourcesOf(own).has(other) || this.sourcesOf(other).has(own);
    });
    this.chains.set(activator, chain);
    return chain;
  }

  /** A container may have the same link, but is listed after the nodes inside it. */
  private nodeOf(link: PoseLink): GraphNode {
    return [...this.registry.probes.values()].find(({ pose }) => pose === link)!.node;
  }

  private sourcesOf(last: GraphNode): Set<GraphNode> {
    const nodes = [...this.registry.probes.values()].map(({ node }) => node);
    const wiredTo = ({ wires }: GraphNode) => [...wires.values()].flat().map(({ node }) => node as GraphNode);
    const sources = new Set([last]);
    for (const node of sources) {
      const inside = nodes.filter(({ path }) => path.startsWith(`${node.path}/`));
      const around =
        node.type.type === "pass-through" ? nodes.filter(({ path }) => node.path.startsWith(`${path}/`)) : [];
      for (const source of [...inside, ...[node, ...around].flatMap(wiredTo)]) sources.add(source);
    }
    return sources;
  }
}
