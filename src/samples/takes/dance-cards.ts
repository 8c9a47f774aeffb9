/** One line of a dance card: what the actor is told to do next. Turns are in degrees, to the left. */
interface Cue {
  readonly seconds: number;
  /** Metres per second. */
  readonly speed: number;
  /** A change of heading as the cue starts. */
  readonly turn?: number;
  /** Degrees per second. */
  readonly turnRate?: number;
}

export type DanceCard = readonly Cue[];

const [STROLL, WALK, JOG, RUN] = [0.6, 1.4, 2.6, 4];

const stand = (seconds: number, turn = 0): Cue => ({ seconds, speed: 0, turn });
const go = (speed: number, seconds: number, turn = 0): Cue => ({ seconds, speed, turn });

/** A negative radius curves to the right. */
function arc(speed: number, seconds: number, radius: number): Cue {
  return { seconds, speed, turnRate: (speed / radius) * (180 / Math.PI) };
}

function slalom(speed: number, seconds: number, radius: number): Cue[] {
  return [-1, 1, -1].map((side) => arc(speed, seconds, side * radius));
}

/** Each leg is a little longer than the last, so that the stops fall on different parts of the stride. */
function startsAndStops(speed: number, seconds: number, rest: number): Cue[] {
  return [0, 45, 90, 135, 180].flatMap((turn, index) => [go(speed, seconds + 0.1 * index, turn), stand(rest)]);
}

/** Turns are to the left, as motion matching mirrors every take. Those made twice fall on either foot. */
export const DANCE_CARDS: Readonly<Record<string, DanceCard>> = {
  Stand: [stand(8)],
  TurnsOnTheSpot: [stand(0.5), stand(1.7, 45), stand(1.9, 90), stand(2.1, 135), stand(2.8, 180)],
  WalkStarts: [stand(0.5), ...startsAndStops(WALK, 2, 1.7), stand(0.8)],
  RunStarts: [stand(0.5), ...startsAndStops(RUN, 1.9, 2), stand(0.8)],
  Strolls: [stand(0.5), go(STROLL, 4), arc(STROLL, 2, 1), go(1, 3.2), go(STROLL, 2, 90), stand(2.2)],
  Jogs: [stand(0.5), go(JOG, 3.6), arc(JOG, 2, 2.5), go(JOG, 1.8, 90), go(JOG, 2, 180), stand(2.3)],
  Speeds: [
    stand(0.5),
    go(WALK, 4.5),
    go(1.8, 2.5),
    go(JOG, 1.5),
    go(3.3, 2.5),
    go(RUN, 4),
    go(WALK, 2.2),
    go(RUN, 2),
    go(JOG, 1.5),
    go(WALK, 1.6),
    stand(1.5),
  ],
  // Without these, a slow pace is best matched by the first half of one stop after another.
  Slowdowns: [
    stand(0.3),
    go(1, 2.5),
    go(RUN, 1.4),
    go(1, 4),
    go(JOG, 1.2),
    go(STROLL, 3),
    go(WALK, 1.2),
    go(1.2, 3),
    go(0.8, 2.6),
    go(2.1, 3.5),
    go(0.4, 3.5),
    stand(1.5),
  ],
  WalkCurves: [
    stand(0.3),
    go(WALK, 1),
    arc(WALK, 2.7, 4),
    arc(WALK, 2.7, 1.8),
    arc(WALK, 2.7, 0.9),
    ...slalom(WALK, 1.3, 1.2),
    go(WALK, 1),
    stand(1.5),
  ],
  RunCurves: [
    stand(0.3),
    go(RUN, 1.3),
    arc(RUN, 2.4, 10),
    arc(RUN, 2.4, 5),
    arc(RUN, 2.4, 2.8),
    ...slalom(RUN, 1.2, 4),
    go(RUN, 1),
    stand(1.8),
  ],
  WalkTurns: [stand(0.3), go(WALK, 1.5), ...[45, 90, 90, 135, 180, 180].map((turn) => go(WALK, 2.1, turn)), stand(1.5)],
  RunTurns: [stand(0.3), go(RUN, 1.6), ...[45, 90, 90, 135, 180, 180].map((turn) => go(RUN, 2.1, turn)), stand(1.8)],
};
