// What a replacement in a clip set lacks of the clip that it replaces, and how to give it that.
import { curvesOf, readKeys } from "../document/curves.ts";
import { type MomentList, updateMoments } from "../document/edits/clips/clip-settings.ts";
import { setCurve } from "../document/edits/clips/curves.ts";
import { asList, asObject, type JsonObject, withKey } from "../document/json.ts";
import { applyEdits, type Edit } from "../document/model.ts";
import { readMoment } from "../document/moments.ts";
import { storedClip } from "../clips/clip-data.ts";
import { isOfFoot } from "../clips/feet/accept-contacts.ts";

const nameOf = (moment: unknown) => readMoment(moment).name;

/** The events, markers and curves of one clip whose names another lacks. Footfalls are apart, since each gait has its own. */
export function lackingIn(settings: JsonObject, clip: string, original: string) {
  const [own, theirs] = [storedClip(settings, clip), storedClip(settings, original)];
  function lacking(list: MomentList) {
    const names = new Set(asList(own[list]).map(nameOf));
    return asList(theirs[list]).filter((moment) => !names.has(nameOf(moment)));
  }
  const [events, markers] = [lacking("events"), lacking("markers")];
  const isOther = (moment: unknown) => !isOfFoot(nameOf(moment));
  const curves = Object.entries(curvesOf(theirs)).filter(([name]) => !Object.hasOwn(curvesOf(own), name));
  const others = { events: events.filter(isOther), markers: markers.filter(isOther) };
  return {
    ...others,
    curves,
    names: [...new Set([...[...others.events, ...others.markers].map(nameOf), ...curves.map(([name]) => name)])],
    footsteps: !events.every(isOther),
    footMarkers: !markers.every(isOther),
  };
}

/** Copies what `lackingIn` finds, but for footfalls. `stretch` is the clip's length over the original's. */
export function copyLacking(clip: string, original: string, stretch: number): Edit {
  // Rounding down keeps a time at the very end inside the clip.
  const scaled = (time: number) => Math.floor(time * stretch * 1000 + 1e-3) / 1000;
  function stretched(moment: unknown) {
    const { time, end } = readMoment(moment);
    return withKey({ ...asObject(moment), time: scaled(time) }, "end", end === undefined ? undefined : scaled(end));
  }
  return (model) => {
    const lacking = lackingIn(model.settings, clip, original);
    const moments = (["events", "markers"] as const).map((list) =>
      updateMoments(clip, list, (own) => [...own, ...lacking[list].map(stretched)]),
    );
    const curves = lacking.curves.map(([name, keys]) =>
      setCurve(
        clip,
        name,
        readKeys(keys).map((key) => ({ ...key, time: scaled(key.time) })),
      ),
    );
    return applyEdits(model, [...moments, ...curves]);
  };
}
