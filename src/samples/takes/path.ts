import { MathUtils, Vector3 } from "three";
import { KEYS_PER_SECOND } from "../facts.ts";
import { turn } from "../skeleton.ts";
import type { DanceCard } from "./dance-cards.ts";
import { envelope, framesIn, smoothed } from "./signals.ts";

/** The body at one frame, without the sway of its steps. Metres, seconds and degrees to the left. */
export interface PathPoint {
  readonly position: Vector3;
  readonly speed: number;
  /** It counts on past a full turn. */
  readonly facing: number;
  readonly turnRate: number;
  /** The tangent of the angle by which the body leans into its acceleration, as a direction on the floor. */
  readonly lean: Vector3;
  /** The speed that sets the style of the gait. It stays up through a reversal, where a runner is still running. */
  readonly pace: number;
  /** From 0 when the body is carried as in a walk, to 1 as in a jog or a run. */
  readonly effort: number;
  /** Whether the actor has been told to stand. */
  readonly stopping: boolean;
}

export type Path = readonly PathPoint[];

/** Per second. Two lags at this rate make the spring, with a half-life of 0.25 s, by which a matcher predicts. */
const RESPONSE = (2 * Math.LN2) / 0.25;
const TURN_RESPONSE = 1.5 * RESPONSE;
/** What a person can do, in m/s² and in degrees per second. */
const [TOP_ACCELERATION, TOP_TURN_RATE] = [7.5, 250];
const GRAVITY = 9.81;
const SUBSTEPS = 8;

function followCues(card: DanceCard) {
  const dt = 1 / (KEYS_PER_SECOND * SUBSTEPS);
  const [position, velocity, easedVelocity] = [new Vector3(), new Vector3(), new Vector3()];
  let [heading, easedHeading, facing] = [0, 0, 0];
  const point = (stopping: boolean) => ({
    position: position.clone(),
    speed: velocity.length(),
    acceleration: easedVelocity.clone().sub(velocity).multiplyScalar(RESPONSE),
    facing,
    turnRate: (easedHeading - facing) * TURN_RESPONSE,
    stopping,
  });

  const points = [point(true)];
  for (const cue of card) {
    heading += cue.turn ?? 0;
    for (let step = 1; step <= framesIn(cue.seconds) * SUBSTEPS; step++) {
      heading += (cue.turnRate ?? 0) * dt;
      const wanted = new Vector3(0, 0, cue.speed).applyQuaternion(turn(0, heading, 0));
      // Nobody sprints backward: the push builds up as the body comes round.
      const aligned = MathUtils.smoothstep(Math.cos((heading - facing) * MathUtils.DEG2RAD), -0.6, 0.7);
      wanted.clampLength(0, MathUtils.lerp(1, cue.speed, aligned));
      const push = wanted.sub(easedVelocity).multiplyScalar(RESPONSE).clampLength(0, TOP_ACCELERATION);
      easedVelocity.addScaledVector(push, dt);
      position.addScaledVector(velocity.lerp(easedVelocity, RESPONSE * dt), dt);

      // A run turns half as quickly.
      const topRate = TOP_TURN_RATE / (1 + (velocity.length() / 4) ** 2);
      easedHeading += MathUtils.clamp((heading - easedHeading) * RESPONSE, -topRate, topRate) * dt;
      facing += (easedHeading - facing) * TURN_RESPONSE * dt;
      if (step % SUBSTEPS === 0) points.push(point(cue.speed === 0));
    }
  }
  return points;
}

/** Where a dance card takes the body, from the origin and facing +Z. */
export function planPath(card: DanceCard): Path {
  const points = followCues(card);
  const leans = (axis: "x" | "z") =>
    smoothed(
      points.map(({ acceleration }) => acceleration[axis] / GRAVITY),
      0.2,
    );
  const [leanX, leanZ] = [leans("x"), leans("z")];
  const paces = envelope(
    points.map(({ speed }) => speed),
    0.3,
  );
  const efforts = smoothed(paces.map(running), 0.3);
  const turnRates = smoothed(
    points.map(({ turnRate }) => turnRate),
    0.2,
  );
  return points.map((point, frame) => ({
    ...point,
    turnRate: turnRates[frame]!,
    lean: new Vector3(leanX[frame], 0, leanZ[frame]),
    pace: paces[frame]!,
    effort: efforts[frame]!,
  }));
}

/** From 0 for a walk to 1 for a jog or a run. */
export function running(speed: number): number {
  return MathUtils.smoothstep(speed, 1.8, 2.5);
}

/** A place on the floor, as the body sees it. */
export function seenFrom({ position, facing }: PathPoint, place: Vector3): Vector3 {
  return place
    .clone()
    .sub(position)
    .applyQuaternion(turn(0, -facing, 0));
}
