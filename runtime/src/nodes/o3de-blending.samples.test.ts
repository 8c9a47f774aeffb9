// O3DE's own test figures, played through real graphs. Its labels become our ids in kebab-case.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inspectBlendSpace, inspectNode } from "../authoring.ts";
import { expectJoint, expectNear, jointOf, motion, phaseOf, play, run, weightsOf } from "../testing/graphs.ts";
import { IDENTITY } from "../testing/pose-model.ts";
import { dialClip, dialRig, held, makeRig, ramp } from "../testing/rigs.ts";

const cases = JSON.parse(readFileSync("../shared/vectors/o3de-blending.json", "utf8")).filter(
  ({ node }) => node !== "State Machine",
);
const idOf = (label) => label?.replace(" based", "").replaceAll(/[()]/g, "").toLowerCase().replaceAll(" ", "-");
const pose = ({ q, ...parts } = {}) => (q ? { ...parts, r: q } : parts);
const byIndex = (list, entry) => Object.fromEntries(list.map(entry));
const dials = (durations) => dialRig(byIndex(durations, (duration, index) => [`c${index}`, dialClip(duration)]));
const motions = (list) => byIndex(list, (_, index) => [`c${index}`, motion(`c${index}`)]);
const wires = (list) => byIndex(list, (_, index) => [`pose${index}`, `c${index}.pose`]);
const timeOf = (hero) => jointOf(hero, "dial").t[0];
const rootMotion = { joint: "root" };

function pair(type, attributes, inputs) {
  return { ...motions([0, 1]), out: { type, attributes, inputs: { pose1: "c0.pose", pose2: "c1.pose", ...inputs } } };
}

function expectAroundLoop(time, expected, duration, tolerance) {
  expectNear(time - duration * Math.round((time - expected) / duration), expected, tolerance);
}

function algebra({ node, inputs: { pose1, pose2, bind, weight, additive }, expected, tolerance }) {
  const rig = makeRig({ j: pose(bind) }, { c0: held("j", pose(pose1)), c1: held("j", pose(pose2)) });
  const nodes = pair(idOf(node), additive ? { additiveBlend: true } : {}, weight === undefined ? {} : { weight });
  const { q, ...rest } = expected;
  const joint = jointOf(play(rig, nodes), "j");
  expectJoint(joint, rest, tolerance);
  if (q) expectNear(joint.r, q, tolerance);
}

/** A Motion that has played up to a time of its clip. */
function motionAt(time, { duration, reverse, loop = true, playSpeed = 1 }, events) {
  const hero = play(
    dials([duration]),
    { out: motion("c0", { reverse, loop, playSpeed }) },
    { clips: { c0: { events } } },
  );
  hero.update((reverse ? duration - time : time) / playSpeed);
  return hero;
}

function clock({ inputs, expected, tolerance }) {
  const hero = motionAt(inputs.time, inputs, [{ name: "end", time: inputs.reverse ? 0 : inputs.duration }]);
  if (inputs.dt < 0) {
    const before = hero.snapshot();
    expect(() => hero.update(inputs.dt)).toThrow(RangeError);
    expect(hero.snapshot()).toEqual(before);
  } else hero.update(inputs.dt);
  expectNear(timeOf(hero), expected.time, tolerance);
  expect(hero.events.length > 0).toBe(expected.reachedEnd);
  const phase = phaseOf(hero);
  hero.update(0.01);
  expect(phaseOf(hero) === phase).toBe(expected.frozen);
}

function clipEvents({ inputs, expected }) {
  const events = inputs.eventTimesOrRanges.map((entry) => {
    const [time, end] = [entry].flat();
    return { name: "e", time, end, payload: { start: time, end: end ?? time } };
  });
  const hero = motionAt(inputs.fromTime, inputs, events);
  const ahead = (inputs.toTime - inputs.fromTime) * (inputs.reverse ? -1 : 1);
  hero.update((ahead + inputs.duration) % inputs.duration);
  const fired = hero.events.map(({ kind, payload }) =>
    kind === "end" ? [payload.end, "end"] : [payload.start, "start"],
  );
  expect(fired).toEqual(expected.fired);
}

