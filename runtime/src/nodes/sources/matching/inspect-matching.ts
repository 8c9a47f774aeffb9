// What tools read of a Motion Matching node. It allocates.
import type { Graph, Instance } from "../../../graph/instance/instance.ts";
import { isAsked } from "../../../graph/playback/pose-link.ts";
import type { State } from "../../../graph/state/state.ts";
import type { Vector3 } from "../../../rig/rig.ts";
import { Vec } from "../../controllers/kit/geometry.ts";
import { presentPlacement } from "../../controllers/kit/placement.ts";
import { COST_UNIT, FOOT_POSITIONS, groups, LOOK_AHEAD, SAMPLES } from "./features.ts";
import { type Matcher, matchers } from "./matcher.ts";
import { EXCLUDED, GESTURE, OTHER_TAG } from "./playable.ts";
import { FEATURE_COUNT } from "./search-index.ts";
import { NO_ROW } from "./searcher.ts";
import { FRAME_RATE } from "./survey.ts";
import { AHEAD_TURN, AHEAD_X, AHEAD_Z, BREAKS, ROOT_STRIDE } from "./take.ts";

/** A place in the takes. */
export interface MatchFrame {
  readonly clip: string;
  /** Its place in the node's `clips`. */
  readonly listed: number;
  /** In seconds. */
  readonly time: number;
  readonly mirrored: boolean;
}

export interface MatchCandidate extends MatchFrame {
  /** The sum of its `costs`. The cheapest wins. */
  readonly cost: number;
  /** One for each group of features, and then for the jump, a take that ends soon and a frame that has just played. */
  readonly costs: readonly { readonly name: string; readonly cost: number }[];
}

/** In world space. */
export interface PathPoint {
  readonly position: Vector3;
  readonly facing: Vector3;
}

/** What a Motion Matching node is doing, as of the latest update. */
export interface MatchReadings {
  readonly playing: MatchFrame;
  readonly playRate: number;
  /** The tag whose frames play, or "" for the untagged ones. */
  readonly tag: string;
  /** Set while the inputs ask for what the takes lack. */
  readonly problem: string | undefined;
  /** In metres and degrees a second: how the wanted path goes now. */
  readonly wantedSpeed: number;
  readonly wantedTurnRate: number;
  /** Each has the present place, and three more over the next second. */
  readonly wantedPath: readonly PathPoint[];
  readonly matchedPath: readonly PathPoint[];
  /** The latest search. Reading this searches again for the runners-up. It is undefined just after `loadState`. */
  readonly search: MatchSearch | undefined;
}

export interface MatchSearch {
  readonly secondsAgo: number;
  readonly jumped: boolean;
  readonly chosen: MatchCandidate;
  /** The frame that was playing. Undefined if there was none, or it could not go on. */
  readonly carryingOn: MatchCandidate | undefined;
  /** The next best jumps, cheapest first, and each to another moment of the takes. */
  readonly runnersUp: readonly MatchCandidate[];
}

export interface TakeReadings {
  readonly clip: string;
  readonly listed: number;
  readonly duration: number;
  readonly loops: boolean;
  /** For evenly spaced frames from its start to its end, in metres a second and in degrees a second to the left. */
  readonly speeds: Float32Array;
  readonly turnRates: Float32Array;
  /** The stretches that never play, in seconds. */
  readonly unplayable: readonly {
    readonly start: number;
    readonly end: number;
    readonly reason: "excluded" | "other-tag" | "gesture";
  }[];
}

export interface DatabaseReadings {
  readonly takes: readonly TakeReadings[];
  /** Whether each take also plays mirrored, and so turns the other way too. */
  readonly mirrors: boolean;
  /** The furthest that a take goes in a second, in metres. */
  readonly topSpeed: number;
}

