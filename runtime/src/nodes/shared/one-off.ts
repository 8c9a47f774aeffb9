import { quote } from "../../format/diagnostics.ts";
import { refuseName } from "../../format/nearest-name.ts";
import type { ClipPlayer } from "../../graph/clips/clip-player.ts";
import type { NodeBuilder, PlayOptions, SlotControl } from "../../graph/node/definition.ts";
import type { Inertializer } from "../../graph/blending/inertializer.ts";
import type { EventSource } from "../../graph/state/events.ts";
import { copySlots, DT, EPSILON, type Slot, type State, type Step, ZERO } from "../../graph/state/state.ts";
import { END, type Section } from "./clip-sections.ts";
import { SectionClock } from "./section-clock.ts";

const NONE = -1;
/** An order to stop that leaves the fade's length as it is. */
const OWN_FADE = -2;

// A play is six slots: the index of its clip, and then these.
const MASK = 1;
const FADE_IN = 2;
const FADE_OUT = 3;
const SPEED = 4;
const LOOPS = 5;
const NO_PLAY = [NONE, 0, 0, 0, 1, 0];

type Fades = Required<Pick<PlayOptions, "fadeIn" | "fadeOut">>;

export interface SlotClip {
  readonly player: ClipPlayer;
  readonly sections: readonly Section[];
}

function indexOfSection({ sections }: SlotClip, name: string): number {
  for (let index = 0; index < sections.length; index++) if (sections[index]!.name === name) return index;
  return NONE;
}

function sectionNames(clips: readonly SlotClip[]): string[] {
  return clips.flatMap(({ sections }) => sections.flatMap(({ name }) => name ?? []));
}

/** The clock and the fade of a clip that game code plays. It reports each clip's end exactly once. */
export class OneOff implements SlotControl {
  readonly clips: readonly string[];
  readonly masks: readonly string[];
  readonly sections: readonly string[];
  readonly clock: SectionClock;
  readonly weight: Slot;
  private readonly entries: readonly SlotClip[];
  private readonly fades: Fades;
  private readonly inertializer: Inertializer;
  private readonly ordered: Slot;
  private readonly playing: Slot;
  /** The seconds of the fade that a stop was ordered with. */
  private readonly orderedStop: Slot;
  /** The phase that a play or a jump was ordered to start at. */
  private readonly orderedPhase: Slot;
  private readonly stopping: Slot;
  private readonly sendFinished: readonly Step[];
  private readonly sendInterrupted: readonly Step[];

  constructor(node: NodeBuilder, entries: readonly SlotClip[], fades: Fades, inertializer: Inertializer) {
    this.clips = entries.map(({ player }) => player.id);
    this.sections = sectionNames(entries);
    this.masks = node.maskNames;
    this.entries = entries;
    this.fades = fades;
    this.inertializer = inertializer;
    const remember = (name: string, ...initial: number[]) => node.memory(name, initial);
    this.ordered = remember("ordered", ...NO_PLAY);
    this.playing = remember("playing", ...NO_PLAY);
    this.orderedStop = remember("ordered stop", NONE);
    this.orderedPhase = remember("ordered phase", NONE);
    this.stopping = remember("stopping", 0);
    this.weight = remember("weight", 0);
    this.clock = new SectionClock(
      node,
      entries.reduce((most, { sections }) => Math.max(most, sections.length), 0),
    );
    for (const [name, play] of Object.entries({ playing: this.playing, next: this.ordered })) {
      const kinds = [this.clips, ["", ...this.masks], "amount", "amount", "speed", "flag"] as const;
      for (const [at, kind] of kinds.entries()) node.save(name, play + at, kind, (state) => state[play] !== NONE);
    }
    for (const [index, entry] of entries.entries()) {
      const starts = entry.sections.map(({ start }, name) => ({ phase: start, name }));
      const markers = starts.length > 1 ? starts : entry.player.markerList;
      const plays = (state: State) => state[this.playing] === index;
      const steers = (state: State) => state[this.orderedPhase] !== NONE && this.steered(state) === entry;
      node.clipClock(2 * index, { phase: this.clock.phase, loops: ZERO, markers, leads: plays });
      node.clipClock(2 * index + 1, { phase: this.orderedPhase, loops: ZERO, markers, leads: steers });
    }
    node.save("progress", this.clock.phase, "share");
    node.save("progress", this.weight, "share");
    node.save("progress", this.stopping, "flag");
    node.save("stop", this.orderedStop, "number");
    node.save("start", this.orderedPhase, "share");
    this.sendFinished = this.clips.map((clip) => node.eventSender({ name: clip, clip, kind: "finished" }));
    this.sendInterrupted = this.clips.map((clip) => node.eventSender({ name: clip, clip, kind: "interrupted" }));
  }

