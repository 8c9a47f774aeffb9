import type { Inertializer } from "../../../graph/blending/inertializer.ts";
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { PhaseRange, PoseLink } from "../../../graph/playback/pose-link.ts";
import { clearRootMotion } from "../../../graph/playback/root-motion.ts";
import { DT, EPSILON, PLACEMENT, RANDOM, type Slot, type State, ZERO } from "../../../graph/state/state.ts";
import type { World } from "../../../graph/state/world.ts";
import { Real } from "../../controllers/kit/geometry.ts";
import type { MatchedBody } from "./body.ts";
import type { Cursor } from "./cursor.ts";
import type { Database, Selection } from "./database.ts";
import { SAMPLES } from "./features.ts";
import { Footsteps } from "./footsteps.ts";
import type { ListedTake } from "./listed-takes.ts";
import { Mover, type MoverSettings, UNDER_WAY } from "./mover.ts";
import { RangeWatch } from "./range-watch.ts";
import { NO_ROW, Searcher } from "./searcher.ts";
import { Steering } from "./steering.ts";

export interface MatcherSettings extends MoverSettings {
  readonly tags: readonly string[];
  readonly halfLife: number;
  readonly searchInterval: number;
  readonly blendTime: number;
  readonly findFootsteps: boolean;
}

export interface MatcherParts {
  readonly body: MatchedBody;
  readonly takes: readonly ListedTake[];
  /** The number that stands for each tag in a string's slot. */
  readonly tagTexts: readonly number[];
  readonly database: Database;
  readonly cursor: Cursor;
  readonly inertializer: Inertializer;
  readonly out: PoseLink;
}

/** In seconds. The rest of a longer step is skipped, which bounds its searches. */
const LONGEST_STEP = 60;
const GOLDEN_RATIO = 0.6180339887498949;

/** A graph's matchers by their nodes' paths, for tools. The key is the `world` that its nodes share. */
export const matchers = /* @__PURE__ */ new WeakMap<World, Map<string, Matcher>>();

const seconds = /* @__PURE__ */ new Real();
/** Of the step that is being played. */
const left = /* @__PURE__ */ new Real();
const leastSpeed = /* @__PURE__ */ new Real();
const topSpeed = /* @__PURE__ */ new Real();

/** The node's logic: when to search, and how far the take plays in between. It touches no joint. */
export class Matcher {
  readonly parts: MatcherParts;
  readonly settings: MatcherSettings;
  readonly steering: Steering;
  readonly searcher: Searcher;
  readonly mover: Mover;
  readonly rangeWatch: RangeWatch;
  /** The selection of the latest search, and the seconds since that. */
  readonly choice: Slot;
  readonly sinceSearch: Slot;
  private readonly wait: Slot;
  /** A number from the character's seed and the place where it started. */
  private readonly stagger: Slot;
  /** 1 once it has played, and once it has played these very takes. An edit of the takes clears only the second. */
  private readonly hasPlayed: Slot;
  private readonly knowsTakes: Slot;
  private readonly tag: Slot;
  private readonly blendTime: Slot;
  private readonly played: PhaseRange;
  private readonly footsteps: Footsteps | undefined;

  constructor(node: NodeBuilder, parts: MatcherParts, settings: MatcherSettings) {
    const { body, takes, database, out } = parts;
    this.parts = parts;
    this.settings = settings;
    this.steering = new Steering(node, body.size, settings.halfLife);
    this.rangeWatch = new RangeWatch(node, out);
    this.searcher = new Searcher(node, database, settings.slowestRate, this.rangeWatch.missed);
    this.mover = new Mover(node, body.size, settings, this.rangeWatch.missed);
    this.choice = node.state(`choice of ${settings.tags.length}`, 0);
    this.sinceSearch = node.state("since search", 0);
    this.wait = node.save("", node.state("wait", 0), "amount");
    this.stagger = node.save("", node.state("stagger", 0), "amount");
    this.hasPlayed = node.state("has played", 0);
    this.knowsTakes = node.state(`has played ${takes.map(({ player }) => [player.id, player.duration]).join()}`, 0);
    this.tag = node.input("tag");
    this.blendTime = node.slot(settings.blendTime);
    this.played = { from: node.slot(0), to: node.slot(0), wraps: ZERO };
    const findsSteps = settings.findFootsteps && body.feet.length > 0;
    this.footsteps = findsSteps
      ? new Footsteps(
          node,
          out,
          takes.map((take) => take.hasFootsteps),
        )
      : undefined;
    matchers.set(node.world, (matchers.get(node.world) ?? new Map<string, Matcher>()).set(node.path, this));
  }

