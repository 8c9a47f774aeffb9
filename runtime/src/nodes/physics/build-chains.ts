import { quote } from "../../format/diagnostics.ts";
import type { Values } from "../../format/fields/fields.ts";
import type { NodeBuilder } from "../../graph/node/definition.ts";
import { Real, UP, Vec } from "../controllers/kit/geometry.ts";
import type { JointSpace } from "../controllers/kit/joint-space.ts";
import type { chainFields } from "./chain-fields.ts";
import { Anchor, type Collider, Particle } from "./particles.ts";

type Settings = Values<typeof chainFields>;

export interface Chains {
  /** Each has its root first, and parents before their children. */
  readonly chains: readonly (readonly Particle[])[];
  readonly colliders: readonly Collider[];
}

function namedJoint(node: NodeBuilder, name: string, path: (string | number)[]): number | undefined {
  if (name !== "") return node.joint(name, path);
  node.warn("bad-chain", path, "No joint is chosen here, so this is left out. Choose one.");
  return undefined;
}

function buildColliders(node: NodeBuilder, space: JointSpace, listed: Settings["colliders"]) {
  return listed.flatMap(({ joint, offset, endJoint, endOffset, radius, tag }, index) => {
    const start = namedJoint(node, joint, ["colliders", index, "joint"]);
    const end = endJoint === "" ? undefined : node.joint(endJoint, ["colliders", index, "endJoint"]);
    if (start === undefined) return [];
    const from = new Anchor(space.frame(start), new Vec(offset));
    const to = end === undefined ? from : new Anchor(space.frame(end), new Vec(endOffset));
    return { from, to, radius, tag: tag.trim() };
  });
}

/** A particle that carries on in the direction of a last joint's bone. */
function tipOf(last: Particle, tipLength: number): Particle {
  const { frame } = last.anchor;
  const away = new Vec().subtract(frame.position, frame.parent.position);
  if (!away.normalize()) away.rotate(frame.rotation, UP);
  const anchor = new Anchor(frame, away.scale(away, new Real(tipLength)));
  return new Particle(anchor, last, { ...last.settings, pinned: false });
}

/** Makes particles and colliders of a node's attributes, and reports those that cannot take part. */
export function buildChains(node: NodeBuilder, space: JointSpace, settings: Settings, collides: boolean): Chains {
  const colliders = buildColliders(node, space, settings.colliders);
  const overridden = settings.overrides.map(({ joint }, index) =>
    namedJoint(node, joint, ["overrides", index, "joint"]),
  );
  const taken = new Set<number>();

  const chains = settings.chains.flatMap(({ root: name, tipLength, colliderTags, ...shared }, index) => {
    const warn = (key: string, message: string) => node.warn("bad-chain", ["chains", index, key], message);
    const root = namedJoint(node, name, ["chains", index, "root"]);
    if (root === undefined) return [];
    const joints = new Set([root]);
    for (const [joint, { parent }] of node.rig.joints.entries()) if (joints.has(parent)) joints.add(joint);
    if ([...joints].some((joint) => taken.has(joint))) {
      warn("root", "This shares joints with an earlier chain, so it is left out. Use overrides to vary one chain.");
      return [];
    }
    if (joints.size === 1 && tipLength === 0)
      warn("root", "Nothing hangs from this joint. Choose its parent, or give the chain a Tip Length.");

    const tags = colliderTags.split(",").flatMap((tag) => tag.trim() || []);
    for (const tag of tags.filter((each) => !colliders.some((collider) => collider.tag === each)))
      warn("colliderTags", `No collider has the tag ${quote(tag)}. Correct or remove it.`);
    const met = colliders.filter(({ tag }) => collides && (tags.length === 0 || tags.includes(tag)));

    const particles = new Map<number, Particle>();
    for (const joint of joints) {
      const given = Object.entries(settings.overrides[overridden.lastIndexOf(joint)] ?? {});
      const own = Object.fromEntries(given.filter(([, value]) => value !== undefined));
      const parent = particles.get(node.rig.joints[joint]!.parent);
      const pinned = joint === root || own.pinned === true;
      particles.set(
        joint,
        new Particle(new Anchor(space.frame(joint)), parent, { ...shared, ...own, pinned, colliders: met }),
      );
      taken.add(joint);
    }
    const lasts = [...particles.values()].filter(({ children }) => children.length === 0 && tipLength > 0);
    return [[...particles.values(), ...lasts.map((last) => tipOf(last, tipLength))]];
  });

  for (const [index, joint] of overridden.entries()) {
    if (joint !== undefined && !taken.has(joint))
      node.warn("bad-chain", ["overrides", index, "joint"], "This joint is in no chain. Choose one that is.");
  }
  return { chains, colliders: collides ? colliders : [] };
}
