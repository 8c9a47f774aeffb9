// Records a test beside each sample graph. After an intended change to a sample, `animgraph test --update` is enough.
import { writeFile } from "node:fs/promises";
import type { GroundQuery, Instance, ParameterValue } from "@animgraph/runtime";
import { createTest, Recorder, writeTest } from "@animgraph/runtime/debug";
import { loadGraph } from "@animgraph/runtime/load";
import { attachRagdoll } from "@animgraph/runtime/rapier";
import RAPIER from "@dimforge/rapier3d-compat";
import { Quaternion, Vector3 } from "three";

/** By frame, the parameters to set. The last frame that is listed ends the test. */
type Script = Readonly<Record<number, Readonly<Record<string, ParameterValue>>>>;

const STEP = 1 / 30;

const scripts: Readonly<Record<string, Script>> = {
  additive: { 20: { lean: 0.4 }, 40: { useLegacy: true }, 60: {} },
  // It enters every state of Moves and Arms.
  combat: {
    5: { attack: true },
    17: { attack: true },
    34: { attack: true },
    62: { roll: true },
    95: { lunge: true },
    130: { turn: -90 },
    135: { turn: 0 },
    160: { velocity: [-0.9, 0.3], block: true },
    185: { velocity: [0, 0], block: false, run: true },
    215: { run: false },
    250: { vault: true },
    295: { hurt: true },
    325: {},
  },
  locomotion: { 1: { speed: 0 }, 15: { speed: 1.4 }, 45: { speed: 4, wave: 0 }, 70: { speed: -1 }, 90: {} },
  "look-at": { 15: { target: [-0.8, 1.8, 0.6] }, 35: { chestShare: 0.8 }, 50: {} },
  // It starts, turns into a run, reverses and stops.
  "motion-matching": {
    10: { velocity: [0, 0, 1.4] },
    45: { velocity: [4, 0, 0] },
    85: { velocity: [-4, 0, 0] },
    130: { velocity: [0, 0, 0] },
    170: {},
  },
  ragdoll: { 1: { speed: 1.4 }, 10: { hit: true }, 42: { fall: true, speed: 0 }, 215: {} },
  reach: { 15: { target: [0.3, 1.7, 0.3] }, 30: { target: [2, 1, 1] }, 40: { reach: 0.5 }, 50: {} },
  stairs: { 30: { plant: 0.5 }, 45: {} },
  tail: { 25: { speed: 0 }, 45: { stiffness: 0.2 }, 70: {} },
  "strafe-aim": {
    20: { moveX: -0.75, moveY: 0, aimRight: 40 },
    45: { moveX: 0, moveY: -1, aimUp: -30 },
    70: { aimWeight: 0.3 },
    90: {},
  },
  // It takes every transition.
  "third-person": {
    10: { moveY: 1.4 },
    35: { moveY: 4, aim: true, aimRight: 30 },
    55: { jump: true, aim: false },
    64: { grounded: false },
    85: { grounded: true },
    125: { crouch: true, moveY: 0.5 },
    155: { crouch: false },
    175: { hit: true },
    225: { grounded: false, moveY: 0 },
    245: { grounded: true },
    290: {},
  },
};

/** A step of 15 cm just ahead of the character, which each foot meets in every stride. */
const oneStep: GroundQuery = ({ from, point }) => {
  point.set([from[0]!, from[2]! > 0.1 ? 0.15 : 0, from[2]!]);
  return true;
};

/** Returns what follows each update of a ragdoll: the character moves by its root motion, and Rapier takes a step. */
async function simulate(hero: Instance): Promise<() => void> {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.timestep = STEP;
  world.createCollider(RAPIER.ColliderDesc.cuboid(20, 1, 20).setTranslation(0, -1, 0));
  const ragdoll = attachRagdoll(hero, world, RAPIER);
  const [position, rotation] = [new Vector3(), new Quaternion()];
  return () => {
    position.add(new Vector3(...hero.rootMotion.t).applyQuaternion(rotation));
    hero.place(position.toArray(), rotation.multiply(new Quaternion(...hero.rootMotion.r)).toArray());
    ragdoll.beforeStep();
    world.step();
    ragdoll.afterStep();
  };
}

function play(hero: Instance, script: Script, afterUpdate?: () => void): void {
  const frames = Math.max(...Object.keys(script).map(Number));
  for (let frame = 1; frame <= frames; frame++) {
    for (const [name, value] of Object.entries(script[frame] ?? {})) hero.set(name, value);
    hero.update(STEP);
    afterUpdate?.();
    hero.localPose();
  }
}

for (const [name, script] of Object.entries(scripts)) {
  const file = `${name}.animgraph.json`;
  const { graph } = await loadGraph(`public/samples/${file}`);
  const hero = graph.createInstance();
  hero.ground = oneStep;
  const recorder = new Recorder(hero);
  play(hero, script, name === "ragdoll" ? await simulate(hero) : undefined);
  await writeFile(
    `public/samples/${name}.animgraph-test.json`,
    writeTest(createTest(recorder, graph, { graph: file })),
  );
  console.log(`Wrote public/samples/${name}.animgraph-test.json`);
}
