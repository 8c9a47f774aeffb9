// Plays a graph with the Ragdoll sample's names in Rapier, as a game would.
import { MotionChecks, Recorder } from "@animgraph/runtime/debug";
import { attachRagdoll } from "@animgraph/runtime/rapier";
import RAPIER from "@dimforge/rapier3d-compat";
import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";

await RAPIER.init();
const STEP = 1 / 60;
const UP = new Vector3(0, 1, 0);

/** A character on a level floor. `step` plays a frame, and returns the outer states and each joint's place in the world. */
export function stage(graph, heading = 0) {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.timestep = STEP;
  world.createCollider(RAPIER.ColliderDesc.cuboid(100, 1, 100).setTranslation(0, -1, 0));
  const hero = graph.createInstance();
  const ragdoll = attachRagdoll(hero, world, RAPIER);
  const recorder = new Recorder(hero);
  const [position, rotation] = [new Vector3(), new Quaternion().setFromAxisAngle(UP, heading)];
  hero.place(position.toArray(), rotation.toArray());

  function step() {
    hero.update(STEP);
    position.add(new Vector3(...hero.rootMotion.t).applyQuaternion(rotation));
    rotation.multiply(new Quaternion(...hero.rootMotion.r));
    hero.place(position.toArray(), rotation.toArray());
    ragdoll.beforeStep();
    world.step();
    ragdoll.afterStep();
    const placement = new Matrix4().compose(position, rotation, new Vector3(1, 1, 1));
    const matrices = hero.modelMatrices();
    const joints = graph.rig.joints.map(({ name }, joint) => [
      name,
      new Vector3().fromArray(matrices, 16 * joint + 12).applyMatrix4(placement),
    ]);
    const states = [...new Set(hero.states.map((path) => path.split("/")[0]))];
    return { number: recorder.lastFrame, joints: Object.fromEntries(joints), states };
  }

  function pops() {
    const checks = new MotionChecks(recorder);
    checks.update();
    const found = checks.findings.filter(({ kind }) => kind === "pop");
    checks.dispose();
    return found.flatMap(({ frames, sentence }) => frames.map((frame) => ({ frame, sentence })));
  }

  return { hero, ragdoll, recorder, position, rotation, step, pops };
}

/** Knocks a standing or walking character over in a seeded way, and gives the frames until it is upright again. */
export function knockOver(graph, seed, onFrame = () => {}) {
  MathUtils.seededRandom(7919 * (seed + 1));
  const [heading, way, force, wait] = [0, 1, 2, 3].map(() => MathUtils.seededRandom());
  const played = stage(graph, 2 * Math.PI * heading);
  const { hero, ragdoll, step } = played;
  hero.set("speed", seed % 2 === 0 ? 0 : 1.4);
  for (let frame = 0; frame < 20 + 60 * wait; frame++) step();
  hero.set("speed", 0);
  hero.set("fall", true);
  ragdoll.push("chest", new Vector3(0, 0, 40 + 80 * force).applyAxisAngle(UP, 2 * Math.PI * way));
  const frames = [];
  do {
    frames.push(step());
    onFrame(played);
  } while (frames.length < 900 && frames.at(-1).states.join() !== "Upright");
  return { ...played, frames };
}

/** How far the hips slide and how many degrees they spin as the get-up fades in, and the lowest that any joint goes. */
export function measureFade(frames) {
  const isFade = ({ states }) => states.length > 1 && states.some((state) => state.startsWith("Get Up"));
  const start = frames.findIndex(isFade);
  const fade = frames.slice(
    start - 1,
    frames.findIndex((frame, at) => at > start && !isFade(frame)),
  );
  const acrossHips = ({ joints }) => joints["thigh.L"].clone().sub(joints["thigh.R"]).setY(0);
  const [first] = fade;
  return {
    slide: Math.max(...fade.map(({ joints }) => joints.hips.clone().sub(first.joints.hips).setY(0).length())),
    spin: Math.max(...fade.map((frame) => MathUtils.radToDeg(acrossHips(frame).angleTo(acrossHips(first))))),
    lowest: Math.min(...fade.flatMap(({ joints }) => Object.values(joints).map(({ y }) => y))),
  };
}

/** A limp body jolts as it hits the floor, which the motion check takes for a pop. These are all the others. */
export function popsBesidesImpacts({ frames, pops }) {
  const limp = frames.filter(({ states }) => states.join() === "Fallen").map(({ number }) => number);
  return pops().filter(({ frame }) => !limp.includes(frame));
}