const RUNNERS_UP = 4;
/** Frames this near a candidate are the same moment. */
const NEIGHBOURS = FRAME_RATE / 3;
/** Keeps a candidate out of the next searches. A few of these and a barred row's cost still fit in 31 bits. */
const ASIDE = 2 ** 24;
const DEGREES = 180 / Math.PI;
const REASONS = new Map([
  [EXCLUDED, "excluded"],
  [OTHER_TAG, "other-tag"],
  [GESTURE, "gesture"],
] as const);

function frameAt({ parts: { database, takes } }: Matcher, row: number): MatchFrame {
  const take = database.takeOf(row);
  const { player, listed } = takes[take]!;
  const time = ((row % database.frames) - database.firstRows[take]!) * database.takes[take]!.step;
  return { clip: player.id, listed, time, mirrored: row >= database.frames };
}

function explain(matcher: Matcher, state: State): MatchSearch | undefined {
  const { searcher, parts } = matcher;
  const { index, selections } = parts.database;
  const selection = selections[state[matcher.choice]]!;
  const [from, winner] = [state[searcher.from], state[searcher.winner]];
  if (!searcher.hasSearched(state)) return undefined;
  const canCarryOn = state[searcher.couldCarryOn] !== 0;
  const jumped = !canCarryOn || winner !== from;
  searcher.ask(state);

  const rows = jumped ? [winner] : [];
  searcher.weighRepeats(state, selection, 1);
  const biased = new Map<number, number>();
  const setAside = (row: number, sign: number) =>
    index.raise(selection.biases, row - NEIGHBOURS, row + NEIGHBOURS, sign * ASIDE);
  for (let at = 0; at < RUNNERS_UP + Number(jumped); at++) {
    const row = rows[at] ?? index.search(selection.biases, ASIDE);
    if (row === NO_ROW) break;
    rows[at] = row;
    biased.set(row, index.bias(selection.biases, row));
    setAside(row, 1);
  }
  for (const row of rows) setAside(row, -1);
  searcher.weighRepeats(state, selection, -1);

  const candidate = (row: number, isJump: boolean): MatchCandidate => {
    const ending = isJump ? index.bias(selection.biases, row) : 0;
    const costs = [
      ...groups.map(
        ({ name, first, end }) =>
          [name, index.distance(row, first, end) / (first < FOOT_POSITIONS ? 1 : 2 ** index.poseShift)] as const,
      ),
      ["Jump", isJump && canCarryOn ? index.distance(from, 0, FEATURE_COUNT) - searcher.costToBeat(from) : 0] as const,
      ["Ends soon", ending] as const,
      ["Just played", isJump ? biased.get(row)! - ending : 0] as const,
    ].map(([name, cost]) => ({ name, cost: cost / COST_UNIT }));
    return { ...frameAt(matcher, row), cost: costs.reduce((sum, { cost }) => sum + cost, 0), costs };
  };
  const carryingOn = canCarryOn ? candidate(from, false) : undefined;
  const jumps = rows.map((row) => candidate(row, true));
  return {
    secondsAgo: state[matcher.sinceSearch],
    jumped,
    chosen: jumped ? jumps.shift()! : carryingOn!,
    carryingOn,
    runnersUp: jumps,
  };
}

/** The playing take's path, as x, z and the turn at each sample. Past the take's end it repeats its last piece. */
function matchedPath({ parts: { cursor } }: Matcher): number[] {
  const { roots, count, flags, loops } = cursor.take;
  const path: number[] = [];
  let [frame, x, z, turn] = [cursor.frame, 0, 0, 0];
  for (let sample = 0; sample < SAMPLES; sample++) {
    const [aheadX, aheadZ] = [
      cursor.side * roots[frame * ROOT_STRIDE + AHEAD_X]!,
      roots[frame * ROOT_STRIDE + AHEAD_Z]!,
    ];
    x += aheadX * Math.cos(turn) + aheadZ * Math.sin(turn);
    z += aheadZ * Math.cos(turn) - aheadX * Math.sin(turn);
    turn += cursor.side * roots[frame * ROOT_STRIDE + AHEAD_TURN]!;
    path.push(x, z, turn);
    for (let step = 0; step < LOOK_AHEAD * FRAME_RATE && !(flags[frame]! & BREAKS); step++)
      frame = loops ? (frame + 1) % (count - 1) : Math.min(count - 1, frame + 1);
  }
  return path;
}

