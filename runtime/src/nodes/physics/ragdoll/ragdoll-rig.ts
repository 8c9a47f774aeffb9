import type { Compilation } from "../../../graph/compile/compilation.ts";
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Guide } from "../../../graph/node/guides.ts";
import { NOT_SIMULATED, RAGDOLL_FEED } from "../../../graph/state/feeds.ts";
import type { Slot, State } from "../../../graph/state/state.ts";
import type { World } from "../../../graph/state/world.ts";
import type { Frame } from "../../controllers/kit/frame.ts";
import { Vec } from "../../controllers/kit/geometry.ts";
import { JointFrames } from "../../controllers/kit/joint-frames.ts";
import { Drives } from "./drives.ts";
import { FloorGuard } from "./floor-guard.ts";
import { type Body, type RagdollDescription, readRagdoll } from "./read-ragdoll.ts";
import { Rigid, RIGID_SIZE } from "./rigid.ts";
import { ShownBodies } from "./shown-bodies.ts";

/** A graph's ragdoll: what its nodes share with each other, and with the physics engine's adapter. */
export class RagdollRig {
  readonly description: RagdollDescription;
  readonly bodies: readonly Body[];
  readonly frames: JointFrames;
  /** What physics last answered. See `feeds.ts`. */
  readonly answer: Slot;
  /** 1 in a copy of the state that is posed for physics to aim at. */
  readonly isAiming: Slot;
  readonly drives: Drives;
  readonly shown: ShownBodies;
  /** The same for two ragdolls whose bodies can stand in for each other. */
  readonly key: string;
  readonly hasErrors: boolean;

  constructor(compilation: Compilation, data: unknown) {
    const { layout, registry, space, poses, correction } = compilation;
    this.frames = new JointFrames({ rig: space.rig, poses, correction });
    this.description = readRagdoll(compilation, data, this.frames);
    this.bodies = this.description.bodies;
    this.hasErrors = compilation.report.hasErrorIn(["ragdoll"]);
    this.key = JSON.stringify([data, this.bodies.map(({ rest }) => rest)]);
    const size = 1 + RIGID_SIZE * this.bodies.length;
    const names = this.bodies.map(({ name }) => name).join();
    this.answer = layout.allocateMemory(RAGDOLL_FEED, names, new Float64Array(size));
    // Or a fallen character would stand again when its game is loaded.
    const isSimulated = (state: State) => state[this.answer] !== NOT_SIMULATED;
    for (let at = 0; at < size; at++) layout.save(RAGDOLL_FEED, "", this.answer + at, "number", isSimulated);
    this.isAiming = layout.allocate([0]);
    this.drives = new Drives(this.bodies, this.frames, registry);
    this.shown = new ShownBodies(this.description, this.answer);
    registry.world.feeds.set(RAGDOLL_FEED, { slot: this.answer, size });
  }

  /** The bodies, where the frames last had their joints. */
  guides(character: Frame): Guide[] {
    return this.bodies.map(({ frame, from, to, radius }) => {
      const [point, joint] = [new Vec(), new Rigid().copy(frame)];
      const inWorld = (end: Vec) => character.toOuter(point, joint.toOuter(point, end)).toArray();
      return { kind: "capsule", from: inWorld(from), to: inWorld(to), radius: radius * character.scale.x };
    });
  }
}

/** Reads the document's ragdoll, before any node is built. */
export function prepareRagdoll(compilation: Compilation): void {
  const { world, documents } = compilation.registry;
  const { ragdoll } = documents[0]!.settings;
  if (ragdoll === undefined) return;
  const rig = (world.ragdoll = new RagdollRig(compilation, ragdoll));
  world.finishPose = (root) => {
    if (rig.drives.activators.length === 0) return root;
    const guard = new FloorGuard(rig);
    const { behaviour, link } = root;
    const pose = (state: State) => {
      behaviour.pose?.(state);
      guard.apply(state, link.buffer);
    };
    return { ...root, behaviour: { ...behaviour, pose } };
  };
}

/** Undefined unless the graph has a ragdoll with a body. */
export function ragdollIn({ ragdoll }: World): RagdollRig | undefined {
  return (ragdoll as RagdollRig | undefined)?.bodies.length ? (ragdoll as RagdollRig) : undefined;
}

/** Each body's weight in a node's mask. It warns of a mask that has none of them. */
export function bodyWeights(node: NodeBuilder, { bodies }: RagdollRig, attribute: string): Float64Array {
  const mask = node.mask(node.attributes[attribute] as Parameters<NodeBuilder["mask"]>[0], [attribute]);
  const weights = Float64Array.from(bodies, ({ frame }) => mask?.weights[frame.joint] ?? 1);
  if (!weights.some(Boolean))
    node.warn(
      "bad-chain",
      [attribute],
      "None of these joints has a body, so the node does nothing. Choose some that do.",
    );
  return weights;
}
