// What a trim has cut from a clip is kept in `layout.cutOff`, so that a wider one brings it back.
import { asObject, getKey, withInnerKey, withKey } from "../../json.ts";
import type { Edit, Model } from "../../model.ts";

type Kind = "events" | "markers" | "additive" | "curves" | "sections";

/** Seconds of an animation. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Fine enough for any frame rate, and shifting a time there and back gives the same number. */
export function toMillionths(value: number): number {
  return Math.round(value * 1e6) / 1e6 + 0;
}

export function cutOffOf(model: Model, id: string, kind: Kind): unknown {
  return getKey(getKey(model.layout.cutOff, id), kind);
}

/** An empty list or table is left out. */
export function withCutOff(model: Model, id: string, kind: Kind, cuts: object): Model {
  const filled = (value: object) => (Object.keys(value).length > 0 ? value : undefined);
  const own = withKey(asObject(getKey(model.layout.cutOff, id)), kind, filled(cuts));
  const layout = withInnerKey(model.layout, "cutOff", id, filled(own));
  return layout === model.layout ? model : { ...model, layout };
}

/** Hands what was cut off a clip to its new id, or forgets it. */
export function moveCutOff(from: string, to: string | undefined): Edit {
  return (model) => {
    const cuts = getKey(model.layout.cutOff, from);
    if (cuts === undefined) return model;
    const layout = withInnerKey(model.layout, "cutOff", from, undefined);
    return { ...model, layout: to === undefined ? layout : withInnerKey(layout, "cutOff", to, cuts) };
  };
}
