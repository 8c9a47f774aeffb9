import { describe, expect, test } from "vitest";
import { compileTolerant, inspectNode, packClips } from "../../authoring.ts";
import { inspectMatching, inspectTakes } from "../../debug/index.ts";
import { readPackedClips } from "../../load/index.ts";
import { SURVEY_CHANNELS } from "../../packed/pack-format.ts";
import { documentOf, expectNear, jointOf, motion, play, positionOf, run } from "../../testing/graphs.ts";
import { go, machine, machineDocument, when } from "../../testing/machines.ts";
import { about, product, turn } from "../../testing/pose-model.ts";
import { CHANNELS } from "./matching/survey.ts";
import {
  files,
  LOOPS,
  mannequin,
  matching,
  matchingDocument,
  playMatching,
  settingsWith,
  settle,
  stickAt,
  TAKES,
  WALK,
} from "./matching/testing/takes.ts";

const { graph: captured } = playMatching(TAKES);
const playing = (hero) => inspectMatching(hero, "out").playing;

function steer(hero, first, last, each = () => {}) {
  return Array.from({ length: last - first }, (_, at) => {
    hero.set("velocity", stickAt(first + at));
    hero.update(1 / 60);
    const { t, r } = hero.rootMotion;
    return [...t, ...r, hero.events.map(({ name }) => name), each(hero)];
  });
}

describe("steering", () => {
  test.each([
    ["takes", TAKES, [1.2, 0, 0]],
    ["takes", TAKES, [-2, 5, -2]],
    ["loops", LOOPS, [0, 0, -1.2]],
    ["loops", LOOPS, [3.5, 0, 0]],
    ["loops", LOOPS, [0.8, 0, 0]],
    ["loops with strafes", [...LOOPS, "StrafeLeft", "StrafeForwardLeft", "WalkBackward"], [1.4, 0, 0]],
  ])("%s follow a velocity over the ground and face it, then stand (%#)", (_, clips, [x, y, z]) => {
    const { hero, codes } = playMatching(clips);
    expect(codes).toEqual([]);
    const speed = Math.hypot(x, z);
    const going = settle(hero, [x, y, z], run(hero, 1));
    expectNear(going.velocity, [x, 0, z], 0.05 * speed);
    expectNear(going.facing, [x / speed, 0, z / speed], Math.sin(Math.PI / 18));
    hero.set("velocity", [0, 0, 0]);
    run(hero, 1.5);
    expectNear(run(hero, 3).t, [0, 0, 0], 0.05);
  });

  test("the velocity is in the world, however the character is turned and scaled there", () => {
    const hero = captured.createInstance();
    const r = about("y", 120);
    hero.place([5, 0, 5], r, 2);
    expectNear(settle(hero, [3, 0, 0], { t: [0, 0, 0], r }).velocity, [1.5, 0, 0], 0.08);
  });

  test("with a facing, it strafes", () => {
    const { hero } = playMatching([...LOOPS, "StrafeLeft", "WalkBackward"]);
    hero.set("facing", [0, 0, 5]);
    // To the right, by the mirror image of the strafe to the left.
    const strafing = settle(hero, [-0.75, 0, 0]);
    expectNear([...strafing.velocity, ...strafing.facing], [-0.75, 0, 0, 0, 0, 1], 0.1);
    expect(playing(hero)).toMatchObject({ clip: "StrafeLeft", mirrored: true });
    const backing = settle(hero, [0, 0, -1], strafing);
    expectNear([...backing.velocity, ...backing.facing], [0, 0, -1, 0, 0, 1], 0.1);
  });

  test("standing, it turns on the spot to a facing", () => {
    const hero = captured.createInstance();
    run(hero, 1);
    hero.set("facing", [1, 0, 0]);
    const { facing, t } = settle(hero, [0, 0, 0]);
    expectNear(facing, [1, 0, 0], 0.26);
    expectNear(t, [0, 0, 0], 0.3);
  });

  test("as a state, it knows how the states before it turned the character", () => {
    const states = { spin: motion("Spin"), out: matching(LOOPS) };
    const settings = settingsWith({ clips: { Spin: { animation: "Idle", turnRate: 90 } } });
    const root = machine(states, [go("spin", "out", [when("tag", "==", "go")])]);
    const hero = compileTolerant(machineDocument(root, settings), mannequin, { files }).graph.createInstance();
    const spun = run(hero, 1);
    hero.set("tag", "go");
    expectNear(settle(hero, [0, 0, 1.4], spun).velocity, [0, 0, 1.4], 0.07);
  });

  test("it goes nearly the same way at any frame rate", () => {
    const [fine, ...others] = [1 / 240, 1 / 30, 0.5].map((dt) => {
      const hero = captured.createInstance();
      hero.set("velocity", [2, 0, 0]);
      return run(hero, 6, dt).t;
    });
    for (const other of others) expectNear(other, fine, 0.5);
  });
});

