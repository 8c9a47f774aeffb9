import { field } from "../../format/fields/fields.ts";
import type { InputPort } from "../../format/ports.ts";
import { defineNode } from "../../graph/node/definition.ts";
import type { Guide } from "../../graph/node/guides.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { controller, fullPoseInput } from "../controllers/kit/controller.ts";
import type { Real } from "../controllers/kit/geometry.ts";
import { JointSpace } from "../controllers/kit/joint-space.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { buildChains } from "./build-chains.ts";
import { chainFields } from "./chain-fields.ts";
import { colliderGuide, type Particle } from "./particles.ts";
import { Simulation } from "./simulation.ts";

function factorPort(label: string, help: string, attribute: string): InputPort {
  return { type: "float", label, help, attribute, inPose: true };
}

/** The line from a particle's chain's root, or from the fork before it. */
function strandTo(particle: Particle): Particle[] {
  const { parent } = particle;
  if (!parent) return [particle];
  return [...(parent.children[0] === particle ? strandTo(parent) : [parent]), particle];
}

function particleGuides(particle: Particle, scale: Real): Guide[] {
  const sphere: Guide = {
    kind: "sphere",
    center: particle.position.toArray(),
    radius: particle.settings.radius * scale.value,
  };
  if (particle.children.length > 0) return [sphere];
  return [sphere, { kind: "chain", points: strandTo(particle).map(({ position }) => position.toArray()) }];
}

export const simulatedObject = defineNode({
  type: "simulated-object",
  name: "Simulated Object",
  tab: "Physics",
  keywords: ["spring bone", "jiggle", "anim dynamics", "dynamic bone", "hair", "tail"],
  help: "Lets chains of joints swing on springs: tails, hair and antennae. It needs no physics engine.",
  canDisable: true,
  bypass: "pose",
  attributes: {
    ...chainFields,
    stiffnessFactor: field.number("Stiffness Factor", "Multiplies every joint's stiffness.", 1, { min: 0, step: 0.1 }),
    gravityFactor: field.number("Gravity Factor", "Multiplies every joint's gravity.", 1, { step: 0.1 }),
    dampingFactor: field.number("Damping Factor", "Multiplies every joint's damping.", 1, { min: 0, step: 0.1 }),
    iterations: field.number("Iterations", "More keep long chains tighter, and cost more.", 2, {
      min: 1,
      max: 10,
      integer: true,
      step: 1,
    }),
    collisions: field.boolean("Collisions", "Keeps the chains out of the colliders.", true),
  },
  ports: {
    inputs: {
      pose: poseInput("Pose", "The animation that the chains hang from."),
      stiffnessFactor: factorPort("Stiffness Factor", "Multiplies every joint's stiffness.", "stiffnessFactor"),
      gravityFactor: factorPort("Gravity Factor", "Multiplies every joint's gravity.", "gravityFactor"),
      dampingFactor: factorPort("Damping Factor", "Multiplies every joint's damping.", "dampingFactor"),
      active: {
        type: "bool",
        label: "Active",
        help: "Off, the pose passes through and the chains wait.",
        default: true,
        inPose: true,
      },
    },
    outputs: poseOutput("The same, with the chains swinging."),
  },
  build(node) {
    const { attributes } = node;
    const input = fullPoseInput(node);
    if (attributes.chains.length === 0)
      node.warn("bad-chain", ["chains"], "With no chain, the node does nothing. Add one by its root joint.");
    const space = new JointSpace(node);
    const built = buildChains(node, space, attributes, attributes.collisions);
    if (!input || built.chains.length === 0) return passThrough(node, node.poseInput("pose"));

    const active = node.input("active");
    const simulation = new Simulation(node, built, {
      iterations: attributes.iterations,
      stiffness: node.input("stiffnessFactor"),
      gravity: node.input("gravityFactor"),
      damping: node.input("dampingFactor"),
    });
    const { scale, particles } = simulation;
    return controller(node, input, {
      solve(state, pose) {
        space.read(state, pose);
        scale.value = space.character.scale.x;
        simulation.advance(state, state[active] === 0);
        if (state[active] !== 0) simulation.write(state, pose);
      },
      guides: (state) => [
        ...(state[active] === 0 ? [] : particles.flatMap((particle) => particleGuides(particle, scale))),
        ...built.colliders.map((collider) => colliderGuide(collider, scale)),
      ],
    });
  },
});
