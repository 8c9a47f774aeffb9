import { asList, asObject, getKey, type JsonObject, sameJson, withKey } from "../../json.ts";
import type { Edit, Model } from "../../model.ts";
import { type MomentList, setClipKey, updateMoments } from "./clip-settings.ts";
import { retimeCurves } from "./curves.ts";
import { cutOffOf, type Span, toMillionths, withCutOff } from "./cut-off.ts";
import { retimeSections, sectionCuts } from "./sections.ts";

/** The part of an animation that a clip plays. As in the runtime, a trim that starts after its end does not count. */
export function spanOf(clip: unknown, duration: number): Span {
  const { start, end } = asObject(getKey(clip, "trim"));
  const span = {
    start: typeof start === "number" ? Math.max(start, 0) : 0,
    end: typeof end === "number" ? Math.min(end, duration) : duration,
  };
  return span.start <= span.end ? span : { start: 0, end: duration };
}

function mapTimes(moment: unknown, change: (time: number) => number): JsonObject {
  const { time = 0, end } = asObject(moment);
  const moved = typeof time === "number" ? withKey(moment, "time", change(time)) : asObject(moment);
  return typeof end === "number" ? withKey(moved, "end", change(end)) : moved;
}

/**
 * What a trim has cut. `whole` is an event, a marker or an additive reference in the animation's own time, and `part`
 * is what stands for it in the document, if anything.
 */
function cutsOf(model: Model, id: string, list: MomentList | "additive"): JsonObject[] {
  return asList(cutOffOf(model, id, list)).map(asObject);
}

/** The events, markers and sections that lie wholly outside a clip's trim, in the animation's own time. */
export function cutOffMoments(model: Model, id: string): unknown[] {
  const cuts = [...cutsOf(model, id, "events"), ...cutsOf(model, id, "markers"), ...sectionCuts(model, id)];
  return cuts.filter(({ part }) => part === undefined).map(({ whole }) => whole);
}

/** How the times of a clip change from one trim to the next. */
class Retiming {
  readonly #formerStart: number;
  readonly #span: Span;
  readonly #earliest: number;

  constructor(former: Span, next: Span, leadIn: number) {
    this.#formerStart = former.start;
    this.#span = next;
    // A lead-in is all one frame, so what happens in it belongs to a clip that starts on that frame.
    this.#earliest = this.#span.start <= toMillionths(leadIn) ? -Infinity : this.#span.start;
  }

  /** A moment of the clip as it was, in the animation's time. One that the user has changed since it was cut is new. */
  whole(moment: unknown, cuts: JsonObject[]): unknown {
    const index = cuts.findIndex(({ part }) => sameJson(part, moment));
    if (index >= 0) return cuts.splice(index, 1)[0]?.whole;
    return mapTimes(moment, (time) => toMillionths(time + this.#formerStart));
  }

  /** Where it goes in the clip as it will be, which is the nearest end for a time outside. */
  place(whole: unknown): { part: JsonObject; isCut: boolean; isOutside: boolean } {
    const { start, end } = this.#span;
    const part = mapTimes(whole, (time) => toMillionths(Math.max(start, Math.min(time, end)) - start));
    const [first, last = first] = [getKey(whole, "time"), getKey(whole, "end")].map((time) =>
      typeof time === "number" ? time : undefined,
    );
    if (first === undefined || last === undefined) return { part, isCut: false, isOutside: false };
    return { part, isCut: first < start || last > end, isOutside: last < this.#earliest || first > end };
  }
}

interface Extent {
  readonly duration: number;
  /** The time of the animation's first key. */
  readonly leadIn: number;
}

/** What lies past the animation's end is a mistake that Problems shows, and no trim's doing. So that end is no bound. */
function boundsOf({ start, end }: Span, { duration }: Extent): Span {
  return { start: toMillionths(start), end: Math.fround(end) < duration ? toMillionths(end) : Infinity };
}

function retimeMoments(id: string, list: MomentList, retiming: Retiming): Edit {
  return (model) => {
    const former = cutsOf(model, id, list);
    const wholes = [
      ...asList(getKey(getKey(model.settings.clips, id), list)).map((moment) => retiming.whole(moment, former)),
      ...former.filter(({ part }) => part === undefined).map(({ whole }) => whole),
    ];
    if (wholes.length === 0) return withCutOff(model, id, list, []);
    const placed = wholes.map((whole) => ({ whole, ...retiming.place(whole) }));
    const kept = placed.filter(({ isOutside }) => !isOutside).map(({ part }) => part);
    const cuts = placed
      .filter(({ isCut }) => isCut)
      .map(({ whole, part, isOutside }) => (isOutside ? { whole } : { whole, part }));
    return withCutOff(updateMoments(id, list, () => kept)(model), id, list, cuts);
  };
}

/** An additive clip cannot do without its reference, so one that is cut off moves to the nearest frame. */
function retimeReference(id: string, additive: unknown, retiming: Retiming): Edit {
  return (model) => {
    // A rename changes the reference's clip, which is therefore no part of what is remembered.
    const whole = retiming.whole({ time: getKey(additive, "time") ?? 0 }, cutsOf(model, id, "additive"));
    const { part, isCut } = retiming.place(whole);
    const moved = withKey(additive, "time", part.time === 0 ? undefined : part.time);
    return withCutOff(setClipKey(id, "additive", moved)(model), id, "additive", isCut ? [{ whole, part }] : []);
  };
}

/** Makes a part of its animation the clip. All that has a time in the clip keeps its frame. */
export function trimClip(id: string, span: Span, extent: Extent): Edit {
  return (model) => {
    const clip = getKey(model.settings.clips, id);
    const end = Math.fround(span.end) < extent.duration ? span.end : undefined;
    const ends = withKey(withKey({}, "start", span.start > 0 ? span.start : undefined), "end", end);
    const trim = Object.keys(ends).length > 0 ? ends : undefined;
    if (sameJson(trim, getKey(clip, "trim"))) return model;
    const [former, next] = [boundsOf(spanOf(clip, Infinity), extent), boundsOf(span, extent)];
    const retiming = new Retiming(former, next, extent.leadIn);
    const references = Object.entries(asObject(model.settings.clips)).flatMap(([other, entry]) => {
      const additive = getKey(entry, "additive");
      return getKey(additive, "clip") === id ? [retimeReference(other, additive, retiming)] : [];
    });
    return [
      setClipKey(id, "trim", trim),
      retimeMoments(id, "events", retiming),
      retimeMoments(id, "markers", retiming),
      retimeCurves(id, former, next),
      retimeSections(id, former, next),
      ...references,
    ].reduce((result, change) => change(result), model);
  };
}
