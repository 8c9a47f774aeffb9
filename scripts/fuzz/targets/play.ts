import type { Instance } from "@animgraph/runtime";
import { inspectNode } from "@animgraph/runtime/authoring";
import { inspectMatching, inspectTakes } from "@animgraph/runtime/debug";
import { Dice } from "../dice.ts";
import { Game } from "../inputs/game.ts";
import { compileProject, randomProject } from "../inputs/random-graph.ts";
import { checkFinite, checkNoNaN, count, demand, isSame, type Target } from "../verdict.ts";

const ROUNDS = 10;
const FRAMES = 90;
const REPLAYED_FRAMES = 5;

/** Checks what the editor would show of each running node, and notes its type unless it is `idle`. */
function inspectAll(hero: Instance, wildness: number, idle: ReadonlySet<string>, running: Set<string>): void {
  for (const [path, { node }] of hero.program.registry.probes) {
    const readings = inspectNode(hero, path);
    if (!readings?.active) continue;
    if (!idle.has(path)) running.add(node.type.type);
    for (const [port, numbers] of Object.entries(readings.outputs)) checkFinite(`${node.type.type}'s ${port}`, numbers);
    const drawn = [readings.guides, inspectMatching(hero, path), inspectTakes(hero.graph, path)];
    // Extreme sizes and places overflow on their way to world space.
    if (wildness === 0) checkNoNaN(`What is drawn of ${node.type.type}`, drawn);
  }
}

/** A random graph for 1,000 updates. In each round, a new character takes over from a snapshot. */
export const play: Target = (dice, tally) => {
  const wildness = dice.pick([0, 0.02, 0.1, 0.4]);
  const project = randomProject(dice, wildness);
  const graph = compileProject(project);
  const game = new Game(dice, graph, wildness);
  const running = new Set<string>();
  let spare: Uint8Array | undefined;
  let hero = graph.createInstance({ seed: dice.below(1e9) });
  try {
    for (let round = 0; round < ROUNDS; round++) {
      game.play(hero, FRAMES);
      inspectAll(hero, wildness, project.idle, running);
      const twin = graph.createInstance();
      twin.restore((spare = hero.snapshot(spare)));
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