describe("takes as they come", () => {
  /** The mannequin's walk from another corner of the studio, with no root joint, 4 cm in the air, after a T-pose. */
  function strayWalk() {
    const hero = play(mannequin, { out: motion("Walk") }, { rootMotion: { joint: "root" } });
    const heading = about("y", 140);
    const poses = Array.from({ length: 65 }, (_, frame) => {
      hero.update(frame > 0 ? 1 / 30 : 0);
      return mannequin.joints.map(({ name, bind }) => {
        const { t, r } = jointOf(hero, name);
        if (frame === 0) return bind;
        if (name !== "hips") return { t, r };
        const [x, y, z] = turn(heading, [t[0], t[1], t[2] + (WALK.speed * frame) / 30]);
        return { t: [x + 7, y + 0.04, z - 3], r: product(heading, r) };
      });
    });
    const times = Float32Array.from(poses.keys(), (frame) => frame / 30);
    const tracks = mannequin.joints.flatMap((_, target) =>
      Object.entries({ translation: "t", rotation: "r" }).map(([channel, part]) => {
        const values = Float32Array.from(poses.flatMap((pose) => pose[target][part]));
        return { channel, target, interpolation: "linear", times, values };
      }),
    );
    return { ...mannequin, animations: [...mannequin.animations, { name: "Stray", duration: times.at(-1), tracks }] };
  }
  const rig = strayWalk();

  test.each([{ joint: "root" }, { joint: "hips" }, { joint: "hips", yaw: false }, {}])(
    "a short take from anywhere walks on for good, over its origin and on the floor, with root motion %j",
    (rootMotion) => {
      const { hero, codes } = playMatching(["Idle", "Stray"], { lockFeet: false }, { rootMotion }, rig);
      expect(codes).toEqual([]);
      expectNear(settle(hero, [0, 0, 1.4]).velocity, [0, 0, 1.4], 0.05);
      const rest = positionOf(playMatching([]).hero, "foot.L")[1];
      const heights = Array.from({ length: 300 }, () => {
        hero.update(1 / 60);
        const [x, , z] = positionOf(hero, "hips");
        expectNear([x, z], [0, 0], 0.06);
        expectNear(jointOf(hero, "root").t, [0, 0, 0]);
        expect(positionOf(hero, "hand.L")[1]).toBeLessThan(1.15);
        return Math.min(positionOf(hero, "foot.L")[1], positionOf(hero, "foot.R")[1]);
      });
      expectNear(heights.sort((a, b) => a - b)[30], rest, 0.012);
    },
  );

  test("a joint beside the hips goes along if the take moves it, and otherwise stays by the character", () => {
    const stray = rig.animations.at(-1);
    const hips = rig.joints.findIndex(({ name }) => name === "hips");
    const [target, prop] = [rig.joints.length, rig.joints.length + 1];
    const joints = ["target", "prop"].map((name, at) => ({ ...rig.joints[hips], name, node: 900 + at }));
    const moved = stray.tracks.find((track) => track.target === hips && track.channel === "translation");
    const still = { ...moved, target: prop, times: Float32Array.of(0), values: Float32Array.of(1, 1, 0) };
    const animations = [{ ...stray, tracks: [...stray.tracks, { ...moved, target }, still] }];
    const { hero } = playMatching(
      ["Stray"],
      { lockFeet: false, mirror: false },
      {},
      { ...rig, joints: [...rig.joints, ...joints], animations },
    );
    settle(hero, [0, 0, 1.4]);
    expectNear(positionOf(hero, "target"), positionOf(hero, "hips"), 1e-3);
    expectNear(positionOf(hero, "prop"), [1, 1, 0]);
  });

  test("a wave between the moves is left out, unless that is turned off", () => {
    const clips = ["Idle", "Stand", "Wave"];
    const reasons = (attributes) =>
      inspectTakes(playMatching(clips, attributes).graph, "out").takes.map(({ unplayable }) =>
        unplayable.map(({ reason }) => reason),
      );
    expect(reasons({})).toEqual([[], [], ["gesture"]]);
    expect(reasons({ skipGestures: false })).toEqual([[], [], []]);
  });

  test("it stands as high as it walks, though the takes rest for longer on the floor", () => {
    const getUp = mannequin.animations.find(({ name }) => name === "GetUpFaceUp");
    const tracks = getUp.tracks.map((track) => ({
      ...track,
      times: track.times.slice(0, 1),
      values: track.values.slice(0, track.values.length / track.times.length),
    }));
    const lying = { ...mannequin, animations: [...mannequin.animations, { name: "Lie", duration: 10, tracks }] };
    const { hero, graph } = playMatching(["Idle", "Walk", "Lie"], {}, {}, lying);
    expect(inspectTakes(graph, "out").takes.map(({ unplayable }) => unplayable.length)).toEqual([0, 0, 1]);
    settle(hero, [0, 0, 1.4]);
    expectNear(settle(hero, [0, 0, 0]).velocity, [0, 0, 0], 0.01);
    expect(playing(hero).clip).toBe("Idle");
  });

  test("the takes are measured again for another toe, as in a graph that never had the first", () => {
    const withTip = () => {
      const parent = mannequin.joints.findIndex(({ name }) => name === "toe.L");
      const toe = mannequin.joints[parent];
      const tip = { ...toe, name: "tip", node: 900, parent, bind: { ...toe.bind, t: [0, 0, 0.1] } };
      return { ...mannequin, joints: [...mannequin.joints, tip] };
    };
    const edited = withTip();
    playMatching(["Idle", "Walk"], {}, {}, edited);
    const [again, afresh] = [edited, withTip()].map((each) => {
      const { hero } = playMatching(["Idle", "Walk"], { leftToe: "tip" }, {}, each);
      return steer(hero, 0, 120, () => inspectMatching(hero, "out").search.chosen.cost);
    });
    expect(again).toEqual(afresh);
  });

  test("a take that was authored in place moves by its clip's velocity", () => {
    const clips = { InPlace: { animation: "Walk", velocity: [0, 0, 1] } };
    const { graph } = playMatching(["Idle", "InPlace"], {}, { clips });
    expectNear(inspectTakes(graph, "out").topSpeed, WALK.speed + 1, 0.02);
  });
});