/** A follower whose markers are a second apart shows, in its whole seconds, which segment it was put in. */
function followedSegment(leader, follower, seconds) {
  const markers = ({ names, times }) => ({ markers: names.map((name, index) => ({ name, time: times[index] })) });
  const count = follower.names.length;
  const clips = { c0: markers(leader), c1: markers({ ...follower, times: [...follower.names.keys()] }) };
  const rig = dials([leader.duration, count]);
  const hero = play(rig, pair("blend-two", {}, { weight: 0 }), { clips });
  hero.update(follower.start);
  hero.swap(play(rig, pair("blend-two", { syncMode: "event-track" }, { weight: 0 }), { clips }).graph);
  hero.update(seconds);
  const segment = Math.floor(phaseOf(hero, "c1") * count);
  return [segment, (segment + 1) % count];
}

function syncTrack({ inputs, expected }) {
  const { markerTimes: times, duration, time, markerNames, searchFromIndex, wantedPair } = inputs;
  if (times) {
    const names = times.map(String);
    expect(followedSegment({ names, times, duration }, { names, start: 0 }, time)).toEqual(expected.segment);
    return;
  }
  // The search starts from the follower's own place, here most of the way through that segment.
  const leader = { names: wantedPair, times: [0, 50], duration: 100 };
  expect(followedSegment(leader, { names: markerNames, start: searchFromIndex + 0.75 }, 0)).toEqual(expected.segment);
}

function syncedPair({ inputs, expected, tolerance }) {
  const { weight, eachInput, pose1 = eachInput, pose2 = eachInput } = inputs;
  const clips = byIndex([pose1, pose2], ({ markerTimes = [], eventRange }, index) => [
    `c${index}`,
    {
      markers: markerTimes.map((time) => ({ name: "m", time })),
      events: eventRange ? [{ name: "e", time: eventRange[0], end: eventRange[1] }] : [],
    },
  ]);
  const attributes = { syncMode: idOf(inputs.syncMode), eventFilterMode: idOf(inputs.eventFilterMode) };
  const hero = play(dials([pose1.duration, pose2.duration]), pair("blend-two", attributes, { weight }), { clips });
  hero.update(0);
  if (eachInput) {
    expect(run(hero, inputs.dt * inputs.steps, inputs.dt).events).toHaveLength(expected.startPlusEndEventCount);
  } else if (inputs.dtPerSample) {
    for (const [sample, time] of expected.pose1TimeModDuration.entries()) {
      expectAroundLoop(phaseOf(hero, "c0") * pose1.duration, time, pose1.duration, tolerance);
      const followed = expected.pose2TimeModDuration[sample];
      expectAroundLoop(phaseOf(hero, "c1") * pose2.duration, followed, pose2.duration, tolerance);
      hero.update(inputs.dtPerSample);
    }
  } else {
    hero.update(0.5);
    expectNear((phaseOf(hero, "c0") * pose1.duration) / 0.5, expected.pose1EffectiveSpeed, tolerance);
  }
}

function blendN({ inputs: { thresholds, durations, weight, syncMode, dt, steps }, expected, tolerance }) {
  const attributes = { thresholds, syncMode: idOf(syncMode) };
  const out = { type: "blend-n", attributes, inputs: { ...wires(thresholds), weight } };
  const hero = play(dials(durations ?? thresholds.map(() => 1)), { ...motions(thresholds), out });
  hero.update(0);
  const weights = thresholds.map((_, index) => inspectNode(hero, `c${index}`).weight);
  if (expected.poseWeights) return expectNear(weights, expected.poseWeights, tolerance);
  expect([...weights.keys()].filter((index) => weights[index] > 0)).toEqual(expected.activeInputs);
  for (let step = 0; step < steps; step++) {
    hero.update(dt);
    const [a, b] = expected.activeInputs.map((index) => phaseOf(hero, `c${index}`));
    expectNear(a - b, expected.normalizedTimeDifferenceEveryStep, tolerance);
  }
  expect(phaseOf(hero, "c2")).toBeGreaterThan(0);
}

