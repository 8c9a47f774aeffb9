import type { Instance } from "@animgraph/runtime";
import { inspectNode } from "@animgraph/runtime/authoring";
import { Dice } from "../dice.ts";
import { Game } from "../inputs/game.ts";
import { compileProject, randomProject } from "../inputs/random-graph.ts";
import { checkFinite, count, demand, isSame, type Target } from "../verdict.ts";

const ROUNDS = 10;
const FRAMES = 90;
const REPLAYED_FRAMES = 5;

/** Checks what the editor would show of each running node, and notes its type. */
function inspectAll(hero: Instance, running: Set<string>): void {
  for (const [path, { node }] of hero.program.registry.probes) {
    const readings = inspectNode(hero, path);
    if (!readings?.active) continue;
    running.add(node.type.type);
    for (const [port, numbers] of Object.entries(readings.outputs)) checkFinite(`${node.type.type}'s ${port}`, numbers);
  }
}

/** A random graph for 1,000 updates. In each round, a new character takes over from a snapshot. */
export const play: Target = (dice, tally) => {
  const wildness = dice.pick([0, 0.02, 0.1, 0.4]);
  const graph = compileProject(randomProject(dice, wildness));
  const game = new Game(dice, graph, wildness);
  const running = new Set<string>();
  let hero = graph.createInstance({ seed: dice.below(1e9) });
  try {
    for (let round = 0; round < ROUNDS; round++) {
      game.play(hero, FRAMES);
      inspectAll(hero, running);
      const twin = graph.createInstance();
      twin.restore(hero.snapshot());
      twin.ground = hero.ground;
      const seed = dice.below(1e9);
      for (const each of [hero, twin]) new Game(new Dice(seed), graph, wildness).play(each, REPLAYED_FRAMES);
      demand(isSame(hero.snapshot(), twin.snapshot()), "A restored character played otherwise than its original.");
      hero.dispose();
      hero = twin;
      count(tally, "updates", FRAMES + 2 * REPLAYED_FRAMES);
    }
  } finally {
    hero.dispose();
    graph.dispose();
  }
  count(tally, "nodes", graph.program.registry.nodes.size);
  for (const type of running) count(tally, `ran ${type}`);
  return "accepted";
};