describe("events", () => {
  test("it finds a footstep for each foot in each cycle", () => {
    const { hero } = playMatching(LOOPS);
    settle(hero, [0, 0, WALK.speed]);
    const { names } = run(hero, 10 * WALK.duration);
    expect(Math.abs(names.length - 20)).toBeLessThanOrEqual(1);
    expect(names.filter((name, at) => name === names[at - 1] || !/^(left|right)Step$/.test(name))).toEqual([]);
  });

  test("a take's own events fire, with the other side's names when mirrored, in place of found footsteps", () => {
    const clips = { StrafeLeft: { events: [{ name: "leftStep", time: 0.2, payload: 7 }] } };
    const mirror = { ...settingsWith().mirror, events: { leftStep: "rightStep" } };
    const { hero } = playMatching(["Idle", "StrafeLeft"], {}, { clips, mirror });
    hero.set("facing", [0, 0, 1]);
    for (const [x, name] of [
      [0.75, "leftStep"],
      [-0.75, "rightStep"],
    ]) {
      settle(hero, [x, 0, 0]);
      const { events } = run(hero, 4);
      expect(events).toEqual(Array(5).fill(expect.objectContaining({ name, clip: "StrafeLeft", payload: 7 })));
    }
  });

  test("an excluded stretch never plays", () => {
    const clips = { Stand: { file: "takes.glb", events: [{ name: "exclude", time: 2, end: 6 }] } };
    const { hero, graph } = playMatching(["Stand"], {}, { clips });
    const times = Array.from({ length: 1200 }, () => (hero.update(1 / 60), playing(hero).time));
    expect(times.filter((time) => time >= 2 && time <= 6)).toEqual([]);
    expect(new Set(times.map((time) => Math.floor(30 * time))).size).toBeGreaterThan(45);
    const [{ start, end, reason }] = inspectTakes(graph, "out").takes[0].unplayable;
    expect([start, end, reason]).toEqual([expect.closeTo(2), expect.closeTo(6), "excluded"]);
  });

  test("two graphs with the same take each exclude their own stretch", () => {
    const graphs = [2, 4].map((time) => {
      const clips = { Stand: { file: "takes.glb", events: [{ name: "exclude", time, end: 6 }] } };
      return playMatching(["Stand"], {}, { clips }).graph;
    });
    const starts = graphs.map((graph) => inspectTakes(graph, "out").takes[0].unplayable[0].start);
    expect(starts).toEqual([expect.closeTo(2), expect.closeTo(4)]);
  });

  const whole = (end) => ({ events: [{ name: "low", time: 0, end }] });
  const tagged = { clips: { Crouch: whole(2), CrouchWalk: whole(1.2) } };

  test("the tag chooses among tagged frames, and any other text among the rest", () => {
    const { hero } = playMatching([...LOOPS, "Crouch", "CrouchWalk"], { tags: ["low"] }, tagged);
    const clipWith = (tag, speed) => (hero.set("tag", tag), settle(hero, [0, 0, speed]), playing(hero).clip);
    expect([clipWith("low", 0), clipWith("low", 1), clipWith("", 1), clipWith("low", 1), clipWith("what", 0)]).toEqual([
      "Crouch",
      "CrouchWalk",
      "Walk",
      "CrouchWalk",
      "Idle",
    ]);
  });
});

