// Drops and shoves a ragdoll, and measures it from its model matrices and its document alone.
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { controllers } from "../../controllers.ts";
import { compile } from "../../index.ts";
import { documentOf, motion } from "../../testing/graphs.ts";

const { degToRad, radToDeg } = MathUtils;
const [X, Y, Z] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

/** A clip, or the bind pose, through a ragdoll with the parameters `on` and `strength`. */
export function ragdollGraph(rig, settings, { clip, simulatedJoints, ...attributes } = {}) {
  const nodes = {
    clip: clip ? motion(clip) : { type: "bind-pose" },
    ragdoll: {
      type: "activate-ragdoll-joints",
      attributes: { simulatedJoints, ...attributes },
      inputs: { pose: "clip.pose", activate: "p.on" },
    },
    out: { type: "ragdoll-strength-modifier", inputs: { pose: "ragdoll.pose", strength: "p.strength" } },
  };
  return compile(documentOf(nodes, { ...settings, parameters: { on: true, strength: 0 } }), rig, {
    nodes: controllers,
  });
}

/** A mask of every body but the top one. */
export function belowTop(ragdoll) {
  return Object.fromEntries(
    Object.entries(ragdoll.bodies).flatMap(([name, { limits }]) => (limits ? [[name, 1]] : [])),
  );
}

/** Each joint's position and rotation, by name. */
export function jointsOf(hero, placement = new Matrix4()) {
  const matrices = hero.modelMatrices();
  return Object.fromEntries(
    hero.graph.rig.joints.map(({ name }, joint) => {
      const [position, rotation] = [new Vector3(), new Quaternion()];
      new Matrix4()
        .fromArray(matrices, 16 * joint)
        .premultiply(placement)
        .decompose(position, rotation, new Vector3());
      return [name, { position, rotation: rotation.normalize() }];
    }),
  );
}

function parentOf({ joints }, { bodies }, name) {
  let above = joints[joints.find((joint) => joint.name === name).parent];
  while (above && !bodies[above.name]) above = joints[above.parent];
  return bodies[name].parent ?? above?.name;
}

const within = (parent, child) => parent.rotation.clone().invert().multiply(child.rotation);

const clamp = (value, most) => MathUtils.clamp(value, -most, most);

/** Rapier limits each part of the quaternion. */
function byParts({ x, y, z, w }, reaches) {
  return new Quaternion(...[x, y, z].map((part, at) => clamp(part / w, Math.tan(reaches[at] / 2))), 1).normalize();
}

/** Havok limits where the twist axis points, and then the twist about it. The two agree on a turn about one axis. */
function bySwingAndTwist(turn, [twist, bend, side]) {
  const { x, y, z } = X.clone().applyQuaternion(turn);
  const [pitch, yaw] = bend > side ? [Math.asin(y), Math.atan2(-z, x)] : [Math.atan2(y, x), Math.asin(-z)];
  const aim = new Euler(0, clamp(yaw, bend), clamp(pitch, side), bend > side ? "YZX" : "ZYX");
  const roll = new Quaternion().setFromAxisAngle(X, clamp(2 * Math.atan(turn.x / turn.w), twist));
  return new Quaternion().setFromUnitVectors(X, X.clone().applyEuler(aim)).multiply(roll);
}

/** The degrees from a turn away from the rest pose to one that its limits allow. */
function pastLimits({ from = [0, 0, 0], to = [0, 0, 0], limits = {} }, turn) {
  const { twistAxis, bendAxis = [1, 0, 0], neutral = [0, 0, 0, 1] } = limits;
  const ranges = [limits.twist, limits.bend, limits.side].map((range) => range ?? [-45, 45]);
  const x = (twistAxis ? new Vector3(...twistAxis) : new Vector3(...to).sub(new Vector3(...from))).normalize();
  const y = new Vector3(...bendAxis).projectOnPlane(x).normalize();
  const axes = new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(x, y, x.clone().cross(y)));
  const [twist, bend, side] = [X, Y, Z].map((axis, at) =>
    new Quaternion().setFromAxisAngle(axis, degToRad((ranges[at][0] + ranges[at][1]) / 2)),
  );
  const middle = new Quaternion(...neutral).normalize().multiply(axes).multiply(bend).multiply(side).multiply(twist);
  const fromMiddle = middle.invert().multiply(turn).multiply(axes);
  const reaches = ranges.map(([least, most]) => degToRad(most - least) / 2);
  return radToDeg(
    Math.min(...[byParts, bySwingAndTwist].map((allow) => fromMiddle.angleTo(allow(fromMiddle, reaches)))),
  );
}

