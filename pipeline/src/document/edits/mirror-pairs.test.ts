import { expect, test } from "vitest";
import { modelOf } from "../testing/models.ts";
import { fillPairs } from "./mirror-pairs.ts";

test("filling pairs joints, events and markers, and keeps the user's corrections", () => {
  const bind = { t: [0, 0, 0], r: [0, 0, 0, 1], s: [1, 1, 1] };
  const joints = ["hand.L", "hand.R", "prop", "foot.L", "foot.R"].map((name) => ({ name, parent: -1, bind }));
  const rig = { joints, skins: [], animations: [], humanoid: {} };
  const clips = { a: { events: [{ name: "leftStep" }, null], markers: [{ name: "rightStep" }] } };
  const filled = fillPairs(rig)(modelOf({}, { clips, mirror: { joints: { prop: "hand.R" } } }));
  expect(filled.settings.mirror).toEqual({
    joints: { prop: "hand.R", "foot.L": "foot.R" },
    events: { leftStep: "rightStep" },
  });
  expect(fillPairs(rig)(filled)).toBe(filled);
});
