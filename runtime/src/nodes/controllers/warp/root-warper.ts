import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Guide } from "../../../graph/node/guides.ts";
import type { PhaseRange } from "../../../graph/playback/pose-link.ts";
import { copyRootMotion, LEAP, LIFT, NO_ROOT_MOTION, TURN_W, TURN_Y } from "../../../graph/playback/root-motion.ts";
import { DT, type Slot, type State } from "../../../graph/state/state.ts";
import { distance, length, Quat, Real, UP, Vec } from "../kit/geometry.ts";
import { Reckoning } from "./reckoning.ts";
import type { WarpWindow } from "./windows.ts";

const NONE = -1;
/**
 * A target that jumps late, or a wall in the way, would be made up for in one step. So beyond what a still target can
 * need, a step gains at most so many metres and radians a second.
 */
const CATCH_UP_SPEED = 20;
const CATCH_UP_TURN = 4 * Math.PI;
const GUIDE_PIECES = 12;
/** In metres. */
const FACING_GUIDE = 0.5;

const goal = /* @__PURE__ */ new Vec();
const gap = /* @__PURE__ */ new Vec();
const point = /* @__PURE__ */ new Vec();
const turn = /* @__PURE__ */ new Quat();
const amount = /* @__PURE__ */ new Real();
const covered = /* @__PURE__ */ new Real();

/**
 * Bends root motion toward a target. Each step finds where the rest of the clip's window would end, and closes its own
 * share of the gap from there to the target. So it follows a target that moves, and makes up for fades and collisions.
 * It does that in its node, for the nodes after it, and again on the graph's result, which a fade may have scaled.
 */
export class RootWarper {
  readonly travel: Slot;
  private readonly input: Slot;
  private readonly result: Slot;
  /** Within a step: whether the node has run, and in which window. */
  private hasRun = false;
  private chosen = NONE;
  private readonly windows: readonly WarpWindow[];
  private readonly character: Reckoning;
  private readonly inputs: Readonly<Record<"targetPos" | "targetFacing" | "enabled" | "maxStretch", Slot>>;
  private readonly hasPosition: boolean;
  private readonly ignoresHeight: boolean;
  /** The index of the window that is under way, the phase reached in it, and where in the world it began. */
  private readonly active: Slot;
  private readonly phase: Slot;
  private readonly origin: Slot;
  private readonly lastWeight: Slot;
  /** The phases of this step, counted in the window's own lap. */
  private readonly from = new Real();
  private readonly to = new Real();
  /** A range to look ahead over, and its root motion. */
  private readonly ahead: PhaseRange;
  private readonly rest: Slot;

  constructor(node: NodeBuilder, input: Slot, windows: readonly WarpWindow[]) {
    this.travel = node.slot(...NO_ROOT_MOTION);
    this.input = input;
    this.result = node.slot(...NO_ROOT_MOTION);
    this.windows = windows;
    this.character = new Reckoning(node);
    this.inputs = {
      targetPos: node.input("targetPos"),
      targetFacing: node.input("targetFacing"),
      enabled: node.input("enabled"),
      maxStretch: node.input("maxStretch"),
    };
    this.hasPosition = node.isWired("targetPos");
    this.ignoresHeight = node.attributes.ignoreHeight === true;
    this.active = node.state("window", NONE);
    this.phase = node.state("phase", 0);
    this.origin = node.state("origin", 0, 0, 0);
    this.lastWeight = node.state("last weight", 0);
    this.ahead = { from: node.slot(0), to: node.slot(0), wraps: node.slot(0) };
    this.rest = node.slot(...NO_ROOT_MOTION);
  }

  /** Call it in `advance`, so that only the clips which play in this step are heard. */
  listen(): void {
    for (let index = 0; index < this.windows.length; index++) this.windows[index]!.player.played = undefined;
  }

