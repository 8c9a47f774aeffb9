import type { Rig } from "@animgraph/runtime";
import { fitGraph, fitRagdoll, guessGroundLegs, guessMirrorPairs, guessSettings } from "@animgraph/runtime/fit";
import { loadGraph } from "@animgraph/runtime/load";
import type { Dice } from "../dice.ts";
import { rig } from "../inputs/character.ts";
import { playBriefly } from "../inputs/game.ts";
import { characterModel } from "../inputs/model.ts";
import { randomProject } from "../inputs/random-graph.ts";
import { checkDiagnostics, checkNoNaN, refusal, type Target } from "../verdict.ts";

/** The character with other proportions and names, and some joints that hang elsewhere. */
function oddBody(dice: Dice): Rig {
  const oddness = dice.pick([0, 0.1, 0.5]);
  const size = dice.pick([1, 1, 0.01, 100]);
  const stretch = () => size * (dice.chance(oddness) ? dice.pick([0, -1, 1e-6, 0.5, 3, 1e4]) : 1);
  const joints = rig.joints.map((joint, index) => {
    const [x, y, z] = joint.bind.t;
    return {
      ...joint,
      name: dice.chance(oddness) ? `bone${index}` : joint.name,
      parent: dice.chance(oddness / 4) ? dice.below(index + 1) - 1 : joint.parent,
      bind: { ...joint.bind, t: [x * stretch(), y * stretch(), z * stretch()] as const },
    };
  });
  return { ...rig, joints, animations: dice.chance(0.5) ? [] : rig.animations };
}

/** Every guess about an odd body is free of NaN, and a random graph that is fitted to it plays or is refused. */
export const fit: Target = async (dice) => {
  const body = oddBody(dice);
  for (const guess of [guessSettings, guessGroundLegs, guessMirrorPairs])
    checkNoNaN(`The answer of ${guess.name}`, guess(body));
  const { document, graphs } = randomProject(dice, 0, 6);
  const settings = { ...document, ...(dice.chance(0.5) && { ragdoll: fitRagdoll(rig) }) };
  const loaded = await loadGraph(settings, { character: characterModel().glb(), files: graphs });
  let fitted;
  try {
    checkNoNaN("A fitted ragdoll", fitRagdoll(body));
    fitted = await fitGraph(loaded, body);
  } catch (error) {
    return refusal(error);
  } finally {
    loaded.graph.dispose();
  }
  checkDiagnostics(fitted.warnings);
  playBriefly(dice, fitted.graph);
  return "accepted";
};
