import { transitionFields } from "@animgraph/runtime/authoring";
import { clipSetCells } from "../../clip-sets.ts";
import { nodePaths } from "../../convert.ts";
import { asList, asObject, getKey, type JsonObject, sameJson, withKey } from "../../json.ts";
import { applyEdits, type Edit, type Model, type NodeId } from "../../model.ts";
import { withNodes } from "../../nodes/update-nodes.ts";
import { withChangedValues } from "../../references/node-references.ts";
import { entryIndex, readSection, slotEntries, slotsListing, storedSections } from "../../nodes/sections.ts";
import { setAttribute } from "../nodes.ts";
import { updateMoments } from "./clip-settings.ts";
import { cutOffOf, type Span, toMillionths, withCutOff } from "./cut-off.ts";

const listenedEvent = transitionFields.conditions.item.options.motion?.fields.event;

const namesOf = (list: unknown) => asList(list).map((each) => readSection(each).name);

/** Whether a clip's event or a Slot's section has this name. */
function isSent({ nodes, settings }: Model, name: string): boolean {
  const events = Object.values(asObject(settings.clips)).map((clip) => getKey(clip, "events"));
  const sections = [...nodes.values()].flatMap(slotEntries).map((entry) => getKey(entry, "sections"));
  return [...events, ...sections].some((list) => namesOf(list).includes(name));
}

/** Entering a section sends an event of its name, which a transition may wait for. */
function renameAwaitedEvent(from: string, to: string): Edit {
  return (model) => {
    if (to === "" || isSent(model, from)) return model;
    const nodes = [...model.nodes.values()].map((node) =>
      withChangedValues(node, (field, value) => (field === listenedEvent && value === from ? to : value)),
    );
    return withNodes(model, nodes);
  };
}

/** In a clip set, a section starts at the replacement's marker of its name. */
function renameStartMarkers(clip: string, from: string, to: string): Edit {
  return (model) => {
    const isStillNamed = slotsListing(model, clip).some((slot) => namesOf(storedSections(slot, clip)).includes(from));
    // A marker that the clip itself has too is there for sync.
    const isForSync = namesOf(getKey(getKey(model.settings.clips, clip), "markers")).includes(from);
    if (to === "" || isStillNamed || isForSync) return model;
    const rename = (marker: unknown) => (getKey(marker, "name") === from ? withKey(marker, "name", to) : marker);
    const cells = clipSetCells(model.settings).filter((cell) => cell.clip === clip);
    return applyEdits(
      model,
      cells.map(({ replacement }) => updateMoments(replacement, "markers", (all) => all.map(rename))),
    );
  };
}

/** The one section that an edit of a list renamed or removed. `to` is empty for a removal. */
function nameChange(before: unknown, after: unknown): { from: string; to: string } | undefined {
  const [were, are] = [namesOf(before), namesOf(after)];
  const left = new Set(are);
  const [from, ...others] = were.filter((name) => name !== "" && !left.has(name));
  if (from === undefined || others.length > 0) return undefined;
  return { from, to: were.length === are.length ? are[were.indexOf(from)]! : "" };
}

/** Sets a Slot's list of clips. Where that renames or removes a section, whatever named it follows. */
export function setSlotClips(slot: NodeId, entries: unknown): Edit {
  return (model) => {
    const former = slotEntries(model.nodes.get(slot));
    const renames: Edit[] = [];
    const followed = asList(entries).map((entry, index, { length }) => {
      const isSameEntry = length === former.length && getKey(former[index], "clip") === getKey(entry, "clip");
      const sections = asList(getKey(entry, "sections"));
      const change = isSameEntry ? nameChange(getKey(former[index], "sections"), sections) : undefined;
      if (!change) return entry;
      renames.push(
        renameAwaitedEvent(change.from, change.to),
        renameStartMarkers(String(getKey(entry, "clip")), change.from, change.to),
      );
      const follow = (section: unknown) =>
        getKey(section, "next") === change.from ? withKey(section, "next", change.to || undefined) : section;
      return withKey(entry, "sections", sections.length > 0 ? sections.map(follow) : undefined);
    });
    return applyEdits(model, [setAttribute(slot, "clips", entries && followed), ...renames]);
  };
}

