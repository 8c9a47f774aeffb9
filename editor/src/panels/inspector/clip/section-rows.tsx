import { updateSections } from "@animgraph/pipeline/document/edits/clips/sections.ts";
import type { GraphNode } from "@animgraph/pipeline/document/model.ts";
import { freeName } from "@animgraph/pipeline/document/names.ts";
import { readSection, slotsListing, storedSections } from "@animgraph/pipeline/document/nodes/sections.ts";
import { useShallow } from "zustand/react/shallow";
import { edit, useModel } from "../../../state/workspace.ts";
import { SectionFields } from "./section-fields.tsx";
import { SectionLane, SHORTEST_SECTION } from "./section-lane.tsx";
import { joinRows, type RowContext, type Rows, selectedIn } from "./timeline/rows.ts";
import { withinClip } from "./timeline/scale.ts";

function rowOf(context: RowContext, slot: GraphNode, isShared: boolean): Rows {
  const { id: clip, duration, seek, select } = context;
  const sections = storedSections(slot, clip).map(readSection);
  const { index = -1, isNew = false } = selectedIn(context, "section", slot.id) ?? {};
  const choose = (at: number, isAdded = false) => select({ kind: "section", lane: slot.id, index: at, isNew: isAdded });

  /** Where a section starts already, that one is selected. */
  function add(wanted: number) {
    const time = withinClip(wanted, duration - SHORTEST_SECTION);
    const there = sections.findIndex((section) => Math.abs(section.time - time) < SHORTEST_SECTION);
    seek(time);
    if (there >= 0) return choose(there);
    const names = sections.map(({ name }) => name);
    const at = sections.findLastIndex((section) => section.time < time) + 1;
    edit(
      updateSections(slot.id, clip, (stored) => stored.toSpliced(at, 0, { name: freeName("section", names), time })),
    );
    choose(at, true);
  }

  function remove(at: number) {
    edit(updateSections(slot.id, clip, (stored) => stored.toSpliced(at, 1)));
    select(undefined);
  }

  const shared = { slot, clip, sections, duration };
  return {
    lanes: (
      <SectionLane
        key={slot.id}
        {...shared}
        isShared={isShared}
        selected={index}
        onSelect={choose}
        onAdd={add}
        onRemove={remove}
        onSeek={seek}
      />
    ),
    fields: sections[index] && (
      <SectionFields key={`${slot.id} ${index}`} {...shared} {...{ index, isNew }} onRemove={() => remove(index)} />
    ),
  };
}

/** A lane for each Slot that lists the clip. */
export function useSectionRows(context: RowContext): Rows {
  const slots = useModel(useShallow((model) => slotsListing(model, context.id)));
  return joinRows(slots.map((slot) => rowOf(context, slot, slots.length > 1)));
}
