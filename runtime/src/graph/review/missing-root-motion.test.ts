import { expect, test } from "vitest";
import { compileTolerant } from "../../authoring.ts";
import { documentOf, motion } from "../../testing/graphs.ts";
import { makeRig, ramp } from "../../testing/rigs.ts";

const aboutX = (degrees) => [Math.sin((degrees * Math.PI) / 360), 0, 0, Math.cos((degrees * Math.PI) / 360)];
const turning = (degrees) => ramp(1, aboutX(0), aboutX(degrees));

/** A body 1.6 m tall, in a file with so many units to the metre. */
function body(unit = 1, armature = {}) {
  const at = (...metres) => metres.map((value) => value * unit);
  const hips = (...to) => ({ "hips.t": ramp(1, at(0, 1, 0), at(...to)) });
  const walk = { "root.t": ramp(1, at(0, 0, 0), at(0, 0, 1.4)) };
  return makeRig(
    {
      armature,
      root: { parent: "armature" },
      hips: { parent: "root", t: at(0, 1, 0) },
      spine: { parent: "hips", t: at(0, 0.3, 0) },
      head: { parent: "spine", t: at(0, 0.3, 0) },
      thigh: { parent: "hips", t: at(0.1, 0, 0) },
      foot: { parent: "thigh", t: at(0, -1, 0) },
      ball: { parent: "root" },
    },
    {
      walk,
      onHips: hips(1, 1, 0),
      stairs: hips(0, 1.3, 0.6),
      bob: {
        "hips.t": [
          [0, at(0, 1, 0)],
          [0.5, at(0.3, 0.8, 0.5)],
          [1, at(0, 1, 0.02)],
        ],
      },
      climb: hips(0, 2, 0),
      treadmill: { ...walk, ...hips(0, 1, -1.4) },
      fall: { ...hips(0, 0.2, -1), "hips.r": turning(-90) },
      sit: { ...hips(0, 0.7, -0.4), "thigh.r": turning(-90) },
      tip: { "root.r": turning(30) },
      throw: { "ball.t": ramp(1, at(0, 0, 0), at(0, 0, 9)) },
    },
  );
}

const rig = body();
const jointsNamed = (nodes, settings = {}, character = rig, options = {}) =>
  compileTolerant(documentOf(nodes, settings), character, options).diagnostics.map(({ code, suggestion }) =>
    code === "no-root-motion" ? suggestion : code,
  );

test.each([
  ["metres", rig, {}],
  ["centimetres under a scaled armature", body(100, { s: [0.01, 0.01, 0.01] }), {}],
  ["centimetres, scaled by the graph", body(100), { scale: 0.01 }],
  ["a tiny unit", body(0.001), {}],
  ["a Z-up file", body(1, { r: aboutX(90) }), { up: "+z" }],
])("in %s, only a loop that carries the body over the ground is warned of", (_, character, settings) => {
  const warned = character.animations.flatMap(({ name }) =>
    jointsNamed({ out: motion(name) }, settings, character).map((joint) => `${name} on ${joint}`),
  );
  expect(warned).toEqual(["walk on root", "onHips on hips", "stairs on hips"]);
});

test.each([
  ["root motion", { out: motion("walk") }, { rootMotion: { joint: "root" } }],
  ["a one-shot", { out: motion("walk", { loop: false }) }],
  ["a sampler's one-shot", { out: { type: "sample-clip", attributes: { clip: "walk" }, inputs: { loop: false } } }],
  ["a held frame", { out: motion("walk", { playSpeed: 0 }) }],
  ["travel that is left in on purpose", { out: motion("walk", { motionExtraction: false }) }],
  ["a closed loop", { out: motion("walk") }, { clips: { walk: { closeLoop: true } } }],
  ["a part that stays put", { out: motion("walk") }, { clips: { walk: { trim: { end: 0.05 } } } }],
  ["a Slot's clip", { out: { type: "slot", attributes: { clips: [{ clip: "walk" }] } } }],
  ["a Motion Frame", { walk: motion("walk"), out: { type: "motion-frame", inputs: { motion: "walk.motion" } } }],
  ["a node that nothing plays", { walk: motion("walk"), out: motion("bob") }],
])("%s needs no warning", (_, nodes, settings) => {
  expect(jointsNamed(nodes, settings)).toEqual([]);
});

test("a skeleton with no size goes by metres, and a lone joint is a prop", () => {
  const clips = {
    far: { "root.t": ramp(1, [0, 0, 0], [0, 0, 2]) },
    near: { "root.t": ramp(1, [0, 0, 0], [0, 0, 0.01]) },
  };
  const point = makeRig({ root: {}, tip: { parent: "root" } }, clips);
  expect(jointsNamed({ out: motion("far") }, {}, point)).toEqual(["root"]);
  expect(jointsNamed({ out: motion("near") }, {}, point)).toEqual([]);
  expect(jointsNamed({ out: motion("far") }, {}, makeRig({ root: {} }, clips))).toEqual([]);
});

test("a misspelt joint has only its error", () => {
  expect(jointsNamed({ out: motion("walk") }, { rootMotion: { joint: "rot" } })).toEqual(["unknown-joint"]);
});

test("a blend space gets one warning, with a joint that serves all its clips", () => {
  const clips = ["bob", "walk", "onHips"].map((clip, position) => ({ clip, position }));
  const document = documentOf({ out: { type: "sample-blendspace-1d", attributes: { clips }, inputs: { lerp: 0 } } });
  expect(compileTolerant(document, rig).diagnostics).toEqual([
    {
      severity: "warning",
      code: "no-root-motion",
      path: ["root", "nodes", "out", "attributes", "clips", 1, "clip"],
      message: expect.stringMatching(/"walk".*root motion/),
      suggestion: "hips",
    },
  ]);
});

test("a referenced graph goes by the root motion of the graph that plays it", () => {
  const graphs = { legs: documentOf({ out: motion("walk") }, { rootMotion: { joint: "root" } }) };
  const nodes = { out: { type: "reference", attributes: { animGraph: "legs" } } };
  expect(jointsNamed(nodes, {}, rig, { graphs })).toEqual(["root"]);
  expect(jointsNamed(nodes, { rootMotion: { joint: "root" } }, rig, { graphs })).toEqual([]);
});
