// Our share of a frame with 50 ragdolls, against the physics engine's, and what 1,000 of them leave behind.
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { compile, type Graph } from "@animgraph/runtime";
import { controllers } from "@animgraph/runtime/controllers";
import { fitRagdoll, guessSettings } from "@animgraph/runtime/fit";
import { readGltfWithBounds } from "@animgraph/runtime/gltf";
import { spreadOf } from "../crowd/measure.ts";
import { figure } from "../crowd/report.ts";
import { STEP, type World, worlds } from "./worlds.ts";

const [RAGDOLLS, FRAMES, ROUNDS, TARGET] = [50, 120, 7, 0.2];

const [given] = process.argv.slice(2);
const file = given ? resolve(process.env.INIT_CWD ?? "", given) : "public/samples/mannequin.glb";
const rig = await readGltfWithBounds(await readFile(file));
const settings = guessSettings(rig);
const ragdoll = fitRagdoll(rig, settings);
const clip = (rig.animations.find(({ name }) => /walk/i.test(name)) ?? rig.animations[0])?.name ?? "";

function graphOf(strength: number, joints: readonly string[]): Graph {
  const simulatedJoints = Object.fromEntries(joints.map((name) => [name, 1]));
  const nodes = {
    walk: { type: "motion", attributes: { clips: [{ clip }] } },
    ragdoll: { type: "activate-ragdoll-joints", attributes: { simulatedJoints }, inputs: { pose: "walk.pose" } },
    power: { type: "ragdoll-strength-modifier", attributes: { strength }, inputs: { pose: "ragdoll.pose" } },
    out: { type: "final-output", inputs: { pose: "power.pose" } },
  };
  const root = { type: "blend-tree", nodes };
  return compile({ format: "animgraph", version: 1, ...settings, ragdoll, root }, rig, { nodes: controllers });
}

const bodies = Object.entries(ragdoll.bodies ?? {});
const limp = graphOf(0, []);
const powered = graphOf(
  1,
  bodies.flatMap(([name, { limits }]) => (limits ? name : [])),
);

/** The milliseconds of a frame: ours, with the update and the pose, and the engine's. */
function round(world: World, graph: Graph): [ours: number, theirs: number] {
  const heroes = Array.from({ length: RAGDOLLS }, (_, at) => {
    const hero = graph.createInstance();
    const lean = graph === limp ? Math.sin(at) : 0;
    hero.place([4 * (at % 10), graph === limp ? 1.5 : 0.1, 4 * Math.floor(at / 10)], [lean, 0, 0, 1]);
    return { hero, attached: world.attach(hero) };
  });
  let [ours, theirs] = [0, 0];
  // The first frame makes the bodies.
  for (let frame = -1; frame < FRAMES; frame++) {
    const start = performance.now();
    for (const { hero, attached } of heroes) {
      hero.update(STEP);
      attached.beforeStep();
    }
    const stepped = performance.now();
    world.step();
    const step = performance.now() - stepped;
    for (const { hero, attached } of heroes) {
      attached.afterStep();
      hero.modelMatrices();
    }
    if (frame < 0) continue;
    theirs += step;
    ours += performance.now() - start - step;
  }
  for (const { hero, attached } of heroes) for (const each of [attached, hero]) each.dispose();
  return [ours / FRAMES, theirs / FRAMES];
}

/** The bytes in use after so many ragdolls have come, fallen for a step and gone. */
async function churn(world: World, count: number): Promise<number> {
  for (let made = 0; made < count; made++) {
    const hero = limp.createInstance();
    const attached = world.attach(hero);
    hero.update(STEP);
    attached.beforeStep();
    world.step();
    attached.afterStep();
    for (const each of [attached, hero]) each.dispose();
    // Rapier loses about 130 bytes for each touching collider whose place is taken again before a step.
    world.step();
  }
  // Babylon.js removes its observers in a timer.
  await setTimeout(10);
  for (let pass = 0; pass < 2; pass++) globalThis.gc!();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

console.log(`${RAGDOLLS} ragdolls of ${bodies.length} bodies: the median of ${ROUNDS} rounds of ${FRAMES} frames`);
for (const [engine, newWorld] of Object.entries(worlds)) {
  const world = newWorld();
  const empty = world.count();
  for (const [work, graph] of Object.entries({ "falling limp": limp, "powered, walking": powered })) {
    const rounds = Array.from({ length: ROUNDS + 1 }, () => round(world, graph)).slice(1);
    const [ours, theirs] = [0, 1].map((side) => figure(spreadOf(rounds.map((times) => times[side]!)).median));
    const { median } = spreadOf(rounds.map(([above, below]) => above / below));
    const verdict = `at most ${TARGET}: ${median <= TARGET ? "met" : "MISSED"}`;
    console.log(`${engine}, ${work}: ours ${ours} ms, the engine's ${theirs} ms, ${figure(median)} times, ${verdict}`);
  }
  const [before, after] = [await churn(world, 1000), await churn(world, 1000)];
  const left = world.count() - empty;
  console.log(`${engine}: 1,000 more leave ${left} objects, and ${Math.round((after - before) / 1000)} kB more memory`);
}