  collect(state: State, weight: Slot): void {
    const { character, active, travel, lastWeight } = this;
    // Its clip may be heard through another branch. A node that fades out with its window still finishes the last step.
    const isOn = state[this.inputs.enabled] !== 0 && state[weight] + state[lastWeight] > 0;
    state[lastWeight] = state[weight];
    copyRootMotion(state, travel, this.input);
    const index = isOn ? this.chooseWindow(state) : NONE;
    const continues = index !== NONE && index === state[active] && this.from.value > state[this.phase] - 1e-6;
    character.read(state, continues);
    state[active] = this.chosen = index;
    this.hasRun = true;
    if (index === NONE) return;
    if (!continues) this.noteOrigin(state, this.windows[index]!);
    this.warp(state, this.windows[index]!, travel);
  }

  /** Takes what came through of the node's own bend out of the graph's root motion, and bends that in full. */
  finish(state: State, rootMotion: Slot, weight: Slot): Slot {
    const { travel, input, result } = this;
    if (!this.hasRun) return rootMotion;
    this.hasRun = false;
    copyRootMotion(state, result, rootMotion);
    const window = this.chosen === NONE ? undefined : this.windows[this.chosen]!;
    if (window) {
      const share = Math.min(1, state[weight]);
      for (let axis = 0; axis < 3; axis++)
        state[result + axis]! -= share * (state[travel + axis]! - state[input + axis]!);
      const bent =
        Math.atan2(state[travel + TURN_Y]!, state[travel + TURN_W]!) -
        Math.atan2(state[input + TURN_Y]!, state[input + TURN_W]!);
      const half = Math.atan2(state[result + TURN_Y]!, state[result + TURN_W]!) - share * bent;
      state[result + TURN_Y] = Math.sin(half);
      state[result + TURN_W] = Math.cos(half);
      this.warp(state, window, result);
      state[this.phase] = this.to.value;
      if (this.to.value >= window.end) state[this.active] = NONE;
    }
    this.character.follow(state, result);
    return result;
  }

  /** The target, and the path to it. Between windows, that is the path which the first would take from here. */
  guides(state: State): Guide[] {
    const { character, inputs } = this;
    const active = this.windows[state[this.active]];
    const window = active ?? this.windows[0]!;
    character.read(state, active !== undefined);
    const target = this.hasPosition ? new Vec().load(state, inputs.targetPos) : character.position;
    const guides: Guide[] = [{ kind: "point", at: target.toArray() }];
    if (point.load(state, inputs.targetFacing).normalize()) {
      const to = point.addScaled(target, point, new Real(FACING_GUIDE)).toArray();
      guides.push({ kind: "ray", from: target.toArray(), to });
    }
    if (state[inputs.enabled] === 0) return guides;

    const phase = Math.max(window.start, active ? state[this.phase] : 0);
    const path = window.pathFrom(phase, GUIDE_PIECES).map((at) => new Vec(at));
    this.findGoal(state, window, active ? point.load(state, this.origin) : character.position);
    this.findGap(path.at(-1)!);
    const movedAt = (piece: number) =>
      window.lookUp(window.moved, new Real(phase + ((window.end - phase) * piece) / GUIDE_PIECES)).value;
    const points = path.map((at, piece) => {
      const share = new Real((movedAt(piece) - movedAt(0)) / (1 - movedAt(0)) || 0);
      return character.toOuter(at, at.addScaled(at, gap, share)).toArray();
    });
    return [...guides, { kind: "chain", points }];
  }

  /** Of the windows that this step plays forward in, the one whose clip has most weight. It sets `from` and `to`. */
  private chooseWindow(state: State): number {
    let chosen = NONE;
    let heaviest = 0;
    for (let index = 0; index < this.windows.length; index++) {
      const { player, start, end } = this.windows[index]!;
      if (!player.played) continue;
      const lap = state[player.played.from] < end ? 0 : 1;
      const from = state[player.played.from] - lap;
      const to = state[player.played.to] - lap;
      const weight = state[player.weight!];
      // A clip that fades out with its window has no weight left in the last step.
      const isHeavier = weight > heaviest || (chosen === NONE && index === state[this.active]);
      if (!isHeavier || to < from || to <= start) continue;
      chosen = index;
      heaviest = weight;
      this.from.value = from;
      this.to.value = to;
    }
    return chosen;
  }

