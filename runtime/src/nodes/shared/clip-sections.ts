import { quote } from "../../format/diagnostics.ts";
import { field } from "../../format/fields/fields.ts";
import { adviseName } from "../../format/nearest-name.ts";
import type { ClipPlayer } from "../../graph/clips/clip-player.ts";
import type { NodeBuilder } from "../../graph/node/definition.ts";
import type { Step } from "../../graph/state/state.ts";

export const sectionsField = field.list(
  "Sections",
  "Named parts of the clip, which code can jump to or link. Each lasts until the next one starts.",
  field.record("Section", "A part of the clip.", {
    name: field.required(field.text("Name", "What code and events call it.")),
    time: field.number("Time", "Where it starts.", 0, { min: 0, step: 0.05, unit: "s" }),
    next: field.text("Next", "The section that follows it. Its own name makes it loop. Empty plays on."),
    ends: field.boolean("Ends", "The clip ends with it, unless code links it to another.", false),
  }),
);

/** In place of a section's index: the clip ends. */
export const END = -1;

export interface Section {
  /** Undefined for the part before the first named one, which may be the whole clip. */
  readonly name: string | undefined;
  /** Phases of the clip. */
  readonly start: number;
  readonly end: number;
  /** The index of the section that follows it, or `END`. */
  readonly next: number;
  readonly announce: Step | undefined;
}

/** A clip's sections in the order of time, from its start to its end. `listed` is its place in the node's `clips`. */
export function compileSections(
  node: NodeBuilder,
  player: ClipPlayer,
  given: typeof sectionsField.default,
  listed: number,
): Section[] {
  const { id, duration } = player;
  const warn = (index: number, key: string, message: string) =>
    node.warn("invalid-value", ["clips", listed, "sections", index, key], message);
  const kept: ((typeof given)[number] & { index: number })[] = [];
  const places = new Map<string, number>();
  const sorted = given
    .map((each, index) => ({ ...each, time: player.timeOf(each), index }))
    .sort((a, b) => a.time - b.time);
  const opening = sorted[0]?.time === 0 && sorted[0].name !== "" && duration > 0 ? 0 : 1;
  for (const section of sorted) {
    const { name, time, index } = section;
    if (name === "" || places.has(name)) warn(index, "name", "This section is left out. Give it a name of its own.");
    else if (time >= duration) warn(index, "time", "The clip is over before this section. Start it earlier.");
    else if (time === kept.at(-1)?.time) warn(index, "time", "Another section starts here too. Move one of them.");
    else places.set(name, opening + kept.push(section) - 1);
  }
  const startOf = (position: number) => (kept[position] ? kept[position].time / duration : 1);
  const playOn = (position: number) => (position + 1 < kept.length ? opening + position + 1 : END);
  const named = kept.map(({ name, next, ends, index }, position): Section => {
    if (next !== "" && !places.has(next))
      warn(index, "next", `The clip has no section ${quote(next)}. ${adviseName(next, places.keys()).advice}`);
    else if (next !== "" && ends)
      warn(index, "next", "This section ends the clip, so none follows. Clear Next or Ends.");
    return {
      name,
      start: startOf(position),
      end: startOf(position + 1),
      next: ends ? END : (places.get(next) ?? playOn(position)),
      announce: node.eventSender({ name, clip: id, kind: "section" }),
    };
  });
  if (opening === 0) return named;
  return [{ name: undefined, start: 0, end: startOf(0), next: playOn(-1), announce: undefined }, ...named];
}
