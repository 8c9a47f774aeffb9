import { expect, test } from "vitest";
import { fromDocument, toDocument } from "../../convert.ts";
import { storedSections } from "../../nodes/sections.ts";
import { idOf, modelOf } from "../../testing/models.ts";
import { renameNode } from "../nodes.ts";
import { cutOffMoments, trimClip } from "./clip-trim.ts";
import { changeSection, followSlots, updateSections } from "./sections.ts";

const sections = [
  { name: "raise" },
  { name: "hold", time: 0.5, next: "hold" },
  { name: "cast", time: 1, next: "hold" },
  { name: "lower", time: 1.5, ends: true },
];
const conditions = [{ type: "motion", test: "motion-event", event: "hold" }];
const nodes = {
  spell: { type: "slot", attributes: { clips: [{ clip: "Idle" }, { clip: "Cast", sections }] } },
  legs: { type: "state-machine", nodes: { a: {}, b: {} }, transitions: [{ from: "a", to: "b", conditions }] },
};
const model = modelOf(nodes);
const slot = idOf(model, "spell");
const trim = (start, end) => trimClip("Cast", { start, end }, { duration: 2, leadIn: 0 });
const sectionsIn = (result, path = "spell") => storedSections(result.nodes.get(idOf(result, path)), "Cast");
const awaited = (result) => JSON.stringify(toDocument(result).root.nodes.legs).match(/"event":"(\w+)"/)[1];

test("a section's new name reaches each Next, and the transitions that wait for it", () => {
  const renamed = changeSection(slot, "Cast", 1, { name: "charge" })(model);
  expect(sectionsIn(renamed).map(({ next }) => next)).toEqual([undefined, "charge", "charge", undefined]);
  expect(awaited(renamed)).toBe("charge");
});

test("a transition keeps waiting for a name that an event has too", () => {
  const shared = modelOf(nodes, { clips: { Idle: { events: [{ name: "hold", time: 0 }] } } });
  expect(awaited(changeSection(idOf(shared, "spell"), "Cast", 1, { name: "charge" })(shared))).toBe("hold");
});

test("the marker that starts a section in a replacement follows its name", () => {
  const clips = { Staff: { markers: [{ name: "hold", time: 0.3 }] } };
  const armed = modelOf(nodes, { clips, clipSets: { staff: { Cast: "Staff" } } });
  const renamed = changeSection(idOf(armed, "spell"), "Cast", 1, { name: "charge" })(armed);
  expect(renamed.settings.clips.Staff.markers).toEqual([{ name: "charge", time: 0.3 }]);
});

test("a section that led to a removed one plays on", () => {
  const removed = updateSections(slot, "Cast", (all) => all.toSpliced(1, 1))(model);
  expect(sectionsIn(removed)).toEqual([sections[0], { name: "cast", time: 1 }, sections[3]]);
});

test("a trim keeps sections on their frames, and a reset brings back those that it cut", () => {
  const trimmed = trim(0.75, 1.5)(model);
  expect(sectionsIn(trimmed)).toEqual([
    { name: "hold", time: 0, next: "hold" },
    { name: "cast", time: 0.25, next: "hold" },
  ]);
  expect(cutOffMoments(trimmed, "Cast")).toEqual([sections[0], sections[3]]);

  const renamed = followSlots(trimmed, renameNode(slot, "magic")(trimmed));
  const reset = trim(0, 2)(fromDocument(toDocument(renamed)));
  expect([sectionsIn(reset, "magic"), reset.layout]).toEqual([sections, {}]);
});