  private noteOrigin(state: State, { player, start }: WarpWindow): void {
    const { ahead, rest, from } = this;
    const lap = Math.floor(from.value);
    state[ahead.wraps] = state[player.played!.wraps];
    state[ahead.from] = from.value - lap;
    state[ahead.to] = Math.max(from.value, start) - lap;
    player.travel(state, rest, ahead);
    this.character.toOuter(point, point.load(state, rest)).store(state, this.origin);
  }

  private warp(state: State, window: WarpWindow, travel: Slot): void {
    const { character, ahead, rest, to } = this;
    const { player, end } = window;
    const isLast = to.value >= end;
    state[ahead.wraps] = state[player.played!.wraps];
    point.load(state, this.origin).store(state, this.origin);
    this.findGoal(state, window, point);

    // A step that passes the window's end looks back to it.
    const lap = to.value > 1 ? Math.floor(to.value) : 0;
    state[ahead.from] = to.value - lap;
    state[ahead.to] = end - lap;
    player.travel(state, rest, ahead);
    const ownTurn = 2 * Math.atan2(state[travel + TURN_Y]!, state[travel + TURN_W]!);
    this.turnToTarget(state, window, travel);

    amount.value = isLast ? 2 * Math.atan2(state[travel + TURN_Y]!, state[travel + TURN_W]!) : ownTurn;
    point.rotate(turn.axisAngle(UP, amount), point.load(state, rest)).add(point, gap.load(state, travel));
    point.y += state[travel + LEAP]! + state[rest + LEAP]! + state[rest + LIFT]! - state[character.lift];
    this.findGap(point);
    const share = this.shareOf(window, window.moved).value;
    const furthest = 2 * window.distance + Math.max(0, state[this.inputs.maxStretch]);
    const most = covered.value * furthest + CATCH_UP_SPEED * state[DT];
    amount.value = Math.min(share, most / length(gap).value);
    if (amount.value > 0) point.load(state, travel).addScaled(point, gap, amount).store(state, travel);
  }

  private turnToTarget(state: State, window: WarpWindow, travel: Slot): void {
    const { rest } = this;
    point.unrotate(this.character.rotation, point.load(state, this.inputs.targetFacing));
    point.y = 0;
    if (!point.normalize()) return;
    const own = 2 * Math.atan2(state[travel + TURN_Y]!, state[travel + TURN_W]!);
    const off = Math.atan2(point.x, point.z) - own - 2 * Math.atan2(state[rest + TURN_Y]!, state[rest + TURN_W]!);
    const wanted = this.shareOf(window, window.turned).value * Math.atan2(Math.sin(off), Math.cos(off));
    const most = covered.value * Math.PI + CATCH_UP_TURN * state[DT];
    const half = (own + Math.max(-most, Math.min(most, wanted))) / 2;
    state[travel + TURN_Y] = Math.sin(half);
    state[travel + TURN_W] = Math.cos(half);
  }

  /** This step's share of what is left of a window's progress. It sets `covered` to its share of the whole. */
  private shareOf(window: WarpWindow, progress: Float64Array): Real {
    amount.value = this.from.value;
    const before = window.lookUp(progress, amount).value;
    covered.value = this.to.value;
    window.lookUp(progress, covered).value -= before;
    amount.value = before < 1 ? covered.value / (1 - before) : 1;
    return amount;
  }

  /** Sets `goal` to the target in the character's frame, or to the nearest point that is within reach of `origin`. */
  private findGoal(state: State, window: WarpWindow, origin: Vec): void {
    const { character, inputs } = this;
    goal.load(state, inputs.targetPos);
    if (this.ignoresHeight) goal.y = origin.y;
    const reach = (window.distance + Math.max(0, state[inputs.maxStretch])) * character.scale.y;
    amount.value = reach / distance(goal, origin).value;
    if (amount.value < 1) goal.lerp(origin, goal, amount);
    character.toInner(goal, goal);
  }

  /** Sets `gap` to the way from where the clip would arrive to `goal`. */
  private findGap(arrival: Vec): void {
    gap.subtract(goal, arrival);
    if (this.ignoresHeight) gap.y = 0;
    if (!this.hasPosition || !(length(gap).value < Infinity)) gap.x = gap.y = gap.z = 0;
  }
}