function entriesWith(model: Model, slot: NodeId, clip: string, sections: readonly unknown[]): readonly unknown[] {
  const node = model.nodes.get(slot);
  const listed = entryIndex(node, clip);
  return slotEntries(node).map((entry, index) =>
    index === listed ? withKey(entry, "sections", sections.length > 0 ? sections : undefined) : entry,
  );
}

export function updateSections(slot: NodeId, clip: string, change: (sections: readonly unknown[]) => unknown[]): Edit {
  return (model) => {
    const node = model.nodes.get(slot);
    if (entryIndex(node, clip) < 0) return model;
    return setSlotClips(slot, entriesWith(model, slot, clip, change(storedSections(node, clip))))(model);
  };
}

/** Sets some keys of a section, and removes those that are undefined. */
export function changeSection(slot: NodeId, clip: string, index: number, keys: JsonObject): Edit {
  const changed = (section: unknown) =>
    Object.entries(keys).reduce((all, [key, value]) => withKey(all, key, value), section);
  return updateSections(slot, clip, (sections) => sections.map((each, at) => (at === index ? changed(each) : each)));
}

/**
 * The sections that a trim has cut. `slot` is a path, `whole` is the section in the animation's own time, and `part` is
 * what stands for it in the Slot, if anything.
 */
export function sectionCuts(model: Model, id: string): JsonObject[] {
  return asList(cutOffOf(model, id, "sections")).map(asObject);
}

const timeOf = (section: unknown) => readSection(section).time;

function movedTo(section: unknown, time: number): unknown {
  return time === timeOf(section) ? section : withKey(section, "time", toMillionths(time));
}

/** Keeps a clip's sections on their frames from one trim to the next. The one in which it now starts is shortened. */
export function retimeSections(id: string, former: Span, next: Span): Edit {
  return (model) => {
    const slots = slotsListing(model, id);
    const paths = slots.length > 0 ? nodePaths(model) : undefined;
    const cuts: JsonObject[] = [];
    const edits = slots.map((node) => {
      const slot = paths?.get(node.id);
      const earlier = sectionCuts(model, id).filter((cut) => cut.slot === slot);
      const wholeOf = (section: unknown) =>
        earlier.find(({ part }) => sameJson(part, section))?.whole ?? movedTo(section, timeOf(section) + former.start);
      const wholes = [
        ...storedSections(node, id).map(wholeOf),
        ...earlier.filter(({ part }) => part === undefined).map(({ whole }) => whole),
      ].sort((a, b) => timeOf(a) - timeOf(b));
      const opening = wholes.findLast((whole) => timeOf(whole) <= next.start);
      const kept = wholes.flatMap((whole) => {
        const time = timeOf(whole);
        const part = movedTo(whole, Math.max(0, time - next.start));
        const isOutside = time >= next.end || (time < next.start && whole !== opening);
        if (isOutside) cuts.push({ slot, whole });
        else if (time < next.start) cuts.push({ slot, whole, part });
        return isOutside ? [] : [part];
      });
      // A Next that names a section which is cut off stays, for when that comes back.
      return setAttribute(node.id, "clips", entriesWith(model, node.id, id, kept));
    });
    return withCutOff(applyEdits(model, edits), id, "sections", cuts);
  };
}

/** Keeps the sections that are cut off with their Slot, through an edit that renamed, moved or removed it. */
export function followSlots(before: Model, after: Model): Model {
  const clips = Object.keys(asObject(after.layout.cutOff)).filter((id) => sectionCuts(after, id).length > 0);
  if (clips.length === 0 || after.nodes === before.nodes) return after;
  const [ids, paths] = [new Map([...nodePaths(before)].map(([id, path]) => [path, id])), nodePaths(after)];
  const present = new Set(paths.values());
  return clips.reduce((result, clip) => {
    const cuts = sectionCuts(after, clip).flatMap((cut) => {
      const path = String(cut.slot);
      // A document that replaces this one has the same paths under other ids.
      const slot = paths.get(ids.get(path) ?? "") ?? (present.has(path) ? path : undefined);
      return slot === undefined ? [] : { ...cut, slot };
    });
    return withCutOff(result, clip, "sections", cuts);
  }, after);
}
