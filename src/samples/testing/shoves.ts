// Plays a graph with the Ragdoll sample's names in Rapier, as a game would.
import { attachRagdoll } from "@animgraph/runtime/rapier";
import RAPIER from "@dimforge/rapier3d-compat";
import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";

await RAPIER.init();
const STEP = 1 / 60;
const UP = new Vector3(0, 1, 0);

/** A character on a level floor. `step` plays a frame, and returns the outer states and each joint's place and local pose. */
export function stage(graph, heading = 0) {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.timestep = STEP;
  world.createCollider(RAPIER.ColliderDesc.cuboid(100, 1, 100).setTranslation(0, -1, 0));
  const hero = graph.createInstance();
  const ragdoll = attachRagdoll(hero, world, RAPIER);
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
    const pose = hero.localPose();
    const byName = (read) => Object.fromEntries(graph.rig.joints.map(({ name }, joint) => [name, read(joint)]));
    return {
      states: [...new Set(hero.states.map((path) => path.split("/")[0]))],
      joints: byName((joint) => new Vector3().fromArray(matrices, 16 * joint + 12).applyMatrix4(placement)),
      offsets: byName((joint) => new Vector3().fromArray(pose, 10 * joint)),
      turns: byName((joint) => new Quaternion().fromArray(pose, 10 * joint + 3).normalize()),
    };
  }

  return { hero, ragdoll, step };
}

/** Knocks a standing or walking character over in a seeded way, and gives the frames until it is upright again. */
export function knockOver(graph, seed) {
  MathUtils.seededRandom(7919 * (seed + 1));
  const [heading, way, force, wait] = [0, 1, 2, 3].map(() => MathUtils.seededRandom());
  const { hero, ragdoll, step } = stage(graph, 2 * Math.PI * heading);
  hero.set("speed", seed % 2 === 0 ? 0 : 1.4);
  for (let frame = 0; frame < 20 + 60 * wait; frame++) step();
  hero.set("speed", 0);
  hero.set("fall", true);
  ragdoll.push("chest", new Vector3(0, 0, 40 + 80 * force).applyAxisAngle(UP, 2 * Math.PI * way));
  const frames = [];
  do {
    frames.push(step());
  } while (frames.length < 900 && frames.at(-1).states.join() !== "Upright");
  return frames;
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

/**
 * Finds pops by the rule of the motion checks, which themselves leave simulated joints out: a joint that turns or moves
 * 3 times as fast as in the 4 frames on each side, and 8° or 2% of the body's height faster still.
 * A limp body really does jolt like that as it hits the floor, so the frames in which it is only limp are let off.
 */
export function popsBesidesImpacts(frames) {
  const measures = [
    ["turns", 8, (a, b) => MathUtils.radToDeg(a.angleTo(b))],
    ["offsets", 0.036, (a, b) => a.distanceTo(b)],
  ];
  return measures.flatMap(([kind, least, between]) =>
    Object.keys(frames[0].joints).flatMap((joint) => {
      const steps = frames.slice(1).map((frame, at) => between(frame[kind][joint], frames[at][kind][joint]));
      return steps.flatMap((step, at) => {
        const { states } = frames[at + 1];
        if (step < least || at < 4 || states.join() === "Fallen") return [];
        const around = [...steps.slice(at - 4, at), ...steps.slice(at + 1, at + 5)].toSorted((a, b) => a - b);
        return step - 3 * around[around.length >> 1] > least ? [{ frame: at + 1, states, joint, step }] : [];
      });
    }),
  );
}
