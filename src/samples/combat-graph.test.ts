import { readFileSync } from "node:fs";
import { Footprints } from "@animgraph/pipeline/clips/testing/footprints.ts";
import { MotionChecks, Recorder } from "@animgraph/runtime/debug";
import { loadGraph } from "@animgraph/runtime/load";
import { MathUtils, Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";

const FILE = "public/samples/combat.animgraph.json";
const { graph } = await loadGraph(FILE);

const STILL = { run: false, velocity: [0, 0], retreat: false, turn: 0, block: false };
/** How to get into each state that lasts, and the seconds to spend in it. Velocities are as the character faces. */
const LASTING = {
  guard: [0.3, {}],
  block: [0.3, { block: true }],
  advance: [1, { velocity: [0, 1] }],
  slant: [1, { velocity: [0.7, 0.6] }],
  retreat: [1, { velocity: [0, -0.8], retreat: true }],
  start: [0.1, { run: true }],
  run: [1, { run: true }],
  left: [0.1, { turn: 90 }],
  right: [0.1, { turn: -90 }],
  around: [0.1, { turn: 180 }],
};
const ACTIONS = ["attack", "lunge", "roll", "vault", "hurt"];

/** By name, lists of seconds to play, each with the parameters to set first. `late` puts off the change. */
function scripts(late) {
  const changes = [
    ...ACTIONS.map((name) => [name, { [name]: true }]),
    ...["guard", "run", "advance", "slant", "retreat"].map((name) => [name, LASTING[name][1]]),
  ];
  const fromLasting = Object.entries(LASTING).flatMap(([from, [seconds, values]]) =>
    changes.map(([to, change]) => [
      `${from} to ${to}`,
      [
        [seconds + late, values],
        [1.6, { ...STILL, ...change }],
      ],
    ]),
  );
  const interrupted = ACTIONS.flatMap((first) =>
    ["roll", "hurt", "attack"].map((second) => [
      `${first} to ${second}`,
      [
        [0.25 + late, { [first]: true }],
        [1.6, { [second]: true }],
      ],
    ]),
  );
  const combos = [
    [0.5, 1.8],
    [0.5, 0.7, 2.2],
  ].map((waits) => [`${waits.length} cuts`, waits.map((seconds) => [seconds + late / 3, { attack: true }])]);
  return [...fromLasting, ...interrupted, ...combos];
}

/** Plays a script. Adds each change of state to `taken`, as the machine's path and the two states' names. */
function play(script, clipSet, taken, { rate = 60, watch, afterUpdate } = {}) {
  const hero = graph.createInstance();
  hero.useClipSet(clipSet);
  hero.update(0);
  watch?.(hero);
  const footprints = new Footprints(hero);
  const latest = { Moves: "Guard", Arms: "Free" };
  for (const [seconds, { velocity: [x, z] = [0, 0], changesGrip, ...values }] of [[0.2, {}], ...script]) {
    if (changesGrip) hero.useClipSet(clipSet ? undefined : "twoHanded");
    for (const [name, value] of Object.entries(values)) hero.set(name, value);
    for (let update = 0; update < Math.round(seconds * rate); update++) {
      const velocity = new Vector3(x, 0, z).applyQuaternion(footprints.rotation);
      hero.set("velocity", [velocity.x, velocity.z]);
      hero.update(1 / rate);
      footprints.move();
      hero.place(footprints.position.toArray(), footprints.rotation.toArray());
      footprints.take(1 / rate, { isMoved: true });
      afterUpdate?.(hero);
      for (const { state } of hero.stateChanges.filter(({ kind }) => kind === "enter")) {
        const [, machine, name] = /(.*)\/(.*)/.exec(state);
        taken.add(`${machine}: ${latest[machine]} to ${name}`);
        latest[machine] = name;
      }
    }
  }
  return footprints.worst.slide;
}

/** Each change of state that the file's transitions allow, in the form that `play` gives. */
function transitionsIn({ nodes, transitions }, path) {
  const own = (transitions ?? []).flatMap(({ from, allowTransitionsFrom = [from], to }) =>
    allowTransitionsFrom.map((source) => `${path}: ${source} to ${to}`),
  );
  const nested = Object.entries(nodes ?? {}).flatMap(([name, node]) =>
    transitionsIn(node, path ? `${path}/${name}` : name),
  );
  return [...own, ...nested];
}

test.each([undefined, "twoHanded"])(
  "at 60 updates a second with the clip set %s, a planted foot slides under 3 cm a step through every transition",
  (clipSet) => {
    const taken = new Set();
    const slides = [0, 0.3, 0.55].flatMap((late) =>
      scripts(late).map(([name, script]) => ({ name, late, slide: play(script, clipSet, taken) })),
    );
    expect(slides.filter(({ slide }) => slide >= 0.03)).toEqual([]);
    // A fall needs a physics engine, so the tests of the combat example take those transitions.
    const all = transitionsIn(JSON.parse(readFileSync(FILE, "utf8")).root).filter((each) => !each.startsWith("Falls:"));
    expect(all.length).toBeGreaterThan(50);
    expect(all.filter((transition) => !taken.has(transition))).toEqual([]);
  },
);

test.each([24, 144])("the same holds at %i updates a second", (rate) => {
  const slides = [0.15, 0.45].flatMap((late) =>
    scripts(late).map(([name, script]) => ({ name, late, slide: play(script, undefined, new Set(), { rate }) })),
  );
  expect(slides.filter(({ slide }) => slide >= 0.03)).toEqual([]);
});

/** What the motion checks say of each script whose name matches. */
function findingsIn(pattern, lates, rate) {
  const chosen = lates.flatMap(scripts).filter(([name]) => pattern.test(name));
  expect(chosen.length).toBeGreaterThanOrEqual(2 * lates.length);
  return chosen.flatMap(([name, script]) => {
    let checks;
    play(script, undefined, new Set(), { rate, watch: (hero) => (checks = new MotionChecks(new Recorder(hero))) });
    checks.update();
    return checks.findings.map(({ sentence }) => `${name}: ${sentence}`);
  });
}

test.each([60, 144])("no joint jumps when a warped walk reverses, at %i updates a second", (rate) => {
  expect(findingsIn(/advance to retreat|retreat to advance/, [0, 0.05, 0.15, 0.45, 0.55], rate)).toEqual([]);
});

test.each([24, 30, 60])("no joint jumps in any transition, at %i updates a second", (rate) => {
  expect(findingsIn(/./, [0.1, 0.45], rate)).toEqual([]);
});

test("no joint jumps when a move or a blow cuts a run short, in any frame of its cycle", () => {
  const lates = Array.from({ length: 44 }, (_, frame) => frame / 60);
  expect(findingsIn(/^run to (attack|lunge|roll|vault|hurt)/, lates, 60)).toEqual([]);
});

test.each([24, 30])("the hip does not plunge after a foot that a run leaves behind, at %i updates a second", (rate) => {
  expect(findingsIn(/^run to (roll|vault)/, [0.63, 0.67], rate)).toEqual([]);
});

/** A joint's local rotation after each update of a script. */
function rotationsOf(name, script, rate) {
  const at = 10 * graph.rig.joints.findIndex((joint) => joint.name === name) + 3;
  const rotations = [];
  const afterUpdate = (hero) => rotations.push(new Quaternion().fromArray(hero.localPose(), at).normalize());
  play(script, undefined, new Set(), { rate, afterUpdate });
  return rotations;
}

const turnsOf = (rotations) => rotations.slice(1).map((to, index) => MathUtils.radToDeg(to.angleTo(rotations[index])));

test("a knee that a blow stretches in a lunge straightens by less than the 8° of a pop in each update", () => {
  const script = [
    [0.7, { lunge: true }],
    [0.1, { hurt: true }],
  ];
  expect(Math.max(...turnsOf(rotationsOf("shin.R", script, 60)).slice(-6))).toBeLessThan(8);
});

test.each([
  ["forearm.R", "roll", {}],
  ["forearm.R", "lunge", {}],
  ["hips", "hurt", LASTING.slant[1]],
])("the fast turn of %s at %s is continuous: 8 times the rate splits it into small steps", (joint, action, before) => {
  const script = [
    [1, before],
    [1, { [action]: true }],
  ];
  const [coarse, fine] = [30, 240].map((rate) => Math.max(...turnsOf(rotationsOf(joint, script, rate)).slice(-rate)));
  expect(coarse).toBeGreaterThan(19);
  // A steady turn would give an eighth, and a jump all of it.
  expect(fine).toBeLessThan(coarse / 6);
});

test.each(Object.keys(LASTING))("a change of grip in %s slides no foot by 3 cm", (state) => {
  const [seconds, values] = LASTING[state];
  for (const clipSet of [undefined, "twoHanded"]) {
    for (let late = 0; late < 1; late += 0.15) {
      const script = [
        [seconds + late, values],
        [1, { ...values, changesGrip: true }],
      ];
      expect(play(script, clipSet, new Set()), `${late} s late`).toBeLessThan(0.03);
    }
  }
});
