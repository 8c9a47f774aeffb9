import type { ClipPlayer } from "../../graph/clips/clip-player.ts";
import { type Clock, runFreely } from "../../graph/playback/clock.ts";
import type { NodeBuilder, PlayOptions, SlotControl } from "../../graph/node/definition.ts";
import type { Inertializer } from "../../graph/blending/inertializer.ts";
import { copySlots, DT, EPSILON, type Slot, type State, type Step, ZERO } from "../../graph/state/state.ts";

const NONE = -1;
/** An order to stop that leaves the fade's length as it is. */
const OWN_FADE = -2;

// A play is five slots: the index of its clip, and then these.
const MASK = 1;
const FADE_IN = 2;
const FADE_OUT = 3;
const SPEED = 4;
const NO_PLAY = [NONE, 0, 0, 0, 1];

type Fades = Required<Pick<PlayOptions, "fadeIn" | "fadeOut">>;

/** The clock and the fade of a clip that game code plays. It reports each clip's end exactly once. */
export class OneOff implements SlotControl {
  readonly clips: readonly string[];
  readonly masks: readonly string[];
  readonly clock: Clock;
  readonly weight: Slot;
  private readonly players: readonly ClipPlayer[];
  private readonly fades: Fades;
  private readonly inertializer: Inertializer;
  private readonly ordered: Slot;
  private readonly playing: Slot;
  /** The seconds of the fade that a stop was ordered with. */
  private readonly orderedStop: Slot;
  private readonly stopping: Slot;
  private readonly sendFinished: readonly Step[];
  private readonly sendInterrupted: readonly Step[];

  constructor(node: NodeBuilder, players: readonly ClipPlayer[], fades: Fades, inertializer: Inertializer) {
    this.clips = players.map(({ id }) => id);
    this.masks = node.maskNames;
    this.players = players;
    this.fades = fades;
    this.inertializer = inertializer;
    const remember = (name: string, ...initial: number[]) => node.memory(name, initial);
    this.ordered = remember("ordered", ...NO_PLAY);
    this.playing = remember("playing", ...NO_PLAY);
    this.orderedStop = remember("ordered stop", NONE);
    this.stopping = remember("stopping", 0);
    this.weight = remember("weight", 0);
    const range = { from: node.slot(0), to: node.slot(0), wraps: node.slot(0) };
    this.clock = {
      ...range,
      duration: node.slot(0),
      speed: this.playing + SPEED,
      phase: remember("phase", 0),
      loops: ZERO,
    };
    for (const [name, play] of Object.entries({ playing: this.playing, next: this.ordered })) {
      const kinds = [this.clips, ["", ...this.masks], "amount", "amount", "speed"] as const;
      for (const [at, kind] of kinds.entries()) node.save(name, play + at, kind, (state) => state[play] !== NONE);
    }
    node.save("progress", this.clock.phase, "share");
    node.save("progress", this.weight, "share");
    node.save("progress", this.stopping, "flag");
    node.save("stop", this.orderedStop, "number");
    this.sendFinished = this.clips.map((clip) => node.eventSender({ name: clip, clip, kind: "finished" }));
    this.sendInterrupted = this.clips.map((clip) => node.eventSender({ name: clip, clip, kind: "interrupted" }));
  }

  play(
    state: State,
    clip: number,
    mask: number,
    { fadeIn = this.fades.fadeIn, fadeOut = this.fades.fadeOut, speed = 1 }: PlayOptions,
  ): void {
    state.set([clip, mask + 1, fadeIn, fadeOut, speed], this.ordered);
    state[this.orderedStop] = NONE;
  }

  stop(state: State, fadeOut = OWN_FADE): void {
    state[this.orderedStop] = fadeOut;
  }

  unfinished(state: State): string[] {
    const plays = this.isStopping(state) ? [this.ordered] : [this.playing, this.ordered];
    return plays.flatMap((play) => this.clips[state[play]] ?? []);
  }

  reindex(state: State, former: SlotControl | undefined): void {
    for (const play of [this.playing, this.ordered]) {
      state[play] = this.clips.indexOf(former?.clips[state[play]] ?? "");
      state[play + MASK] = 1 + this.masks.indexOf(former?.masks[state[play + MASK]! - 1] ?? "");
    }
  }

  player(state: State): ClipPlayer | undefined {
    return state[this.playing] === NONE ? undefined : this.players[state[this.playing] | 0];
  }

  /** 0 for the node's own mask, else one more than the index into `masks`. */
  mask(state: State): number {
    return state[this.playing + MASK]! | 0;
  }

  isStopping(state: State): boolean {
    return state[this.stopping] !== 0;
  }

  advance(state: State): void {
    const { clock, weight, playing } = this;
    this.takeOrders(state);
    const player = this.player(state);
    if (!player) return;
    state[clock.duration] = player.duration;
    runFreely(state, clock);
    state[clock.phase] = player.duration > EPSILON ? state[clock.to] : 1;
    const fadeOut = state[playing + FADE_OUT]!;
    const fade = this.isStopping(state) ? fadeOut : state[playing + FADE_IN]!;
    const step = fade > EPSILON ? state[DT] / fade : 1;
    state[weight] = Math.max(0, Math.min(1, state[weight] + (this.isStopping(state) ? -step : step)));
    const secondsLeft = ((1 - state[clock.phase]) * player.duration) / state[clock.speed];
    if (fadeOut > EPSILON) state[weight] = Math.min(state[weight], secondsLeft / fadeOut);
  }

  endIfOver(state: State): void {
    const isAtEnd = state[this.clock.phase] === 1;
    if (isAtEnd && !this.isStopping(state)) this.sendFinished[state[this.playing] | 0]!(state);
    if (isAtEnd || (this.isStopping(state) && state[this.weight] === 0)) state[this.playing] = NONE;
  }

  /** Cuts short what plays or was ordered, with no fade. */
  abandon(state: State): void {
    this.takeOrders(state);
    this.cutShort(state);
    state[this.playing] = NONE;
  }

  private cutShort(state: State): void {
    if (this.player(state) && !this.isStopping(state)) this.sendInterrupted[state[this.playing] | 0]!(state);
    state[this.stopping] = 1;
  }

  private takeOrders(state: State): void {
    const { ordered, playing, orderedStop } = this;
    if (state[ordered] !== NONE) {
      this.cutShort(state);
      if (state[playing] === NONE) state[this.weight] = 0;
      else this.inertializer.start(state, ordered + FADE_IN, false);
      copySlots(state, playing, ordered, NO_PLAY.length);
      state[ordered] = NONE;
      state[this.stopping] = state[this.clock.phase] = 0;
    }
    if (state[orderedStop] === NONE) return;
    this.cutShort(state);
    if (state[orderedStop] !== OWN_FADE) state[playing + FADE_OUT] = state[orderedStop];
    state[orderedStop] = NONE;
  }
}