function blendSpace({
  node,
  inputs: { positions, x = 0, y = 0, eachMotion, eventFilterMode, dt },
  expected,
  tolerance,
}) {
  const isPlane = node.endsWith("2D");
  const playAt = (places, inputs) => {
    const samples = places.map((at, index) => ({
      clip: `c${index}`,
      ...(isPlane ? { x: at[0], y: at[1] } : { position: at }),
    }));
    const out = { type: idOf(node), attributes: { clips: samples, eventFilterMode: idOf(eventFilterMode) }, inputs };
    const clips = byIndex(places, (_, index) => [
      `c${index}`,
      { events: [{ name: "e", time: eachMotion?.eventTime ?? 0 }] },
    ]);
    return play(dials(places.map(() => 1)), { out }, { clips });
  };
  const weights = (hero) => positions.map((_, index) => weightsOf(hero)[`c${index}`] ?? 0);
  const hero = playAt(positions, isPlane ? { x, y } : { x });
  if (expected.motionWeights) return expectNear(weights(hero), expected.motionWeights, tolerance);
  if (eachMotion) return expect(run(hero, dt, dt).events).toHaveLength(expected.eventCount);
  expect(inspectBlendSpace(hero.graph, "out").triangles).toEqual(expected.trianglesAsSortedIndices);
  // The scaling shows only outside the triangles, where it decides which point of an edge is the nearest.
  const scaled = playAt(expected.normalizedPositions, { x: -1, y: 0.5 });
  expectNear(weights(playAt(positions, { x: 0, y: 0.75 })), weights(scaled), tolerance);
}

function rootRig(from, to) {
  return dialRig({ c0: { "root.t": ramp(1, from.t, to.t), "root.r": ramp(1, from.r, to.r) } });
}

function evaluator({ inputs, expected, tolerance }) {
  const out = { type: "blend-space-1d", attributes: { clips: [{ clip: "c0" }], evaluator: idOf(inputs.evaluator) } };
  const { graph } = play(rootRig(pose(inputs.rootAtStart), pose(inputs.rootAtEnd)), { out }, { rootMotion });
  expectNear(inspectBlendSpace(graph, "out").samples[0].position, [expected.value], tolerance);
}

function poseMask({ inputs: { jointCount, basePoseX, inputPoseX, masksAsJointIndices }, expected, tolerance }) {
  const names = Array.from({ length: jointCount }, (_, joint) => `j${joint}`);
  const clip = (x) => Object.assign({}, ...names.map((name) => held(name, { t: [x, 0, 0] })));
  const clips = { base: clip(basePoseX), ...byIndex(inputPoseX, (x, index) => [`c${index}`, clip(x)]) };
  const attributes = byIndex(masksAsJointIndices, (joints, index) => [
    `mask${index}`,
    byIndex(joints, (joint) => [names[joint], 1]),
  ]);
  const out = { type: "pose-mask", attributes, inputs: { basePose: "base.pose", ...wires(inputPoseX) } };
  const hero = play(
    makeRig(
      byIndex(names, (name) => [name, {}]),
      clips,
    ),
    { base: motion("base"), ...motions(inputPoseX), out },
  );
  expectNear(
    names.map((name) => jointOf(hero, name).t[0]),
    expected.jointX,
    tolerance,
  );
}

function travel({
  inputs: { root, captureHeight = false, characterRotation, characterSpaceDelta },
  expected,
  tolerance,
}) {
  const rig = rootRig(IDENTITY, root ? pose(root) : { ...IDENTITY, t: characterSpaceDelta });
  const hero = play(rig, { out: motion("c0", { loop: false }) }, { rootMotion, clips: { c0: { captureHeight } } });
  const { t, r } = run(hero, 1, 1, { ...IDENTITY, r: characterRotation ?? IDENTITY.r });
  if (root) expectNear([...t, ...r], [...expected.t, ...expected.q], tolerance);
  else expectNear(t.map(Math.abs), expected.absWorldDelta, tolerance);
}

const checks = {
  "Blend Two": (figure) => (figure.inputs.syncMode ? syncedPair : algebra)(figure),
  "Blend Two Additive": algebra,
  "Blend Two (Legacy)": algebra,
  "Pose Subtract": algebra,
  Motion: (figure) => (figure.expected.fired ? clipEvents : clock)(figure),
  "Sync track": syncTrack,
  "Blend N": blendN,
  "Blend Space 1D": blendSpace,
  "Blend Space 2D": blendSpace,
  "Blend Space evaluator": evaluator,
  "Pose Mask": poseMask,
  "Root motion": travel,
};

test.each(cases)("$node: $name", (figure) => {
  expect.hasAssertions();
  checks[figure.node](figure);
});