describe("among other nodes", () => {
  const settings = settingsWith({ clips: { Walk: { events: [{ name: "lap", time: 0.5 }] } } });
  const create = (document) => compileTolerant(document, mannequin, { files }).graph.createInstance();
  const blend = (pose1, pose2, weight, attributes) => ({
    type: "blend-two",
    attributes,
    inputs: { pose1, pose2, weight },
  });

  test.each(["full-clip", "event-track"])("a clip that follows it by %s sync keeps its own tempo", (syncMode) => {
    const out = blend("move.pose", "walk.pose", 0.75, { syncMode });
    const hero = create(documentOf({ move: matching(["Stand"]), walk: motion("Walk"), out }, settings));
    expect(run(hero, 3 * WALK.duration).names).toEqual(["lap", "lap", "lap"]);
  });

  test("a transition does not wait for an exit time in whichever take is playing", () => {
    const transition = { ...go("out", "walk", [when("tag", "==", "go")]), exitTime: 0.99 };
    const root = machine({ out: matching(["Stand"]), walk: motion("Walk") }, [transition]);
    const hero = create(machineDocument(root, settings));
    run(hero, 0.5);
    hero.set("tag", "go");
    hero.update(1 / 60);
    expect(hero.isIn("walk")).toBe(true);
  });

  test("it says that the velocity is out of range only once it has weight", () => {
    const out = blend("idle.pose", "move.pose", { parameter: "weight" });
    const parameters = { ...settings.parameters, weight: { type: "float" } };
    const hero = create(documentOf({ idle: motion("Idle"), move: matching(LOOPS), out }, { ...settings, parameters }));
    hero.set("velocity", [0, 0, 50]);
    const countWith = (weight) => {
      hero.set("weight", weight);
      return run(hero, 1).names.filter((name) => name === "outOfRange").length;
    };
    expect([0, 1, 1].map(countWith)).toEqual([0, 1, 0]);
  });
});

