import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { type Slot, type State } from "../../../graph/state/state.ts";
import type { Cursor } from "./cursor.ts";
import type { Database, Selection } from "./database.ts";
import {
  COST_UNIT,
  FACING,
  FOOT_POSITIONS,
  FOOT_VELOCITIES,
  HIP_HEIGHT,
  LOOK_AHEAD,
  PATH,
  SAMPLES,
} from "./features.ts";
import { BARRED, FEATURE_COUNT, LARGEST_FEATURE } from "./search-index.ts";
import type { Steering } from "./steering.ts";

/** What a jump costs: a fixed amount, and a share of what carrying on costs. */
const JUMP_COST = 0.6 * COST_UNIT;
const JUMP_SHARE = 0.15;
/** What a frame costs for each of the latest stretches that it was played in. So many are remembered, up to so many frames each. */
const REPEAT_COST = 4 * COST_UNIT;
const HISTORY = 5;
const LONGEST_STRETCH = 75;
/** So many frames after the playing one count as played, or it would skip through its own take. */
const JUST_AHEAD = 8;
/** And so many before a stretch, since they would lead straight into it. */
const LEAD_IN = 20;
/** In the body's size a second. Slower frames are mostly shuffling on the spot, so a faster one is played slowly. */
const STROLL = 0.7;
/** Takes may have no frames that lead from a pose to the wanted path. So the longer that is missed, the less the pose counts. */
const HALVING_TIME = 0.3;
const MOST_HALVINGS = 3;
export const NO_ROW = -1;
const NOT_SEARCHED = -1;

/** Chooses the frame to play next. It keeps each search's question and answer in the state, for `inspectMatching`. */
export class Searcher {
  /** The rows that were playing and that won, or `NO_ROW`. */
  readonly from: Slot;
  readonly winner: Slot;
  /** Whether the playing row could go on. */
  readonly couldCarryOn: Slot;
  /** The predicted path and facing, as features. */
  private readonly wanted: Slot;
  private readonly poseShift: Slot;
  /** Pairs of a first and a last row, the latest first. */
  private readonly history: Slot;
  private readonly database: Database;
  private readonly slowestRate: number;
  /** The seconds for which the character has missed the wanted path. */
  private readonly missed: Slot;

  constructor(node: NodeBuilder, database: Database, slowestRate: number, missed: Slot) {
    this.missed = missed;
    // Rows mean other frames once the takes have changed.
    const rows = `of ${database.index.rows}`;
    this.database = database;
    this.slowestRate = slowestRate;
    this.from = node.state(`searched from ${rows}`, NO_ROW);
    this.winner = node.state(`winner ${rows}`, NO_ROW);
    this.couldCarryOn = node.state(`could carry on ${rows}`, NOT_SEARCHED);
    this.wanted = node.state("wanted", ...new Float64Array(FOOT_POSITIONS));
    this.poseShift = node.state("pose shift", 0);
    this.history = node.state(`history ${rows}`, ...new Float64Array(2 * HISTORY).fill(NO_ROW));
    for (const slot of [this.winner, ...Array.from({ length: 2 * HISTORY }, (_, part) => this.history + part)])
      node.save(`played ${rows}`, slot, "number");
  }

  /** Returns the row to jump to, or `NO_ROW` to carry on. The steering must have predicted its whole path. */
  search(state: State, cursor: Cursor, { path, goal }: Steering, selection: Selection, canCarryOn: boolean): number {
    const { database, wanted, history } = this;
    const { index, scales } = database;
    const from = cursor.hasBegun(state) ? cursor.row : NO_ROW;
    const speed = Math.sqrt(state[goal] * state[goal] + state[goal + 1]! * state[goal + 1]!);
    const isStuck = state[this.missed] > HALVING_TIME && cursor.take.speeds[cursor.frame]! < speed / 2;
    const most = 1 / this.slowestRate;
    const stretch = speed > 0 ? Math.max(1, Math.min(isStuck ? most : STROLL / speed, most)) : 1;
    for (let sample = 0; sample < SAMPLES; sample++) {
      for (let part = 0; part < 4; part++) {
        const turn = path[3 * sample + 2]!;
        const value = part < 2 ? path[3 * sample + part]! * stretch : part === 2 ? Math.sin(turn) : Math.cos(turn);
        const feature = (part < 2 ? PATH : FACING) + 2 * sample + (part & 1);
        state[wanted + feature] = Math.max(
          -LARGEST_FEATURE,
          Math.min(LARGEST_FEATURE, Math.round(value * scales[feature]!)),
        );
      }
    }
    const last = state[this.winner] | 0;
    const hasRunOn = last !== NO_ROW && last <= from && from - last < LONGEST_STRETCH;
    if (!hasRunOn || last !== state[history + 1]) {
      for (let part = 2 * HISTORY - 1; part >= 2; part--) state[history + part] = state[history + part - 2]!;
      state[history] = hasRunOn ? last : from;
    }
    state[history] = Math.max(state[history], from - LONGEST_STRETCH);
    state[history + 1] = from;
    state[this.from] = from;
    state[this.couldCarryOn] = canCarryOn ? 1 : 0;

    state[this.poseShift] = Math.min(MOST_HALVINGS, Math.floor(state[this.missed] / HALVING_TIME));
    this.ask(state);
    const limit = canCarryOn ? this.costToBeat(from) : BARRED;
    this.weighRepeats(state, selection, 1);
    const found = limit > 0 ? index.search(selection.biases, limit) : NO_ROW;
    this.weighRepeats(state, selection, -1);
    state[this.winner] = found === NO_ROW ? from : found;
    return found;
  }

  hasSearched(state: State): boolean {
    return state[this.couldCarryOn] !== NOT_SEARCHED && state[this.winner] !== NO_ROW;
  }

  /** Gives the index the latest search's query. With no frame playing, the pose is an upright one at the wanted velocity. */
  ask(state: State): void {
    const { index, scales } = this.database;
    const { query } = index;
    index.poseShift = state[this.poseShift] | 0;
    const from = state[this.from] | 0;
    for (let feature = 0; feature < FEATURE_COUNT; feature++) {
      if (feature < FOOT_POSITIONS) query[feature] = state[this.wanted + feature]!;
      else if (from !== NO_ROW) query[feature] = index.feature(from, feature);
      else if (feature === HIP_HEIGHT) query[feature] = scales[feature]!;
      else if (feature < FOOT_VELOCITIES || feature % 3 === 1) query[feature] = 0;
      else
        query[feature] = Math.max(
          -LARGEST_FEATURE,
          Math.min(
            LARGEST_FEATURE,
            (query[PATH + (feature % 3) / 2]! * scales[feature]!) / (scales[PATH]! * LOOK_AHEAD),
          ),
        );
    }
  }

  /** What a jump must cost less than, once `ask` has set the query. */
  costToBeat(from: number): number {
    return ((this.database.index.distance(from, PATH, FOOT_POSITIONS) * (1 - JUMP_SHARE)) | 0) - JUMP_COST;
  }

  /** Adds the cost of repeating a frame to the biases, or with a `sign` of -1 takes it off again. */
  weighRepeats(state: State, { biases }: Selection, sign: number): void {
    const { index } = this.database;
    for (let entry = 0; entry < HISTORY; entry++) {
      const first = state[this.history + 2 * entry]! | 0;
      const last = state[this.history + 2 * entry + 1]! | 0;
      if (first >= 0) index.raise(biases, first - LEAD_IN, entry === 0 ? last + JUST_AHEAD : last, sign * REPEAT_COST);
    }
  }
}
