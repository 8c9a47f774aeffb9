import fc from "fast-check";
import { between } from "./arbitraries.ts";
import { motion, tree } from "./graphs.ts";
import { trigger, when } from "./machines.ts";
import { about } from "./pose-model.ts";
import { dialClip, dialRig, ramp } from "./rigs.ts";

const swing = (duration, degrees) => ({
  ...dialClip(duration, { mark: degrees / 90, travel: duration * 2 }),
  "dial.r": ramp(duration, about("x", degrees), about([1, 1, 0], -degrees)),
});

export const machineRig = dialRig({
  slow: swing(1.3, 20),
  quick: swing(0.4, 70),
  still: { "dial.t": [[0, [0, 7, 0]]] },
});

const moments = (duration) => ({
  events: [
    { name: "step", time: duration / 4 },
    { name: "swing", time: duration / 3, end: duration * 0.9 },
  ],
  markers: [
    { name: "left", time: duration / 10 },
    { name: "right", time: duration / 2 },
  ],
});

export const machineSettings = {
  parameters: { x: 0, on: false, t1: trigger, t2: { ...trigger, holdTime: 0.1 } },
  clips: { slow: moments(1.3), quick: moments(0.4) },
  rootMotion: { joint: "root" },
};

const one = (...values) => fc.constantFrom(...values);
const clipState = fc
  .tuple(one("slow", "quick", "still"), fc.boolean(), one(1, 2, -1))
  .map(([clip, loop, playSpeed]) => motion(clip, { loop, playSpeed }));

const gaitTree = tree({
  eased: { type: "smoothing", inputs: { dest: "p.x" } },
  gait: {
    type: "blend-space-1d",
    attributes: {
      syncMode: "event-track",
      clips: [
        { clip: "slow", position: 0 },
        { clip: "quick", position: 1 },
      ],
    },
    inputs: { x: "eased.result" },
  },
  out: { type: "slot", attributes: { clips: [{ clip: "quick" }] }, inputs: { pose: "gait.pose" } },
});

const condition = one(
  when("t1"),
  when("t2"),
  when("on"),
  when("on", "==", false),
  when("x", ">", 0.5),
  { type: "time", countdownTime: 0.1 },
  { type: "time", useRandomization: true, maxRandomTime: 0.5 },
  { type: "motion", test: "motion-event", event: "step" },
);

const transition = (names) =>
  fc.record({
    from: one(undefined, ...names, ...names),
    to: one(...names),
    duration: one(0, 0.05, 0.3, 1),
    exitTime: one(undefined, undefined, 0.5),
    carryTimeOver: one(true, true, false),
    priority: one(0, 1),
    canRestartState: fc.boolean(),
    blend: one("cross-fade", "cross-fade", "inertialization"),
    interpolation: one("linear", "ease-curve"),
    mask: one(undefined, { dial: 0.5 }),
    syncMode: one("disabled", "full-clip", "event-track"),
    eventFilterMode: one("automatic", "both-nodes", "most-active", "follower-node-only"),
    extractionMode: one("blend", "source", "target"),
    canInterruptOtherTransitions: one(undefined, true, false),
    canBeInterruptedByOthers: fc.boolean(),
    canBeInterruptedByTarget: fc.boolean(),
    allowSelfInterruption: fc.boolean(),
    interruptionBehavior: one("continue-transitioning", "stop-transitioning"),
    conditions: fc.array(condition, { maxLength: 2 }),
  });

/** A machine with every kind of state and transition, and machines inside it down to a depth. */
export function randomMachine(depth = 2, isNested = false) {
  const switched = () =>
    randomMachine(depth - 1, true).map((inner) =>
      tree({
        inner,
        other: motion("slow"),
        out: { type: "blend-n", inputs: { pose0: "inner.pose", pose1: "other.pose", weight: "p.on" } },
      }),
    );
  const kinds = [
    clipState,
    clipState,
    one(gaitTree, { type: "hub" }),
    ...(depth > 0 ? [randomMachine(depth - 1, true), switched()] : []),
  ];
  const junctions = isNested ? one({}, { door: { type: "entry" } }, { done: { type: "exit-node" } }) : one({});
  return fc.tuple(fc.array(fc.oneof(...kinds), { minLength: 2, maxLength: 5 }), junctions).chain(([states, extra]) => {
    const nodes = { ...Object.fromEntries(states.map((state, index) => [`s${index}`, state])), ...extra };
    const names = Object.keys(nodes);
    return fc.record({
      type: one("state-machine"),
      attributes: fc.record({ alwaysStartInEntryState: fc.boolean() }),
      entry: one(...names),
      nodes: fc.constant(nodes),
      transitions: fc.array(transition(names), { minLength: 3, maxLength: 10 }),
    });
  });
}

/** What a game does before one update. `pick` chooses the state or the Slot that a call from code is for. */
export const randomInput = fc.record({
  dt: one(1 / 60, 1 / 60, 1 / 60, 0.1, 0, 1.7),
  x: between(0, 1),
  act: one("", "", "", "", "", "", "t1", "t1", "t2", "t2", "flip", "switchTo", "transitionTo", "play"),
  pick: fc.nat(),
});

export function pathsOf(node, wanted, path = "") {
  return Object.entries(node.nodes ?? {}).flatMap(([name, child]) => {
    const inner = path === "" ? name : `${path}/${name}`;
    return [...(wanted(child, node) ? [inner] : []), ...pathsOf(child, wanted, inner)];
  });
}

export function applyInput(hero, root, { dt, x, act, pick }) {
  hero.set("x", x);
  if (act === "t1" || act === "t2") hero.set(act, true);
  if (act === "flip") hero.set("on", !hero.get("on"));
  const isTarget = (child, parent) => (act === "play" ? child.type === "slot" : parent.type === "state-machine");
  const targets = act === "play" || act.endsWith("To") ? pathsOf(root, isTarget) : [];
  const target = targets[pick % targets.length];
  if (target !== undefined) hero[act](target, ...(act === "play" ? ["quick"] : []));
  hero.update(dt);
  return act === "play" ? target : undefined;
}
