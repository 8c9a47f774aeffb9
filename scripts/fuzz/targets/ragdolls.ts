import type { GraphDocument, NodeData } from "@animgraph/runtime";
import { compileTolerant, ragdollFields } from "@animgraph/runtime/authoring";
import { Game } from "../inputs/game.ts";
import { randomNumber } from "../inputs/numbers.ts";
import { type FieldScope, randomFields } from "../inputs/random-fields.ts";
import { randomProject } from "../inputs/random-graph.ts";
import { physicsWorlds } from "../testing/helpers.js";
import { checkPose, demand, type Target, type Verdict } from "../verdict.ts";

const LIMBS = ["leftThigh", "leftShin", "leftFoot", "rightThigh", "rightShin", "rightToe"];

/** Puts a random ragdoll after the root, with a switch and a strength that the game sets. */
function withRagdoll(document: GraphDocument, scope: FieldScope): GraphDocument {
  const { dice } = scope;
  const fieldsOf = (...keys: string[]) =>
    Object.fromEntries(keys.map((key) => [key, ragdollFields.bodies.item.fields[key]!]));
  const names = ["hips", ...LIMBS.filter(() => dice.chance(0.7))];
  const body = () => ({
    ...randomFields(fieldsOf("from", "to"), { ...scope, wildness: 0 }),
    ...randomFields(fieldsOf("mass", "limits"), scope),
    radius: dice.pick([0.001, 0.05, 0.1, 0.2, 1000]),
  });
  const simulatedJoints = Object.fromEntries(dice.list(0, 4, () => [dice.pick(names), dice.pick([0.5, 1, 1])]));
  const nodes: Record<string, NodeData> = {
    p: { type: "parameters" },
    body: document.root,
    limp: {
      type: "activate-ragdoll-joints",
      attributes: { simulatedJoints },
      inputs: { pose: "body.pose", activate: "p.on" },
    },
    power: { type: "ragdoll-strength-modifier", inputs: { pose: "limp.pose", strength: "p.u" } },
    out: { type: "final-output", inputs: { pose: "power.pose" } },
  };
  const ragdoll = { bodies: Object.fromEntries(names.map((name) => [name, body()])) };
  return { ...document, ragdoll, root: { type: "blend-tree", nodes } };
}

/** A random game in a real physics engine, which must come through whole. Every pose is finite. */
export const ragdolls: Target = async (dice): Promise<Verdict> => {
  const wildness = dice.pick([0, 0.02, 0.2]);
  const project = randomProject(dice, wildness, 4);
  const document = withRagdoll(project.document, { dice, wildness, name: () => undefined });
  const { graph } = compileTolerant(document, project.rig, { graphs: project.graphs });
  const world = dice.pick(Object.values(await physicsWorlds()))();
  const [hero, game] = [graph.createInstance(), new Game(dice, graph, wildness)];
  try {
    // An additive pose has no place in the world, and so nothing to simulate.
    if (graph.program.root.delta) return "accepted";
    const ragdoll = world.attach(hero, { hitboxes: dice.chance(0.3) });
    const point = () => ({ x: randomNumber(dice, wildness), y: randomNumber(dice, wildness), z: 0 });
    for (let frame = 0; frame < 60; frame++) {
      if (dice.chance(0.2)) hero.set("on", dice.chance(0.8));
      if (dice.chance(0.1)) ragdoll.push(dice.pick(LIMBS), point(), dice.pick([undefined, point()]));
      game.frame(hero);
      world.step(dice.pick([1 / 60, 1 / 60, 1 / 144, 0.1, 0]));
      checkPose(hero);
    }
    ragdoll.dispose();
    demand(world.count() === 0, "A ragdoll that was disposed left something in the world.");
    return "accepted";
  } finally {
    hero.dispose();
    graph.dispose();
    world.dispose();
  }
};
