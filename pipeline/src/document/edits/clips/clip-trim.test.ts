import fc from "fast-check";
import { expect, test } from "vitest";
import { fromDocument, toDocument } from "../../convert.ts";
import { modelOf } from "../../testing/models.ts";
import { removeMoment } from "./clip-settings.ts";
import { cutOffMoments, trimClip } from "./clip-trim.ts";
import { removeClips, renameClip } from "./clips.ts";

const clips = {
  walk: {
    events: [
      { name: "early", time: 0.1, payload: [1] },
      { name: "held", time: 0.2, end: 0.9 },
      { name: "late", time: 1.9 },
    ],
    markers: [{ name: "step", time: 1 }],
  },
  lean: { additive: { clip: "walk", time: 0.75 } },
  nod: { additive: { clip: "walk" } },
};
const model = modelOf({}, { clips });
const trim = (start, end, id = "walk", leadIn = 0) => trimClip(id, { start, end }, { duration: 2, leadIn });
const inOrder = ({ walk, ...rest }) => ({
  ...rest,
  walk: { ...walk, events: walk.events.toSorted((a, b) => a.time - b.time) },
});

test("events, markers and references keep their frames, and a range is cut to what is left", () => {
  const trimmed = trim(0.5, 1.5)(model);
  expect(trimmed.settings.clips).toEqual({
    walk: {
      trim: { start: 0.5, end: 1.5 },
      events: [{ name: "held", time: 0, end: 0.4 }],
      markers: [{ name: "step", time: 0.5 }],
    },
    lean: { additive: { clip: "walk", time: 0.25 } },
    nod: clips.nod,
  });
  expect(cutOffMoments(trimmed, "walk")).toEqual([clips.walk.events[0], clips.walk.events[2]]);
});

test("after any trims, each saved and opened again, a reset brings everything back", () => {
  const frame = fc.nat(48).map((count) => count / 24);
  fc.assert(
    fc.property(fc.array(fc.tuple(frame, frame)), (cuts) => {
      const trimmed = cuts.reduce(
        (result, ends) => fromDocument(toDocument(trim(Math.min(...ends), Math.max(...ends))(result))),
        model,
      );
      const reset = trim(0, 2)(trimmed);
      expect(inOrder(reset.settings.clips)).toEqual(clips);
      expect(reset.layout).toEqual({});
    }),
    { seed: 1 },
  );
});

test("what is cut off follows a rename and goes with its clip, and a removed range stays removed", () => {
  const renamed = renameClip("walk", "go")(removeMoment("walk", "events", 0)(trim(0.5, 2)(model)));
  expect(trim(0, 2, "go")(renamed).settings.clips.go.events.map(({ name }) => name)).toEqual(["late", "early"]);
  expect(cutOffMoments(removeClips(["go"])(renamed), "go")).toEqual([]);
});

test("an event in a lead-in stays, since the clip still starts on its frame", () => {
  const { events } = trim(0.125, 2, "walk", 0.125)(model).settings.clips.walk;
  expect(events[0]).toEqual({ name: "early", time: 0, payload: [1] });
});