describe("logic", () => {
  test("a server that never asks for a pose goes the same way, bit for bit", () => {
    const posed = steer(captured.createInstance(), 0, 900, (hero) => void hero.localPose());
    expect(steer(captured.createInstance(), 0, 900)).toEqual(posed);
  });

  test("a snapshot replays bit for bit, whatever other characters search for meanwhile", () => {
    const [hero, other, stranger] = [0, 0, 5].map((seed) => captured.createInstance({ seed }));
    const pose = (each) => [...each.localPose()];
    steer(hero, 0, 200, pose);
    other.restore(hero.snapshot());
    const disturbed = steer(other, 200, 500, (each) => (steer(stranger, 90, 92, pose), pose(each)));
    expect(disturbed).toEqual(steer(hero, 200, 500, pose));
  });

  test.each([100, 250, 433])("a state that is saved in frame %i goes on along the same path", (frame) => {
    const [hero, other] = [captured.createInstance(), captured.createInstance()];
    steer(hero, 0, frame);
    other.loadState(JSON.parse(JSON.stringify(hero.saveState())));
    const [a, b] = [hero, other].map((each) => run(each, 1));
    expectNear([...b.t, ...b.r], [...a.t, ...a.r], 0.01);
    expect(playing(other).clip).toBe(playing(hero).clip);
  });

  test("a saved turn counts from the placement that it was saved with, and from no other", () => {
    const [start, elsewhere] = [
      { t: [3, 0, 0], r: about("y", 30) },
      { t: [0, 0, 0], r: about("y", 0) },
    ];
    const [hero, same, moved] = [start, start, elsewhere].map(({ t, r }) => {
      const each = captured.createInstance();
      each.place(t, r);
      return each;
    });
    const going = settle(hero, [1.4, 0, 0], start);
    for (const [other, from] of [
      [same, going],
      [moved, elsewhere],
    ]) {
      other.loadState(JSON.parse(JSON.stringify(hero.saveState())));
      expectNear(settle(other, [1.4, 0, 0], from).velocity, [1.4, 0, 0], 0.1);
    }
  });

  test.each([
    ["seeds", (at) => captured.createInstance({ seed: at })],
    ["places", (at, hero = captured.createInstance()) => (hero.place([at % 10, 0, Math.floor(at / 10)]), hero)],
  ])("a crowd with one stick and different %s spreads its searches over the frames", (_, create) => {
    const crowd = Array.from({ length: 60 }, (_, at) => create(at));
    for (const hero of crowd) steer(hero, 0, 1);
    const hasJustSearched = (hero) => inspectMatching(hero, "out").search.secondsAgo < 1.001 / 60;
    const counts = Array.from({ length: 110 }, (_, frame) => {
      for (const hero of crowd) steer(hero, frame + 1, frame + 2);
      return crowd.filter(hasJustSearched).length;
    });
    // Six frames lie between a character's searches, so an even share is 10.
    expect(Math.max(...counts)).toBeLessThanOrEqual(22);
    expect(counts.reduce((sum, count) => sum + count)).toBeGreaterThan(700);
  });

  test("packed takes choose the very same frames", () => {
    const document = matchingDocument(["Stand", "WalkStarts", "Run"]);
    const packed = packClips(document, mannequin, { clipsFile: "clips", files, error: 10 });
    const { graph } = compileTolerant(packed.document, readPackedClips(packed.bytes, mannequin));
    const { hero } = playMatching(["Stand", "WalkStarts", "Run"]);
    expect(steer(graph.createInstance(), 0, 700)).toEqual(steer(hero, 0, 700));
    expect(SURVEY_CHANNELS).toBe(CHANNELS);
  });

  test("an edit of the takes while it plays starts it afresh", () => {
    const hero = captured.createInstance();
    const going = settle(hero, [0, 0, 1.4]);
    hero.swap(playMatching(LOOPS).graph);
    expectNear(settle(hero, [0, 0, 1.4], going).velocity, [0, 0, 1.4], 0.07);
  });
});

describe("explanations", () => {
  test("the frame that won is the cheapest, and is the one that plays", () => {
    const hero = captured.createInstance();
    const searches = steer(hero, 0, 600, (each) => ({ ...inspectMatching(each, "out") })).map((frame) => frame.at(-1));
    for (const { search, playing: now, playRate } of searches) {
      const { chosen, carryingOn, runnersUp, jumped, secondsAgo } = search;
      expect(runnersUp).toHaveLength(4);
      expect(chosen.cost).toBeLessThanOrEqual(
        Math.min(carryingOn?.cost ?? Infinity, ...runnersUp.map(({ cost }) => cost)) + 1e-4,
      );
      expect(jumped).toBe(chosen !== carryingOn);
      expect([now.clip, now.mirrored]).toEqual([chosen.clip, chosen.mirrored]);
      expectNear(now.time, chosen.time + playRate * secondsAgo, 0.09);
    }
    expect(new Set(searches.map(({ search }) => search.jumped))).toEqual(new Set([true, false]));
  });

  test("asking changes nothing", () => {
    const ask = (hero) => {
      expect(inspectMatching(hero, "out").search).toBeDefined();
    };
    const asked = steer(captured.createInstance(), 0, 400, ask);
    expect(asked).toEqual(steer(captured.createInstance(), 0, 400));
  });

  test("both paths lead a second ahead in the world", () => {
    const { hero } = playMatching(LOOPS);
    hero.place([10, 0, 0], about("y", 90));
    settle(hero, [WALK.speed, 0, 0]);
    const { wantedPath, matchedPath } = inspectMatching(hero, "out");
    for (const { position, facing } of [wantedPath.at(-1), matchedPath.at(-1)])
      expectNear([...position, ...facing], [10 + WALK.speed, 0, 0, 1, 0, 0], 0.1);
  });
});

