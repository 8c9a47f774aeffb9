import { readFileSync } from "node:fs";
import { compile } from "@animgraph/runtime";
import { compileTolerant, inspectNode } from "@animgraph/runtime/authoring";
import { controllers } from "@animgraph/runtime/controllers";
import { loadGraph } from "@animgraph/runtime/load";
import { MathUtils, Quaternion, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { playOnceDocument } from "../clip-documents.ts";
import { Footprints } from "../testing/footprints.ts";
import { jointAt, lockedDocument, plainAndLocked, playScript } from "../testing/locked-play.ts";
import { readRig } from "../testing/rigs.ts";

const rig = await readRig("public/samples/mannequin.glb");
const { footLock, ...sample } = JSON.parse(readFileSync("public/samples/third-person.animgraph.json", "utf8"));
const graphs = [compile(sample, rig), compile({ ...sample, footLock }, rig)];
const nodes = {
  Body: { type: "reference", attributes: { animGraph: "third-person.animgraph.json" } },
  Feet: { type: "foot-lock", attributes: footLock, inputs: { pose: "Body.pose" } },
  Output: { type: "final-output", inputs: { pose: "Feet.pose" } },
};
const { graph: withNode } = await loadGraph(
  { ...sample, root: { type: "blend-tree", nodes }, layout: undefined },
  { url: "public/samples/feet.animgraph.json" },
);
const standing = graphs[0].createInstance().modelMatrices();
const UP = new Vector3(0, 1, 0);
const SIDES = ["L", "R"];

const pair = (of = graphs) => of.map((graph) => graph.createInstance());
/** The furthest that the lock has a foot from where the pose has it. */
const strayOf = ([plain, locked]) =>
  Math.max(...SIDES.map((side) => jointAt(plain, `foot.${side}`).distanceTo(jointAt(locked, `foot.${side}`))));

/** In degrees, and below 0 for a knee that bends backward. The mannequin's knees turn about their own X. */
function kneesOf(hero) {
  const pose = hero.localPose();
  return SIDES.map((side) => {
    const at = 10 * rig.joints.findIndex(({ name }) => name === `shin.${side}`);
    return MathUtils.radToDeg(2 * Math.atan(pose[at + 3] / pose[at + 6]));
  });
}

const gaits = [{}, { moveY: 0.4 }, { moveY: 1.4 }, { moveY: 4 }, { moveY: -1 }, { moveX: 0.75 }];
/** From standing, through every transition of the sample, and back to standing. */
const tour = (gait, lead) => [
  [lead, gait],
  [1.9, { jump: true }],
  [1.3, { hit: true }],
  [0.9, { crouch: true }],
  [0.8, { crouch: false }],
  [0.5, { jump: true }],
  [0.6, { grounded: false }],
  [1.2, { grounded: true }],
  [0.7, { crouch: true }],
  [0.5, { grounded: false, crouch: false }],
  [1.3, { grounded: true }],
  [1, { moveX: -0.75, moveY: 0 }],
  [0.9, gait],
  [2, { moveX: 0, moveY: 0 }],
];

test.each([
  [24, 0.7],
  [60, 0.85],
  [144, 1.1],
])("feet stay planted through every transition of the Third Person sample, at %d updates a second", (rate, lead) => {
  for (const gait of gaits) {
    const heroes = pair();
    const [plain, locked] = heroes.map((hero) => new Footprints(hero));
    let [straightest, nearest] = [Infinity, Infinity];
    playScript(heroes, tour(gait, lead), rate, (seconds) => {
      plain.take(seconds);
      locked.take(seconds);
      straightest = Math.min(straightest, ...kneesOf(heroes[1]));
      nearest = Math.min(nearest, jointAt(heroes[1], "foot.L").distanceTo(jointAt(heroes[1], "foot.R")));
    });
    const label = JSON.stringify(gait);
    expect(plain.worst.slide, label).toBeGreaterThan(0.2);
    expect(locked.worst.slide, label).toBeLessThan(0.03);
    // A foot that hovered would never slide.
    expect(locked.steps.length, label).toBeGreaterThanOrEqual(0.8 * plain.steps.length);
    expect(straightest, label).toBeGreaterThan(2);
    expect(nearest, label).toBeGreaterThan(0.07);
    expect(strayOf(heroes), label).toBeLessThan(0.03);
  }
});

test("a foot that a stop leaves out of place steps there, while the other stays down", () => {
  const heroes = pair([graphs[0], withNode]);
  const prints = new Footprints(heroes[1]);
  let furthest = 0;
  playScript(heroes, [[1.2, { moveY: 1.4 }]], 60, (seconds) => prints.take(seconds));
  playScript(heroes, [[2, { moveY: 0 }]], 60, (seconds) => {
    prints.take(seconds);
    furthest = Math.max(furthest, strayOf(heroes));
    expect(prints.feet.some(({ low }) => low.some(Boolean))).toBe(true);
  });
  expect(furthest).toBeGreaterThan(0.1);
  expect(strayOf(heroes)).toBeLessThan(0.03);
  expect(inspectNode(heroes[1], "Feet").guides.filter(({ kind }) => kind === "sphere")).toHaveLength(2);
});

describe("a character that the game moves", () => {
  /** `steer` changes where the prints have the character, after its root motion. */
  function placed(script, steer, { scale = 1, of = graphs } = {}) {
    const heroes = pair(of);
    const prints = heroes.map((hero) => new Footprints(hero, { standing }));
    const strays = [];
    playScript(heroes, script, 60, (seconds) => {
      for (const each of prints) {
        each.move();
        steer(each, seconds);
        each.hero.place(each.position.clone().multiplyScalar(scale).toArray(), each.rotation.toArray(), scale);
        each.take(seconds, { isMoved: true });
      }
      strays.push(strayOf(heroes));
    });
    return { slides: prints.map(({ worst }) => worst.slide), strays };
  }
  const walk = [[3, { moveY: 1.4 }]];
  const turning = (rate) => (each, seconds) =>
    each.rotation.multiply(new Quaternion().setFromAxisAngle(UP, rate * seconds));
  const pushing = (speed) => (each, seconds) => (each.position.z += speed * seconds);

  test.each([
    ["faster than its walk", walk, pushing(0.3), 1],
    ["faster than its walk, at three times the size", walk, pushing(0.3), 3],
    ["round a bend, at a tenth of the size", walk, turning(2), 0.1],
    ["round on the spot", [[3]], turning(1.5), 1],
  ])("%s keeps its feet planted", (_, script, steer, scale) => {
    const [plain, locked] = placed(script, steer, { scale }).slides;
    expect(plain).toBeGreaterThan(0.1);
    expect(locked).toBeLessThan(0.03);
  });

  const root = {
    type: "state-machine",
    entry: "walk",
    nodes: { walk: { type: "motion", attributes: { clips: [{ clip: "Walk" }] } } },
  };
  const clips = { Walk: { velocity: [0, 0, -1.4] } };
  const onTheSpot = plainAndLocked({ ...sample, clips, root, layout: undefined }, rig);

  test("with clips that have no root motion keeps its feet planted", () => {
    const [plain, locked] = placed([[3]], pushing(1.7), { of: onTheSpot }).slides;
    expect(plain).toBeGreaterThan(0.1);
    expect(locked).toBeLessThan(0.03);
  });

  test("nowhere, while its clip walks on the spot, is soon left as it is animated", () => {
    expect(Math.max(...placed([[4]], () => {}, { of: onTheSpot }).strays.slice(90))).toBeLessThan(0.01);
  });

  test("a little way round on the spot keeps its ankles still as well as its toes", () => {
    const hero = graphs[1].createInstance();
    const ankles = Array.from({ length: 12 }, (_, update) => {
      const rotation = new Quaternion().setFromAxisAngle(UP, 0.03 * update);
      hero.update(1 / 60);
      hero.place([0, 0, 0], rotation.toArray());
      return jointAt(hero, "foot.L").applyQuaternion(rotation);
    });
    expect(ankles.at(-1).distanceTo(ankles[1])).toBeLessThan(0.002);
  });

  test("on a lift or a train stands still", () => {
    expect(Math.max(...placed([[2]], pushing(2)).strays)).toBeLessThan(0.005);
  });

  test.each([
    ["a teleport", (each) => (each.position.x += 0.6)],
    ["an about-turn", turning(60 * Math.PI)],
  ])("by %s takes its feet along", (_, jump) => {
    const { strays } = placed(walk, (each, seconds) => Math.abs(each.seconds - 1.5) < 1e-3 && jump(each, seconds));
    const undisturbed = placed(walk, () => {}).strays;
    expect(strays).toEqual(undisturbed.map((stray) => expect.closeTo(stray, 4)));
  });
});

test("with Footplant IK after it, feet that stop on a slope are planted and on the ground", () => {
  const gradient = 0.2;
  const { root } = lockedDocument(sample);
  const ik = { ...root.nodes.lock, type: "footplant-ik", inputs: { pose: "lock.pose" } };
  const nodes = { ...root.nodes, ik, output: { type: "final-output", inputs: { pose: "ik.pose" } } };
  const document = { ...sample, layout: undefined, root: { ...root, nodes } };
  const [hero, level] = [compile(document, rig, { nodes: controllers }), graphs[1]].map((each) =>
    each.createInstance(),
  );
  hero.ground = ({ from, point, normal }) => {
    point.set([from[0], gradient * from[2], from[2]]);
    normal.set([0, 1, -gradient]);
    return true;
  };
  const prints = new Footprints(level);
  playScript(
    [hero, level],
    [
      [1.2, { moveY: 1.4 }],
      [0.5, { moveY: 0 }],
    ],
    60,
    (seconds) => {
      prints.take(seconds);
      hero.place([0, gradient * prints.position.z, prints.position.z]);
      for (const [side, { low }] of prints.feet.entries()) {
        const [onSlope, onLevel] = [hero, level].map((each) => jointAt(each, `foot.${SIDES[side]}`));
        if (prints.seconds < 1 || !low.every(Boolean)) continue;
        expect(onSlope.distanceTo(onLevel.setY(onLevel.y + gradient * onLevel.z))).toBeLessThan(0.01);
      }
    },
  );
  expect(prints.worst.slide).toBeLessThan(0.03);
});

test("a character that is posed at every fourth update keeps its feet planted, and a long gap puts them back", () => {
  const heroes = pair();
  const prints = new Footprints(heroes[1]);
  let updates = 0;
  playScript(heroes, tour({ moveY: 1.4 }, 1).slice(0, 5), 60, (seconds) => {
    prints.move();
    if (++updates % 4 === 0) prints.take(4 * seconds, { isMoved: true });
  });
  expect(prints.worst.slide).toBeLessThan(0.03);
  playScript(heroes, [[1.1]], 60, () => {});
  expect(strayOf(heroes)).toBe(0);
});

test("a snapshot from the middle of a step replays bit for bit, however often a pose is asked for", () => {
  const [hero, copy, other] = [0, 1, 2].map(() => graphs[1].createInstance());
  playScript(
    [hero],
    [
      [1.2, { moveY: 4 }],
      [0.3, { moveY: 0 }],
    ],
    60,
    () => hero.localPose(),
  );
  copy.restore(hero.snapshot());
  expect(copy.localPose()).toEqual(hero.localPose());
  playScript([hero, copy, other], [[1, { crouch: true }]], 60, () => {
    for (const each of [copy, other]) each.localPose();
    expect(copy.localPose()).toEqual(hero.localPose());
  });
  expect(copy.snapshot()).toEqual(hero.snapshot());
});

describe("a document's footLock", () => {
  const url = "public/samples/hero.animgraph.json";
  function expectAlike(...of) {
    const [one, other] = pair(of);
    playScript([one, other], tour({ moveY: 1.4 }, 0.5).slice(0, 4), 30, () => {
      expect(one.localPose().join()).toBe(other.localPose().join());
    });
  }

  test("is fetched by loadGraph, and plays as the node does", async () => {
    expectAlike((await loadGraph({ ...sample, footLock }, { url })).graph, withNode);
  });

  test("is ignored in a referenced graph", async () => {
    const body = { type: "reference", attributes: { animGraph: "body.json" } };
    const root = { type: "state-machine", entry: "body", nodes: { body } };
    const files = { "body.json": { ...sample, footLock } };
    expectAlike((await loadGraph({ ...sample, root, layout: undefined }, { url, files })).graph, graphs[0]);
  });

  test("stays out of the graphs that show and measure one clip", () => {
    expect(playOnceDocument({ ...sample, footLock }, "Walk")).toEqual(playOnceDocument(sample, "Walk"));
  });

  test("holds the feet through a change of clip set", () => {
    const [plain, locked] = [undefined, footLock].map((lock) => {
      const hero = compile({ ...sample, clipSets: { low: { Idle: "Crouch" } }, footLock: lock }, rig).createInstance();
      const prints = new Footprints(hero);
      for (const set of [undefined, "low", undefined]) {
        hero.useClipSet(set, { duration: 0.3 });
        playScript([hero], [[0.5]], 60, (seconds) => prints.take(seconds));
      }
      return prints.worst.slide;
    });
    expect(plain).toBeGreaterThan(0.03);
    expect(locked).toBeLessThan(0.01);
  });

  test("tells graphs apart by its joints, and not by a default that is written out", () => {
    const [plain, spelt, other] = [{}, { skipTwistJoints: true }, { leftToe: "foot.L" }].map(
      (more) => compile({ ...sample, footLock: { ...footLock, ...more } }, rig).program.fingerprint,
    );
    expect([spelt === plain, other === plain]).toEqual([true, false]);
  });

  test.each([
    [true, "invalid-value", ["footLock"]],
    [{ ...footLock, hips: "hips" }, "unknown-key", ["footLock", "hips"]],
    [{ ...footLock, hip: "hipps" }, "unknown-joint", ["footLock", "hip"]],
    [{ ...footLock, leftToe: "head" }, "bad-chain", ["footLock", "leftToe"]],
  ])("%j is reported in its place", (given, code, path) => {
    expect(compileTolerant({ ...sample, footLock: given }, rig).diagnostics).toMatchObject([{ code, path }]);
  });

  test.each([0.05, 0.3, 0.6, 2])("goes on from a state that is saved %f s into a stop", (seconds) => {
    const [hero, copy] = pair([graphs[1], graphs[1]]);
    const stop = [
      [1.2, { moveY: 1.4 }],
      [seconds, { moveY: 0 }],
    ];
    playScript([hero], stop, 60, () => hero.localPose());
    copy.loadState(JSON.parse(JSON.stringify(hero.saveState())));
    playScript([hero, copy], [[0.7], [0.7, { crouch: true }]], 60, () => {
      expect(strayOf([hero, copy])).toBeLessThan(0.001);
    });
  });
});
