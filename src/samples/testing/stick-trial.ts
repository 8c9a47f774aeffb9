// Steers a character as a game would, and measures it from its root motion and its joints alone.
import type { Graph, Instance } from "@animgraph/runtime";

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
  /** Each joint's place in the world. */
  readonly joints: readonly (readonly [number, number, number])[];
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
      const [model, sine, cosine] = [hero.modelMatrices(), Math.sin(heading), Math.cos(heading)];
      const joints = graph.rig.joints.map((_, joint) => {
        const [across = 0, up = 0, ahead = 0] = model.subarray(16 * joint + 12);
        return [x + across * cosine + ahead * sine, up, z + ahead * cosine - across * sine] as const;
      });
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

/**
 * How far a foot goes in each of its steps, in metres. It is planted while its ankle or its toe is within a centimetre of
 * its height at rest, and moves as the slower of the two does, since it rolls from one to the other.
 */
export function slidesOf(
  samples: readonly Sample[],
  foot: readonly number[],
  restHeights: readonly number[],
): number[] {
  const slides: number[] = [];
  let slide: [number, number] | undefined;
  const isDown = ({ joints }: Sample) => foot.some((joint, at) => joints[joint]![1] < restHeights[at]! + 0.01);
  for (const [at, sample] of samples.slice(1).entries()) {
    const before = samples[at]!;
    if (isDown(before) && isDown(sample)) {
      const moves = foot.map((joint) =>
        [0, 2].map((axis) => sample.joints[joint]![axis]! - before.joints[joint]![axis]!),
      );
      const [x = 0, z = 0] = moves.sort((a, b) => Math.hypot(...a) - Math.hypot(...b))[0]!;
      if (!slide) slides.push(0);
      slide = [(slide?.[0] ?? 0) + x, (slide?.[1] ?? 0) + z];
      slides.push(Math.max(slides.pop()!, Math.hypot(...slide)));
    } else slide = undefined;
  }
  return slides;
}

/** Each joint's fastest turn between two of these local poses, in degrees. */
export function fastestTurns(poses: readonly Float32Array[]): number[] {
  const turns = Array<number>(poses[0]!.length / 10).fill(0);
  for (let at = 1; at < poses.length; at++) {
    for (const joint of turns.keys()) {
      const [a, b] = [poses[at - 1]!, poses[at]!];
      let [apart, together] = [0, 0];
      for (let part = 10 * joint + 3; part < 10 * joint + 7; part++) {
        apart += (a[part]! - b[part]!) ** 2;
        together += (a[part]! + b[part]!) ** 2;
      }
      turns[joint] = Math.max(turns[joint]!, (4 * Math.asin(Math.sqrt(Math.min(apart, together)) / 2)) / RADIANS);
    }
  }
  return turns;
}
