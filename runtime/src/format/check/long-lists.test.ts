import { expect, test } from "vitest";
import { compileTolerant, parseDocument, writeDocument } from "../../authoring.ts";
import { documentOf, motion } from "../../testing/graphs.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({ walk: dialClip(1) });
const moments = (count) => Array.from({ length: count }, (_, at) => ({ name: "step", time: at / count }));

function synced(walk) {
  const inputs = { pose1: "a.pose", pose2: "b.pose", weight: 0.5 };
  const out = { type: "blend-two", attributes: { syncMode: "event-track" }, inputs };
  return documentOf({ a: motion("walk"), b: motion("walk"), out }, { clips: { walk } });
}

const errorsOf = (document) => compileTolerant(document, rig).diagnostics.filter((each) => each.severity === "error");

test("a list may have 1,000 items, and a list of events more", () => {
  expect(errorsOf(synced({ markers: moments(1000), events: moments(1001) }))).toEqual([]);
});

test.each([1001, 100_000])("a list of %i items is an error at its place", (count) => {
  expect(errorsOf(synced({ markers: moments(count) }))).toMatchObject([
    { code: "limit-exceeded", path: ["clips", "walk", "markers"], message: expect.stringMatching(/1,000 items/) },
  ]);
});

test("a list that is too long is written back whole", () => {
  const markers = moments(1001);
  expect(parseDocument(writeDocument(synced({ markers }))).clips.walk.markers).toEqual(markers);
});
