// Steers a character as a game would, and measures it from its root motion and its joints alone.
import type { Graph, Instance } from "@animgraph/runtime";
import { Matrix4, Quaternion, Vector3 } from "three";

/** A stick that is held for so many seconds. Its heading is in degrees, and may turn by so many each second. */
export interface Hold {
  readonly seconds: number;
  readonly speed: number;
  readonly heading: number;
  readonly turnRate?: number;
}

export interface Sample {
  readonly time: number;
  readonly x: number;
  readonly z: number;
  readonly heading: number;
  /** In the world. */
  readonly joints: readonly Matrix4[];
  readonly local: Float32Array;
  readonly events: readonly string[];
}

const RADIANS = Math.PI / 180;

/** Starts, stops, curves and reversals, at a walk and at a run. */
export function stickScript(walk: number, run: number): Hold[] {
  const rest = { seconds: 3, speed: 0, heading: 0 };
  const at = (speed: number, heading: number, turnRate = 0): Hold => ({ seconds: 4, speed, heading, turnRate });
  const [jog, stroll] = [(walk + run) / 2, 0.7 * walk];
  // biome-ignore format: a line for each start
  return [
    rest, at(walk, 0), at(walk, 0, 40), at(walk, 160), at(walk, -20), rest,
    at(run, 70), at(run, 70, -45), at(run, -110), at(run, 70), rest,
    at(jog, -110), at(jog, -20), at(walk, -20), at(run, 20), at(stroll, 20), rest,
    at(walk, 200), rest, at(jog, 90, 60), { ...rest, seconds: 8 },
  ];
}

/** Plays each hold in turn, and gives the samples of each. The graph has a vector3 parameter `velocity`. */
export function steer(graph: Graph, script: readonly Hold[], rate = 60, each?: (hero: Instance) => void): Sample[][] {
  const hero = graph.createInstance();
  let [time, x, z, heading] = [0, 0, 0, 0];
  const holds = script.map(({ seconds, speed, heading: from, turnRate = 0 }) =>
    Array.from({ length: Math.round(seconds * rate) }, (_, frame): Sample => {
      const angle = (from + (turnRate * frame) / rate) * RADIANS;
      hero.set("velocity", [speed * Math.sin(angle), 0, speed * Math.cos(angle)]);
      hero.update(1 / rate);
      const { t, r } = hero.rootMotion;
      x += t[0] * Math.cos(heading) + t[2] * Math.sin(heading);
      z += t[2] * Math.cos(heading) - t[0] * Math.sin(heading);
      heading += 2 * Math.atan2(r[1], r[3]);
      hero.place([x, 0, z], [0, Math.sin(heading / 2), 0, Math.cos(heading / 2)]);
      const [model, placed] = [hero.modelMatrices(), new Matrix4().makeRotationY(heading).setPosition(x, 0, z)];
      const joints = graph.rig.joints.map((_, joint) => new Matrix4().fromArray(model, 16 * joint).premultiply(placed));
      each?.(hero);
      const events = hero.events.map(({ name }) => name);
      return { time: (time += 1 / rate), x, z, heading, joints, local: hero.localPose().slice(), events };
    }),
  );
  hero.dispose();
  return holds;
}

const degreesApart = (a: number, b: number) => Math.abs(Math.atan2(Math.sin(a - b), Math.cos(a - b))) / RADIANS;

/** The worst errors of any second of a straight hold, from its third on: a share of its speed, and degrees. */
export function steadyErrors({ speed, heading }: Hold, samples: readonly Sample[]) {
  const worst = { speed: 0, course: 0, facing: 0 };
  const rate = Math.round(1 / (samples[1]!.time - samples[0]!.time));
  for (const [at, to] of samples.entries()) {
    if (at < 3 * rate) continue;
    const [dx, dz] = [to.x - samples[at - rate]!.x, to.z - samples[at - rate]!.z];
    worst.speed = Math.max(worst.speed, Math.abs(Math.hypot(dx, dz) / speed - 1));
    worst.course = Math.max(worst.course, degreesApart(Math.atan2(dx, dz), heading * RADIANS));
    worst.facing = Math.max(worst.facing, degreesApart(to.heading, heading * RADIANS));
  }
  return worst;
}

/** The seconds after which the character never again goes faster than 0.1 m/s. */
export function secondsToStand(samples: readonly Sample[]): number {
  const step = samples[1]!.time - samples[0]!.time;
  const moves = samples.slice(1).map(({ x, z }, at) => Math.hypot(x - samples[at]!.x, z - samples[at]!.z) > 0.1 * step);
  return (moves.lastIndexOf(true) + 2) * step;
}

/** Points along a foot's sole in its ankle's space: the back of the heel, under the ankle, and under the toe joint. */
export function soleOf(rest: Float32Array, ankle: number, toe: number): Vector3[] {
  const toAnkle = new Matrix4().fromArray(rest, 16 * ankle).invert();
  const [under, ball] = [ankle, toe].map((joint) => new Vector3().fromArray(rest, 16 * joint + 12).setY(0));
  return [-0.45, 0, 1].map((share) => under!.clone().lerp(ball!, share).applyMatrix4(toAnkle));
}

/**
 * How far a foot goes in each of its steps, in metres. It is planted while a point of its sole is within 5 mm of the
 * floor, and moves as the slowest point does, since it rolls from one to the next.
 */
export function slidesOf(samples: readonly Sample[], ankle: number, sole: readonly Vector3[]): number[] {
  const soles = samples.map(({ joints }) => sole.map((point) => point.clone().applyMatrix4(joints[ankle]!)));
  const isDown = (points: readonly Vector3[]) => points.some(({ y }) => y < 0.005);
  const slides: number[] = [];
  let slide: Vector3 | undefined;
  for (const [at, points] of soles.slice(1).entries()) {
    const before = soles[at]!;
    if (isDown(before) && isDown(points)) {
      const moves = points.map((point, index) => point.clone().sub(before[index]!).setY(0));
      if (!slide) slides.push(0);
      slide = moves.sort((a, b) => a.length() - b.length())[0]!.add(slide ?? new Vector3());
      slides.push(Math.max(slides.pop()!, slide.length()));
    } else slide = undefined;
  }
  return slides;
}

/** Each joint's fastest turn from one sample to the next, in degrees: the hip's in the world, and the others' locally. */
export function fastestTurns(samples: readonly Sample[], hip: number): number[] {
  const rotationOf = ({ joints, local }: Sample, joint: number) =>
    joint === hip
      ? new Quaternion().setFromRotationMatrix(new Matrix4().extractRotation(joints[hip]!)).normalize()
      : new Quaternion().fromArray(local, 10 * joint + 3).normalize();
  return samples[0]!.joints.map((_, joint) => {
    const rotations = samples.map((sample) => rotationOf(sample, joint));
    return rotations.slice(1).reduce((most, each, at) => Math.max(most, each.angleTo(rotations[at]!) / RADIANS), 0);
  });
}