  /** Plays a step in pieces, which end where a search is due. So searches fall at the same times at any frame rate. */
  collect(state: State): void {
    const { steering, mover, wait, played } = this;
    const { cursor, database, inertializer, out, takes, tagTexts } = this.parts;
    const { searchInterval, slowestRate, fastestRate } = this.settings;
    let choice = tagTexts.length;
    while (choice > 0 && tagTexts[choice - 1] !== state[this.tag]) choice--;
    const selection = database.selections[choice]!;
    topSpeed.value = selection.topSpeed * fastestRate;
    leastSpeed.value = Math.min(topSpeed.value, Math.max(UNDER_WAY, selection.lowSpeed * slowestRate));
    steering.aim(state, leastSpeed, topSpeed);
    inertializer.advance(state);
    clearRootMotion(state, out.travel);
    cursor.read(state);

    // A saved state or an edit may have left these out of range.
    state[mover.rate] = Math.max(slowestRate, Math.min(fastestRate, state[mover.rate]));
    state[wait] = Math.min(2 * searchInterval, state[wait]);
    left.value = Math.min(LONGEST_STEP, state[DT]);
    if (state[this.hasPlayed] > state[this.knowsTakes]) this.cut(state);
    let hasSearched = false;
    for (;;) {
      const { count, step, loops } = cursor.take;
      if (loops && state[cursor.phase] >= 1 && selection.runways[cursor.index]![cursor.frame]! > 0) {
        state[cursor.phase] = 0;
        cursor.read(state);
        if (takes[cursor.index]!.hasSeam) this.cut(state);
      }
      const runway = cursor.hasBegun(state) ? selection.runways[cursor.index]![cursor.frame]! : -1;
      const duration = (count - 1) * step;
      const room = Math.min(count - 1, cursor.frame + runway) * step - state[cursor.phase] * duration;
      const isDue = runway < 0 || (left.value > 0 && (state[wait] < EPSILON || runway === 0));
      if (isDue && !hasSearched) {
        state[this.choice] = choice;
        const canCarryOn = (runway - 1) * step >= searchInterval * fastestRate;
        this.search(state, selection, canCarryOn);
        hasSearched = true;
        continue;
      }
      hasSearched = false;

      const rate = state[mover.rate];
      const reachesEnd = runway > 0 && room <= rate * Math.min(left.value, state[wait]);
      seconds.value = reachesEnd ? Math.max(0, room) / rate : Math.min(left.value, state[wait]);
      state[played.from] = state[cursor.phase];
      if (reachesEnd) state[cursor.phase] = Math.min(1, (cursor.frame + runway) / (count - 1));
      else if (runway > 0) state[cursor.phase] += (seconds.value * rate) / duration;
      state[played.to] = state[cursor.phase];
      const { player, mirrored } = takes[cursor.index]!;
      (cursor.side < 0 ? mirrored! : player).fireEvents(state, played, out, out.weight);

      mover.depart(cursor);
      cursor.read(state);
      steering.predict(state, 1);
      mover.move(state, cursor, steering, seconds, out.travel);
      steering.advance(state, seconds, mover.turn);
      this.footsteps?.follow(state, cursor, seconds);
      state[wait] -= seconds.value;
      state[this.sinceSearch] += seconds.value;
      this.rangeWatch.follow(state, steering, mover, topSpeed, seconds);
      left.value -= seconds.value;
      if (left.value <= 0) break;
    }
    state[this.hasPlayed] = state[this.knowsTakes] = 1;
  }

  private search(state: State, selection: Selection, canCarryOn: boolean): void {
    const { steering } = this;
    const { cursor } = this.parts;
    const hasBegun = cursor.hasBegun(state);
    if (!hasBegun && state[this.hasPlayed] === 0) steering.begin(state);
    steering.predict(state, SAMPLES);
    const row = this.searcher.search(state, cursor, steering, selection, canCarryOn);
    const jumps = row !== NO_ROW && !(hasBegun && row === cursor.row);
    // A new take plays for longer before the next search, by a share that differs from one character to the next.
    // That spreads a crowd's searches over the frames.
    const place = Math.imul(100 * state[PLACEMENT], 0x9e3779b1) ^ Math.imul(100 * state[PLACEMENT + 2]!, 0x85ebca6b);
    if (!hasBegun) state[this.stagger] = (state[RANDOM] + (place ^ (place >>> 15))) & 0xffff;
    const scattered = jumps ? (row + state[this.stagger]) * GOLDEN_RATIO : 0;
    state[this.wait] = this.settings.searchInterval * (1 + (scattered - Math.floor(scattered) || 0));
    state[this.sinceSearch] = 0;
    if (jumps) cursor.jump(state, row, hasBegun);
    if (jumps && hasBegun) this.cut(state);
  }

  /** Hides a jump, of which the rest of this step has gone by when the pose is next seen. */
  private cut(state: State): void {
    const { inertializer } = this.parts;
    inertializer.start(state, this.blendTime, false);
    state[inertializer.elapsed] = Math.min(state[this.blendTime], left.value);
    this.mover.jump(state);
  }
}