describe("what it cannot do", () => {
  function keepsPlaying(hero) {
    const poses = steer(hero, 0, 300, (each) => [...each.localPose()]);
    for (const dt of [0, 1e-12, 1e9]) {
      hero.update(dt);
      poses.push([...hero.rootMotion.t, [...hero.localPose()]]);
    }
    expect(poses.flat(2).filter((value) => typeof value === "number" && !Number.isFinite(value))).toEqual([]);
    return new Set(poses.map((frame) => String(frame.at(-1)))).size;
  }
  const cut = (end) => ({ clips: { Cut: { animation: "Walk", trim: { end } } } });
  const events = (...list) => ({ clips: { Walk: { events: list } } });

  test.each([
    ["no clips", [], {}, {}, "no-clips", 1],
    ["one short clip", ["Cut"], {}, cut(0.2), "few-takes", 100],
    ["one pose", ["Cut"], {}, cut(0), "few-takes", 1],
    ["no feet", LOOPS, { leftFoot: "", rightFoot: "" }, {}, "bad-chain", 100],
    ["no feet and no hip", LOOPS, { leftFoot: "", rightFoot: "", hip: "" }, {}, "bad-chain", 100],
    ["a knee for a foot", LOOPS, { leftFoot: "shin.L" }, {}, "bad-chain", 100],
    ["no mirror pairs", LOOPS, {}, { mirror: {} }, "no-mirror-pairs", 100],
    ["a take twice", [...LOOPS, "Walk"], {}, {}, "same-position", 100],
    ["an additive take", [...LOOPS, "Lean"], {}, { clips: { Lean: { additive: "bind" } } }, "unexpected-additive", 100],
    ["a tag that no take has", LOOPS, { tags: ["low"] }, {}, "unknown-event", 100],
    ["an exclusion with no end", LOOPS, {}, events({ name: "exclude", time: 0 }), "invalid-value", 100],
  ])("with %s it keeps playing, and names the problem", (_, clips, attributes, settings, code, poses) => {
    const { hero, diagnostics } = playMatching(clips, attributes, settings);
    expect(diagnostics).toMatchObject([{ severity: "warning", code }]);
    expect(keepsPlaying(hero)).toBeGreaterThanOrEqual(poses);
  });

  test("with no feet it still follows the velocity", () => {
    const { hero } = playMatching(TAKES, { leftFoot: "", rightFoot: "", hip: "" });
    expectNear(settle(hero, [1.4, 0, 0]).velocity, [1.4, 0, 0], 0.1);
  });

  test("a take past the limit of hours is left out at once", () => {
    const [idle] = mannequin.animations;
    const rig = { ...mannequin, animations: [...mannequin.animations, { ...idle, name: "Long", duration: 1e9 }] };
    const { hero, codes } = playMatching([...LOOPS, "Long"], {}, {}, rig);
    expect([codes, inspectNode(hero, "out").clips[0].clip]).toEqual([["limit-exceeded"], "Idle"]);
  });

  test("with 1,000 tags, that limit is 24 minutes", () => {
    const [idle] = mannequin.animations;
    const rig = { ...mannequin, animations: [...mannequin.animations, { ...idle, name: "Long", duration: 24 * 60 }] };
    const tags = Array.from({ length: 1000 }, (_, at) => `tag ${at}`);
    expect(playMatching(["Idle", "Long"], { tags }, {}, rig).codes).toContain("limit-exceeded");
  });

  test.each([50, 1e300])("a velocity of %d m/s runs as fast as the takes allow, and says so once", (speed) => {
    const { hero } = playMatching(LOOPS);
    hero.set("velocity", [speed, 0, 0]);
    const { events } = run(hero, 1);
    expect(events.filter(({ name }) => name === "outOfRange")).toMatchObject([
      { payload: { message: /faster than any take/ } },
    ]);
    expect(inspectMatching(hero, "out").problem).toMatch(/faster than any take/);
    const { velocity, names } = settle(hero, [speed, 0, 0]);
    expectNear(Math.hypot(...velocity), 1.2 * 4, 0.2);
    expect(names).not.toContain("outOfRange");
  });

  test("a strafe that no take has keeps to the velocity, and says so", () => {
    const { hero } = playMatching(LOOPS);
    hero.set("facing", [0, 0, 1]);
    expectNear(settle(hero, [1.4, 0, 0]).velocity, [1.4, 0, 0], 0.25);
    expect(inspectMatching(hero, "out").problem).toMatch(/facing this way/);
  });
});