  play(state: State, clip: number, mask: number, options: PlayOptions): void {
    const { fadeIn = this.fades.fadeIn, fadeOut = this.fades.fadeOut, speed = 1, time = 0, loop = false } = options;
    const { ordered } = this;
    const entry = this.entries[clip]!;
    const { id, duration } = entry.player;
    const section = options.section === undefined ? 0 : indexOfSection(entry, String(options.section).normalize());
    if (section === NONE) refuseName(`The clip ${quote(id)} has no section`, options.section!, sectionNames([entry]));
    if (typeof loop !== "boolean") throw new TypeError(`The option loop cannot be ${quote(loop)}. Pass true or false.`);
    const phase = entry.sections[section]!.start + (duration > EPSILON ? time / duration : 0);
    state[ordered] = clip;
    state[ordered + MASK] = mask + 1;
    state[ordered + FADE_IN] = fadeIn;
    state[ordered + FADE_OUT] = fadeOut;
    state[ordered + SPEED] = speed;
    state[ordered + LOOPS] = loop ? 1 : 0;
    state[this.orderedPhase] = loop && phase < Infinity ? phase % 1 : Math.min(1, phase);
    state[this.orderedStop] = NONE;
    this.clock.clearLinks(state);
  }

  jumpToSection(state: State, section: string): boolean {
    const index = this.findSection(state, section);
    if (index !== NONE) state[this.orderedPhase] = this.steered(state)!.sections[index]!.start;
    return index !== NONE;
  }

  linkSections(state: State, from: string, to: string | undefined): boolean {
    const source = this.findSection(state, from);
    const target = to === undefined ? END : this.findSection(state, to);
    if (source === NONE || (to !== undefined && target === NONE)) return false;
    this.clock.link(state, source, target);
    return true;
  }

  stop(state: State, fadeOut = OWN_FADE): void {
    state[this.orderedStop] = fadeOut;
  }

  unfinished(state: State): string[] {
    const plays = this.isStopping(state) ? [this.ordered] : [this.playing, this.ordered];
    return plays.flatMap((play) => this.clips[state[play]] ?? []);
  }

  endLost(state: State, node: string, kept: readonly string[] = []): EventSource[] {
    return this.unfinished(state)
      .filter((clip) => !kept.includes(clip))
      .map((clip) => ({ name: clip, kind: "interrupted", clip, node, payload: undefined }));
  }

  reindex(state: State, former: SlotControl | undefined): void {
    for (const play of [this.playing, this.ordered]) {
      state[play] = this.clips.indexOf(former?.clips[state[play]] ?? "");
      state[play + MASK] = 1 + this.masks.indexOf(former?.masks[state[play + MASK]! - 1] ?? "");
    }
    // Links are kept by index.
    if (JSON.stringify(former?.sections) !== JSON.stringify(this.sections)) this.clock.clearLinks(state);
  }

