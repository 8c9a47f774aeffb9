import type { Side } from "@animgraph/runtime/fit";
import { type MomentList, updateMoments } from "../../document/edits/clips/clip-settings.ts";
import { pairEvents } from "../../document/edits/mirror-pairs.ts";
import { asList, asObject, getKey, type JsonObject } from "../../document/json.ts";
import type { Edit } from "../../document/model.ts";
import { readMoment } from "../../document/moments.ts";
import { rounded } from "../clip-data.ts";
import type { Contact } from "./contacts.ts";

type Names = Readonly<Record<Side, string>>;

const LANDINGS: Names = { left: "leftFoot", right: "rightFoot" };
const MID_STANCES: Names = { left: "leftStance", right: "rightStance" };
const FOOTSTEPS: Names = { left: "leftStep", right: "rightStep" };

/**
 * Markers at mid-stance keep a walk and a run on the floor together far better than markers at landings. But clips
 * only sync by markers of one kind, so a graph whose other clips mark their landings is followed.
 */
export function marksLandings(settings: JsonObject, clip: string): boolean {
  return Object.entries(asObject(settings.clips)).some(
    ([id, other]) =>
      id !== clip && asList(getKey(other, "markers")).some((each) => readMoment(each).name === LANDINGS.left),
  );
}

/** Turns contacts into sync markers, and into events at each landing if asked, in place of any made before. */
export function acceptContacts(
  clip: string,
  contacts: readonly Contact[],
  { duration, footsteps }: { readonly duration: number; readonly footsteps: boolean },
): Edit {
  function write(list: MomentList, names: Names, timeOf: (contact: Contact) => number): Edit {
    const ours = (list === "markers" ? [LANDINGS, MID_STANCES] : [names]).flatMap(({ left, right }) => [left, right]);
    const made = contacts
      .map((contact) => ({ name: names[contact.side], time: rounded(timeOf(contact)) }))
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
    return (model) =>
      model.settings.mirror === undefined ? change(model) : pairEvents([names.left, names.right])(change(model));
  }
  return (model) => {
    const mark = marksLandings(model.settings, clip)
      ? write("markers", LANDINGS, ({ down }) => down)
      : write("markers", MID_STANCES, (contact) => middleOf(contact, duration));
    return footsteps ? write("events", FOOTSTEPS, ({ down }) => down)(mark(model)) : mark(model);
  };
}

function middleOf({ down, up }: Contact, duration: number): number {
  return ((down + up + (up < down ? duration : 0)) / 2) % duration;
}
