import { type CurveKey, curvesOf, readKeys, valueAt } from "../../curves.ts";
import { asObject, getKey, sameJson, withInnerKey, withKey, withRenamedKey } from "../../json.ts";
import { applyEdits, type Edit, type Model } from "../../model.ts";
import { nameProblem } from "../../names.ts";
import { storedAttributes, typeOf } from "../../nodes/node-data.ts";
import { momentNames, pairsOf, setPairs } from "../mirror-pairs.ts";
import { setAttribute } from "../nodes.ts";
import { updateClip } from "./clip-settings.ts";
import { cutOffOf, type Span, toMillionths, withCutOff } from "./cut-off.ts";

/** Adds a curve to a clip, or replaces its keys. */
export function setCurve(id: string, name: string, keys: readonly CurveKey[]): Edit {
  return updateClip(id, (clip) => withInnerKey(clip, "curves", name, readKeys(keys)));
}

/** Takes it from this clip alone. Curve nodes keep the name, since other clips may have it. */
export function removeCurve(id: string, name: string): Edit {
  return (model) => {
    const without = updateClip(id, (clip) => withInnerKey(clip, "curves", name, undefined))(model);
    return withCutOff(without, id, "curves", withKey(cutOffOf(model, id, "curves"), name, undefined));
  };
}

function clipsWithCurve({ settings }: Model, name: string): string[] {
  const clips = Object.entries(asObject(settings.clips));
  return clips.flatMap(([id, clip]) => (Object.hasOwn(curvesOf(clip), name) ? id : []));
}

/** A curve may take the name that other clips' curves have, which joins it to them. */
export function curveNameProblem(model: Model, from: string, to: string): string | undefined {
  const renamed = new Set(clipsWithCurve(model, from));
  const clash = clipsWithCurve(model, to.normalize()).find((id) => renamed.has(id));
  if (clash !== undefined) return `The clip "${clash}" already has a curve named "${to}". Choose another name.`;
  return nameProblem("curve", to, []);
}

/** The mirror's pairs are shared with events and markers, which may still need the former name. */
function renameInPairs(from: string, to: string): Edit {
  return (model) => {
    const pairs = pairsOf(model.settings, "events");
    const names = pairs.flat();
    if (!names.includes(from) || names.includes(to) || momentNames(model.settings).includes(from)) return model;
    const follow = (name: string) => (name === from ? to : name);
    return setPairs(
      "events",
      pairs.map(([one, other]) => [follow(one), follow(other)]),
    )(model);
  };
}

/** Curves of one name are blended as one, so this renames it in every clip, and wherever it is named. */
export function renameCurve(from: string, to: string): Edit {
  return (model) => {
    if (from === to || curveNameProblem(model, from, to)) return model;
    const inClips = clipsWithCurve(model, from).flatMap((id): Edit[] => [
      updateClip(id, (clip) => withKey(clip, "curves", withRenamedKey(clip.curves, from, to))),
      (result) => withCutOff(result, id, "curves", withRenamedKey(cutOffOf(model, id, "curves"), from, to)),
    ]);
    const readers = [...model.nodes.values()].filter(
      (node) => typeOf(node) === "curve" && storedAttributes(node).curve === from,
    );
    return applyEdits(model, [
      ...inClips,
      renameInPairs(from, to),
      ...readers.map(({ id }) => setAttribute(id, "curve", to)),
    ]);
  };
}

function shifted(keys: readonly CurveKey[], by: number): CurveKey[] {
  return keys.map((key) => ({ ...key, time: toMillionths(key.time + by) }));
}

function partition(keys: readonly CurveKey[], { start, end }: Span) {
  return {
    before: keys.filter(({ time }) => time < start),
    inside: keys.filter(({ time }) => time >= start && time <= end),
    after: keys.filter(({ time }) => time > end),
  };
}

/** A key that holds a curve's value at a time, unless it has one there. */
function pin(keys: readonly CurveKey[], time: number): CurveKey[] {
  return keys.some((key) => key.time === time) ? [] : [{ time, value: toMillionths(valueAt(keys, time)) }];
}

/** The part of a curve in a span, in that span's time. A line that an end cuts through gets a key there. */
function partIn(whole: readonly CurveKey[], span: Span): CurveKey[] {
  const { before, inside, after } = partition(whole, span);
  const [first, last] = [before.length > 0 ? pin(whole, span.start) : [], after.length > 0 ? pin(whole, span.end) : []];
  return shifted([...first, ...inside, ...last], -span.start);
}

/** A curve in the animation's time, from its part in a span and what it was before that was cut from it. */
function wholeOf(part: readonly CurveKey[], span: Span, uncut: readonly CurveKey[]): readonly CurveKey[] {
  if (sameJson(part, partIn(uncut, span))) return uncut;
  // The part has been edited since. The keys that come back must not bend it.
  const { before, after } = partition(uncut, span);
  const edited = shifted(part, span.start);
  const [first, last] = [
    before.length > 0 ? pin(edited, span.start) : [],
    after.length > 0 ? pin(edited, span.end) : [],
  ];
  return readKeys([...before, ...first, ...edited, ...last, ...after]);
}

/** Any other is a mistake that Problems shows, and stays as it is for the user to correct. */
function isSound(keys: unknown): boolean {
  const isKey = (key: unknown) => typeof getKey(key, "time") === "number" && typeof getKey(key, "value") === "number";
  return Array.isArray(keys) && keys.every(isKey);
}

/** Keeps a clip's curves on their frames from one trim to the next. */
export function retimeCurves(id: string, former: Span, next: Span): Edit {
  return (model) => {
    const sound = Object.entries(curvesOf(getKey(model.settings.clips, id))).filter(([, stored]) => isSound(stored));
    const curves = sound.map(([name, stored]) => {
      const uncut = readKeys(getKey(cutOffOf(model, id, "curves"), name));
      return [name, wholeOf(readKeys(stored), former, uncut)] as const;
    });
    const cut = curves.filter(([, whole]) => partition(whole, next).inside.length < whole.length);
    const parts = curves.map(([name, whole]) => setCurve(id, name, partIn(whole, next)));
    return withCutOff(applyEdits(model, parts), id, "curves", Object.fromEntries(cut));
  };
}