  player(state: State): ClipPlayer | undefined {
    return state[this.playing] === NONE ? undefined : this.entries[state[this.playing] | 0]?.player;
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
    if (state[playing] === NONE) return;
    const { player, sections } = this.entries[state[playing] | 0]!;
    const loops = state[playing + LOOPS] !== 0;
    const speed = state[playing + SPEED]!;
    state[clock.step] = player.duration > EPSILON ? (state[DT] * speed) / player.duration : loops ? 0 : 1;
    clock.advance(state, sections, loops);
    if (state[clock.hasJumped] !== 0) this.hideJump(state, playing + FADE_IN);
    const fadeOut = state[playing + FADE_OUT]!;
    const fade = this.isStopping(state) ? fadeOut : state[playing + FADE_IN]!;
    const step = fade > EPSILON ? state[DT] / fade : 1;
    const before = state[weight];
    state[weight] = Math.max(0, Math.min(1, before + (this.isStopping(state) ? -step : step)));
    if (fadeOut <= EPSILON || state[clock.left] === Infinity) return;
    state[weight] = Math.min(state[weight], (state[clock.left] * player.duration) / speed / fadeOut);
    // A new link or a longer fade can leave less time than the fade needs.
    if (before - state[weight] > state[DT] / fadeOut + EPSILON) this.hideJump(state, playing + FADE_OUT);
  }

  /** Calls `onRange` for each unbroken part of the clip that this step played, which is in `clock.range`. */
  replayStep(state: State, onRange: Step): void {
    const { playing } = this;
    this.clock.play(state, this.entries[state[playing] | 0]!.sections, state[playing + LOOPS] !== 0, onRange);
  }

  endIfOver(state: State): void {
    const isAtEnd = state[this.clock.left] === 0;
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

  /** The clip that will play in the next update, unless it is stopping. */
  private steered(state: State): SlotClip | undefined {
    const play = state[this.ordered] === NONE ? this.playing : this.ordered;
    const isOver = state[this.orderedStop] !== NONE || (play === this.playing && this.isStopping(state));
    return isOver || state[play] === NONE ? undefined : this.entries[state[play] | 0];
  }

  /** A name that no clip has is a mistake. One that only the present clip lacks is a matter of timing. */
  private findSection(state: State, given: string): number {
    const name = this.sections.includes(given) ? given : String(given).normalize();
    if (!this.sections.includes(name)) refuseName("The Slot has no section", given, new Set(this.sections));
    const clip = this.steered(state);
    return clip ? indexOfSection(clip, name) : NONE;
  }

  /** This step counts toward the fade, or a jump in every step would hold the old pose's course for ever. */
  private hideJump(state: State, seconds: Slot): void {
    const { inertializer } = this;
    if (inertializer.cutsNow(state)) return;
    inertializer.start(state, seconds, false);
    state[inertializer.elapsed] = Math.min(state[DT], state[seconds]);
  }

  private takeOrders(state: State): void {
    const { ordered, playing, orderedStop, orderedPhase, clock } = this;
    if (state[ordered] !== NONE) {
      this.cutShort(state);
      if (state[playing] === NONE) state[this.weight] = 0;
      else this.inertializer.start(state, ordered + FADE_IN, false);
      copySlots(state, playing, ordered, NO_PLAY.length);
      state[ordered] = NONE;
      state[this.stopping] = 0;
    } else if (state[orderedPhase] !== NONE && state[playing] !== NONE) this.hideJump(state, playing + FADE_IN);
    if (state[orderedPhase] !== NONE && state[playing] !== NONE) {
      const { sections } = this.entries[state[playing] | 0]!;
      state[clock.phase] = state[orderedPhase];
      sections[clock.sectionAt(state, sections)]!.announce?.(state);
    }
    state[orderedPhase] = NONE;
    if (state[orderedStop] === NONE) return;
    this.cutShort(state);
    if (state[orderedStop] !== OWN_FADE) state[playing + FADE_OUT] = state[orderedStop];
    state[orderedStop] = NONE;
  }
}
