import { compileTolerant } from "@animgraph/runtime/authoring";
import { Game } from "../inputs/game.ts";
import { mutateJson } from "../inputs/mutate.ts";
import { compileProject, randomProject } from "../inputs/random-graph.ts";
import { checkDiagnostics, checkPose, type Target } from "../verdict.ts";

const EDITS = 3;
const FRAMES = 20;

/** A character plays on through edits of its graph, by `swap` or by a saved state. Each former graph is disposed. */
export const swap: Target = (dice) => {
  const project = randomProject(dice, 0.02, 10);
  let graph = compileProject(project);
  let hero = graph.createInstance();
  try {
    for (let edit = 0; edit < EDITS; edit++) {
      new Game(dice, graph, 0.02).play(hero, FRAMES);
      const edited = dice.chance(0.8) ? mutateJson(dice, project.document) : randomProject(dice, 0.02, 10).document;
      const next = compileTolerant(edited, project.rig, { graphs: project.graphs });
      checkDiagnostics(next.diagnostics);
      if (dice.chance(0.6)) hero.swap(next.graph);
      else {
        const saved = hero.saveState();
        hero.dispose();
        hero = next.graph.createInstance();
        hero.loadState(saved);
      }
      graph.dispose();
      graph = next.graph;
      checkPose(hero);
    }
    new Game(dice, graph, 0.02).play(hero, FRAMES);
  } finally {
    hero.dispose();
    graph.dispose();
  }
  return "accepted";
};