/** The height of the lowest point of any capsule. */
export function lowestOf({ bodies }, joints) {
  const heights = Object.entries(bodies).flatMap(([name, { from = [0, 0, 0], to = [0, 0, 0], radius }]) =>
    [from, to].map(
      (end) => new Vector3(...end).applyQuaternion(joints[name].rotation).y + joints[name].position.y - radius,
    ),
  );
  return Math.min(...heights);
}

function randomTurn(seed) {
  MathUtils.seededRandom(7919 * (seed + 1));
  return new Quaternion(...[0, 1, 2, 3].map(() => MathUtils.seededRandom() - 0.5)).normalize();
}

/**
 * Drops a limp character, whose lowest point is 1 m up, at a seeded angle. It gives the seconds until it rests, and how
 * deep it sinks, how far a bone stretches and how far a joint passes its limits: at rest, and at the worst moment.
 */
export function drop(world, graph, ragdoll, seed, onFrame = () => {}) {
  const hero = graph.createInstance();
  const attached = world.attach(hero);
  const [rest, turn] = [jointsOf(hero), randomTurn(seed)];
  const placement = new Matrix4().makeRotationFromQuaternion(turn);
  const height = 1 - lowestOf(ragdoll, jointsOf(hero, placement));
  hero.place([0, height, 0], turn.toArray());
  placement.setPosition(0, height, 0);
  const pairs = Object.keys(ragdoll.bodies)
    .map((name) => [parentOf(graph.rig, ragdoll, name), name])
    .filter(([parent]) => parent);
  const bones = graph.rig.joints.flatMap(({ name, parent }) =>
    pairs.some(([, child]) => child === name)
      ? [[ragdoll.bodies[name].parent ?? graph.rig.joints[parent].name, name]]
      : [],
  );
  const lengthOf = (joints, [parent, child]) => joints[parent].position.distanceTo(joints[child].position);
  const worst = { sink: 0, stretch: 0, pastLimits: 0 };
  let [now, frames] = [worst, 0];
  while (!attached.isAtRest && frames++ < 600) {
    hero.update(1 / 60);
    world.step();
    const joints = jointsOf(hero, placement);
    const turnOf = (parent, child) =>
      within(rest[parent], rest[child]).invert().multiply(within(joints[parent], joints[child]));
    now = {
      sink: -lowestOf(ragdoll, joints),
      stretch: Math.max(...bones.map((bone) => Math.abs(lengthOf(joints, bone) - lengthOf(rest, bone)))),
      pastLimits: Math.max(...pairs.map(([parent, child]) => pastLimits(ragdoll.bodies[child], turnOf(parent, child)))),
    };
    for (const key of Object.keys(worst)) worst[key] = Math.max(worst[key], now[key]);
    onFrame(hero, placement);
  }
  attached.dispose();
  return { seconds: frames / 60, atRest: now, worst };
}

/**
 * Walks a powered character, with its top body animated, beside one that has no ragdoll. For each frame it gives the
 * most degrees between the two, of any body in model space. `act` is called before each update.
 */
export function follow(world, graph, ragdoll, frames, act = () => {}) {
  const [hero, plain] = [graph.createInstance(), graph.createInstance()];
  const attached = world.attach(hero);
  hero.set("strength", 1);
  // The clip's own feet may dip into the floor.
  const place = new Vector3(0, 0.5 - Math.min(0, lowestOf(ragdoll, jointsOf(plain))), 0);
  const gaps = Array.from({ length: frames }, (_, frame) => {
    // It takes over from a walk that is under way.
    hero.set("on", frame >= 2);
    act(frame, attached, hero, plain);
    for (const each of [hero, plain]) each.update(1 / 60);
    hero.place(place.add(new Vector3(...hero.rootMotion.t)).toArray());
    world.step();
    const [a, b] = [jointsOf(hero), jointsOf(plain)];
    return Math.max(...Object.keys(ragdoll.bodies).map((name) => radToDeg(a[name].rotation.angleTo(b[name].rotation))));
  });
  attached.dispose();
  return gaps;
}
