import { type MomentList, updateMoments } from "../../document/edits/clips/clip-settings.ts";
import { pairEvents } from "../../document/edits/mirror-pairs.ts";
import { asList, asObject, getKey, type JsonObject } from "../../document/json.ts";
import { applyEdits, type Edit } from "../../document/model.ts";
import { readMoment } from "../../document/moments.ts";
import { rounded, storedClip } from "../clip-data.ts";
import type { Contact } from "./contacts.ts";
import { feetOfPair, pairOf } from "./feet.ts";

/** What follows a foot's name in those of its markers and events, as in `leftHindStep`. */
const [LANDING, MID_STANCE, FOOTSTEP] = ["Foot", "Stance", "Step"];
const FOOT = "^(?:left|right)(|Front|Middle|Hind|\\d+)";
const FOOT_MARKER = new RegExp(`${FOOT}(${LANDING}|${MID_STANCE})$`);
const FOOT_EVENT = new RegExp(`${FOOT}${FOOTSTEP}$`);

/** Whether a marker or an event has a name that accepted contacts give. */
export function isOfFoot(name: string): boolean {
  return FOOT_MARKER.test(name) || FOOT_EVENT.test(name);
}

function footMarkersOf(clip: unknown): { pair: string; kind: string }[] {
  return asList(getKey(clip, "markers")).flatMap((marker) => {
    const [, pair, kind] = FOOT_MARKER.exec(readMoment(marker).name) ?? [];
    return pair === undefined || kind === undefined ? [] : { pair, kind };
  });
}

export interface MarkerPlan {
  /** The pair of feet that gets sync markers. Undefined if the clip keeps those of a pair that is not proposed. */
  readonly pair: string | undefined;
  readonly atLandings: boolean;
}

/**
 * Clips only sync by markers that come in the same order. A walk, a trot and a gallop set four feet down in different
 * orders, but the two of a pair always take turns, so one pair is marked. Markers at mid-stance keep a walk and a run on
 * the floor together far better than markers at landings. In both, the graph's other clips are followed.
 */
export function planMarkers(settings: JsonObject, clip: string, contacts: readonly Contact[]): MarkerPlan {
  const others = Object.entries(asObject(settings.clips)).flatMap(([id, each]) =>
    id === clip ? [] : footMarkersOf(each),
  );
  const own = footMarkersOf(storedClip(settings, clip));
  const proposed = contacts.map(({ foot }) => pairOf(foot)).sort();
  const wanted = own.length > 0 ? own.map(({ pair }) => pair) : [...others.map(({ pair }) => pair), ...proposed];
  return {
    pair: wanted.find((pair) => proposed.includes(pair)),
    atLandings: others.some(({ kind }) => kind === LANDING),
  };
}

/** Turns contacts into sync markers, and into events at each landing if asked, in place of the same feet's earlier ones. */
export function acceptContacts(
  clip: string,
  contacts: readonly Contact[],
  { duration, footsteps }: { readonly duration: number; readonly footsteps: boolean },
): Edit {
  function write(list: MomentList, kind: string, chosen: readonly Contact[]): Edit {
    const kinds = list === "markers" ? [LANDING, MID_STANCE] : [kind];
    const ours = chosen.flatMap(({ foot }) => kinds.map((each) => foot + each));
    const timeOf = (contact: Contact) => (kind === MID_STANCE ? middleOf(contact, duration) : contact.down);
    const made = chosen
      .map((contact) => ({ name: contact.foot + kind, time: rounded(timeOf(contact)) }))
      .sort((a, b) => a.time - b.time);
    const change = updateMoments(clip, list, (old) => {
      const replaced = old.filter((moment) => ours.includes(readMoment(moment).name));
      // A footstep that is moved keeps its payload.
      const earlier = (name: string) => asObject(replaced.find((moment) => readMoment(moment).name === name));
      const keep = (name: string) => ("payload" in earlier(name) ? { payload: earlier(name).payload } : {});
      return [
        ...old.filter((moment) => !replaced.includes(moment)),
        ...made.map((each) => ({ ...each, ...keep(each.name) })),
      ];
    });
    // Unpaired, a mirrored clip would put its feet out of step.
    const pair = pairEvents(chosen.flatMap(({ foot }) => feetOfPair(pairOf(foot))).map((foot) => foot + kind));
    return (model) => (model.settings.mirror === undefined ? change(model) : pair(change(model)));
  }
  return (model) => {
    const { pair, atLandings } = planMarkers(model.settings, clip, contacts);
    const marked = contacts.filter(({ foot }) => pairOf(foot) === pair);
    const mark = write("markers", atLandings ? LANDING : MID_STANCE, marked);
    return applyEdits(model, footsteps ? [mark, write("events", FOOTSTEP, contacts)] : [mark]);
  };
}

function middleOf({ down, up }: Contact, duration: number): number {
  return ((down + up + (up < down ? duration : 0)) / 2) % duration;
}