/** Undefined unless the node at this path is a Motion Matching node that is playing. For tools: it allocates. */
export function inspectMatching(instance: Instance, path: string): MatchReadings | undefined {
  const matcher = matchers.get(instance.program.registry.world)?.get(path);
  const state = instance.shown().slice() as Float64Array as State;
  if (!matcher || !isAsked(state, matcher.parts.out) || !matcher.parts.cursor.hasBegun(state)) return undefined;
  const { steering, parts, settings } = matcher;
  const { cursor, body, takes } = parts;
  const character = presentPlacement(state);
  const [side, metres] = [steering.side(state), body.size * state[steering.stride]];
  const inWorld = (samples: readonly number[]) =>
    Array.from({ length: 1 + SAMPLES }, (_, sample): PathPoint => {
      const [x = 0, z = 0, turn = 0] = sample > 0 ? samples.slice(3 * sample - 3) : [];
      return {
        position: character.toOuter(new Vec(), new Vec([side * x * metres, 0, z * metres])).toArray(),
        facing: new Vec().rotate(character.rotation, new Vec([side * Math.sin(turn), 0, Math.cos(turn)])).toArray(),
      };
    });
  cursor.read(state);
  steering.predict(state, SAMPLES);
  const time = state[cursor.phase] * takes[cursor.index]!.player.duration;
  const [x, z] = steering.path;
  return {
    playing: { ...frameAt(matcher, cursor.row), time },
    playRate: state[matcher.mover.rate],
    tag: settings.tags[state[matcher.choice] - 1] ?? "",
    problem: matcher.rangeWatch.describe(state),
    wantedSpeed: (Math.hypot(x!, z!) * metres) / LOOK_AHEAD,
    wantedTurnRate: (steering.path[2]! * DEGREES) / LOOK_AHEAD,
    wantedPath: inWorld([...steering.path]),
    matchedPath: inWorld(matchedPath(matcher)),
    get search() {
      return instance.isDisposed ? undefined : explain(matcher, state);
    },
  };
}

/** What a Motion Matching node's takes hold, while a tag or none is chosen. Undefined for a node with no take. */
export function inspectTakes(graph: Graph, path: string, tag = ""): DatabaseReadings | undefined {
  const matcher = matchers.get(graph.program.registry.world)?.get(path);
  if (!matcher) return undefined;
  const { database, body, takes } = matcher.parts;
  const selection = database.selections[matcher.settings.tags.indexOf(tag) + 1]!;
  const readTake = ({ player, listed }: (typeof takes)[number], index: number): TakeReadings => {
    const { speeds, roots, step, loops } = database.takes[index]!;
    const reasons = selection.reasons[index]!;
    const unplayable: TakeReadings["unplayable"][number][] = [];
    for (let first = 0, last = 0; last < reasons.length; last++) {
      if (reasons[last + 1] === reasons[first]) continue;
      const reason = REASONS.get(reasons[first] as never);
      if (reason) unplayable.push({ start: first * step, end: Math.min(player.duration, last * step), reason });
      first = last + 1;
    }
    return {
      clip: player.id,
      listed,
      duration: player.duration,
      loops,
      speeds: speeds.map((speed) => speed * body.size),
      turnRates: speeds.map((_, frame) => (roots[frame * ROOT_STRIDE + AHEAD_TURN]! * DEGREES) / LOOK_AHEAD),
      unplayable,
    };
  };
  return { takes: takes.map(readTake), mirrors: database.mirrors, topSpeed: selection.topSpeed * body.size };
}
