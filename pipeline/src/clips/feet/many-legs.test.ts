import { compile } from "@animgraph/runtime";
import { inspectNode } from "@animgraph/runtime/authoring";
import { describe, expect, test } from "vitest";
import { documentOf, modelOf } from "../../document/testing/models.ts";
import { footworkOf } from "../testing/rigs.ts";
import { landings, makeWalker } from "../testing/walkers.ts";
import { acceptContacts } from "./accept-contacts.ts";
import { addFoot } from "./feet.ts";

const namesOf = (list) => list.map(({ name }) => name);
const apart = (a, b) => Math.abs(a - b - Math.round(a - b));

function accept(model, { rig, feet }, clip) {
  const { contacts } = footworkOf(rig, clip, {}, { feet });
  return acceptContacts(clip, contacts, { duration: 1, footsteps: true })(model);
}

describe.each([1, 2, 3, 4])("on %d pairs of legs", (pairs) => {
  test.each([
    ["a walk", { speed: 1 }, 1],
    ["a walk backward", { speed: -0.6 }, -0.6],
    ["a trot", { speed: 2, duty: 0.35, landing: landings.trot }, 2],
    ["two strides", { speed: 1.5, strides: 2 }, 1.5],
    ["a walk whose feet ease in and out", { speed: 1, eased: true }, 1],
  ])("%s has one contact for each foot and stride, and its speed", (_, gait, speed) => {
    const { strides = 1, duty = 0.6, landing = landings.wave } = gait;
    const { rig, feet, legs } = makeWalker(pairs, { gait }, { hover: 0.5 });
    const { contacts, velocity } = footworkOf(rig, "gait", {}, { feet });
    for (const [at, { pair, side }] of legs.entries()) {
      const own = contacts.filter(({ foot }) => foot === feet[at].name);
      expect(own).toHaveLength(strides);
      for (const { down, up } of own) {
        expect(apart(strides * down, landing(pair, side, pairs))).toBeLessThan(0.02);
        expect(apart(strides * up, landing(pair, side, pairs) + duty)).toBeLessThan(0.02);
      }
    }
    expect(velocity).toEqual([0, 0, speed].map((part) => expect.closeTo(part, 1)));
  });

  test("a foot that slips at twice the others' pace still takes one step", () => {
    const { rig, feet } = makeWalker(pairs, { Walk: { speed: 1, paces: { paw1: 2 }, eased: true } });
    const { contacts } = footworkOf(rig, "Walk", {}, { feet });
    expect(contacts.map(({ foot }) => foot).sort()).toEqual(namesOf(feet).sort());
  });

  test("standing has no contacts and no velocity", () => {
    const { rig, feet } = makeWalker(pairs, { Idle: { speed: 0 } });
    const { contacts, velocity } = footworkOf(rig, "Idle", {}, { feet });
    expect([contacts, Math.hypot(...velocity)]).toEqual([[], 0]);
  });
});

test.each([
  [1, [""]],
  [2, ["Front", "Hind"]],
  [3, ["Front", "Middle", "Hind"]],
  [4, ["1", "2", "3", "4"]],
])("the footsteps and markers of %d pairs are named after %j, and paired for mirroring", (count, pairs) => {
  const { settings } = accept(modelOf({}, { mirror: {} }), makeWalker(count, { Walk: { speed: 1 } }), "Walk");
  const steps = pairs.map((pair) => [`left${pair}Step`, `right${pair}Step`]);
  const stances = [`left${pairs[0]}Stance`, `right${pairs[0]}Stance`];
  expect(namesOf(settings.clips.Walk.events).sort()).toEqual(steps.flat().sort());
  expect(namesOf(settings.clips.Walk.markers).sort()).toEqual(stances);
  expect(settings.mirror.events).toEqual(Object.fromEntries([...steps, stances]));
});

test("accepting some feet keeps what the others were given, and later clips mark the same pair", () => {
  const walker = makeWalker(2, { Walk: { speed: 1 }, Run: { speed: 2 } });
  const only = (from, to) => ({ ...walker, feet: walker.feet.slice(from, to) });
  const hind = accept(modelOf({}), only(2, 4), "Walk");
  const both = accept(hind, only(0, 2), "Walk");
  expect(both.settings.clips.Walk.events).toHaveLength(4);
  expect(both.settings.clips.Walk.events).toEqual(expect.arrayContaining(hind.settings.clips.Walk.events));
  expect(both.settings.clips.Walk.markers).toEqual(hind.settings.clips.Walk.markers);
  expect(accept(both, walker, "Walk").settings.clips.Walk.events).toHaveLength(4);
  const { markers } = accept(both, walker, "Run").settings.clips.Run;
  expect(namesOf(markers).sort()).toEqual(["leftHindStance", "rightHindStance"]);
});

test.each(["trot", "backWave"])("a walk syncs with a %s, whose feet land in another order", (order) => {
  const late = (...leg) => (landings[order](...leg) + 0.3) % 1;
  const walker = makeWalker(2, { Walk: { speed: 1 }, Other: { speed: 2, landing: late } });
  const { settings } = accept(accept(modelOf({}), walker, "Walk"), walker, "Other");
  const clips = [
    { clip: "Walk", position: 0 },
    { clip: "Other", position: 1 },
  ];
  const nodes = {
    gait: { type: "blend-space-1d", attributes: { clips, syncMode: "event-track" }, inputs: { x: 0.5 } },
    output: { type: "final-output", inputs: { pose: "gait.pose" } },
  };
  const instance = compile(documentOf(nodes, settings), walker.rig).createInstance();
  for (let frame = 0; frame < 90; frame++) {
    instance.update(1 / 60);
    const [walk, other] = inspectNode(instance, "gait").clips;
    expect(apart(other.phase, walk.phase + 0.3)).toBeLessThan(0.02);
  }
});

test("adding a foot brings back a removed one in its place, and then makes up names that are free", () => {
  const [biped, dog, spider] = [1, 2, 4].map((pairs) => makeWalker(pairs, {}).feet);
  const added = (body, count) => Array.from({ length: count }).reduce((feet) => addFoot(feet, body), body);
  expect(addFoot(dog.toSpliced(1, 1), dog)).toEqual(dog);
  expect(namesOf(added([], 2))).toEqual(["left", "right"]);
  expect(namesOf(added(biped, 5)).slice(2)).toEqual(["leftHind", "rightHind", "leftMiddle", "rightMiddle", "left4"]);
  expect(added(dog, 1).at(-1)).toEqual({ name: "leftMiddle", joint: "" });
  expect(namesOf(added(spider, 2)).slice(8)).toEqual(["left5", "right5"]);
});
