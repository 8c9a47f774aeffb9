import { checkStructure } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { imported } from "../testing/imported.ts";
import { condition, final, graphXml, id, machine, motion, parameter, transition, tree } from "../testing/xml.ts";

const parameters = [
  parameter("FloatSlider", "f"),
  parameter("Tag", "t"),
  parameter("Vector2", "v"),
  parameter("String", "s"),
];
const always = [condition("Time", { countDownTime: 0 })];
/** What a transition must say to behave as O3DE's do by default. */
const AS_IN_O3DE = {
  carryTimeOver: false,
  eventFilterMode: "both-nodes",
  fadeHeight: true,
  canInterruptOtherTransitions: false,
  canBeInterruptedByOthers: false,
  canBeInterruptedByTarget: false,
};

function withTransitions(transitions, groups = []) {
  const states = [
    motion("A", "a"),
    tree("B", [motion("inner", "b"), final("inner")]),
    machine("C", [motion("D", "d")]),
  ];
  const result = imported(graphXml(states, { parameters, transitions, groups }));
  expect(checkStructure(result.document).filter(({ severity }) => severity === "error")).toEqual([]);
  return { transitions: result.root.transitions, told: result.told };
}

test("a transition's settings, filters and actions carry over", () => {
  const setF = { $: "AnimGraphParameterAction", BaseClass1: { triggerMode: 1 }, parameterName: "f", triggerValue: 2 };
  const fade = { transitionTime: 0.5, syncMode: 2, eventMode: 0, extractionMode: 1, interpolationType: 1, priority: 3 };
  const interruption = {
    canBeInterruptedByOthers: true,
    canBeInterruptedByTransitionIds: [id("undefined>C")],
    interruptionMode: 1,
    maxInterruptionBlendWeight: 0.4,
    interruptionBlendBehavior: 1,
  };
  const { transitions, told } = withTransitions(
    [
      transition("A", "B", always, {
        ...fade,
        ...interruption,
        actionSetup: { actions: [setF, { $: "AnimGraphSimpleStateAction" }] },
      }),
      transition(undefined, "C", always, { allowTransitionsFrom: { stateIds: [id("A")], nodeGroupNames: ["g"] } }),
    ],
    [{ name: "g", nodes: [id("B"), id("D")] }],
  );
  const conditions = [{ type: "time", countdownTime: 0 }];
  expect(transitions).toEqual([
    {
      ...AS_IN_O3DE,
      from: "A",
      to: "B",
      duration: 0.5,
      priority: 3,
      interpolation: "ease-curve",
      syncMode: "full-clip",
      eventFilterMode: "leader-node-only",
      extractionMode: "target",
      canBeInterruptedByOthers: true,
      canBeInterruptedBy: ["Any State → C"],
      interruptionMode: "allowed-until-blend-weight",
      maxBlendWeight: 0.4,
      interruptionBehavior: "stop-transitioning",
      conditions,
      actions: [{ type: "parameter", parameter: "f", triggerValue: 2, triggerMode: "on-exit" }],
    },
    { ...AS_IN_O3DE, name: "Any State → C", to: "C", allowTransitionsFrom: ["A", "B"], conditions },
  ]);
  expect(told).toEqual([expect.stringMatching(/^A → B: Its AnimGraphSimpleStateAction was left out/)]);
});

// biome-ignore format: One condition to a line.
const conditions = [
  ["Parameter", { parameterName: "f" }, { type: "parameter", parameter: "f", test: ">" }],
  ["Parameter", { parameterName: "f", function: 4, testValue: 2, timeRequirement: 1 }, { type: "parameter", parameter: "f", test: "!=", value: 2, timeRequirement: 1 }],
  ["Parameter", { parameterName: "s", function: 2, stringFunction: 1, testString: "axe" }, { type: "parameter", parameter: "s", test: "!=", value: "axe" }],
  ["Vector2", { parameterName: "v", operation: 2, testFunction: 6, testValue: 1, rangeValue: 2 }, { type: "vector2", parameter: "v", operation: "get-y", test: "in-range", value: 1, rangeValue: 2 }],
  ["Tag", { function: 3, tags: ["t"] }, { type: "tag", tags: ["t"], test: "no-tag-active" }],
  ["Time", { useRandomization: true, minRandomTime: 2, maxRandomTime: 3 }, { type: "time", useRandomization: true, minRandomTime: 2, maxRandomTime: 3 }],
  ["PlayTime", { nodeId: id("inner"), mode: 2, playTime: 0.5 }, { type: "play-time", node: "B/inner", mode: "less-than-seconds-left", playTime: 0.5 }],
  ["Motion", { motionNodeId: id("A"), testFunction: 4, playTime: 0.2 }, { type: "motion", motion: "A", test: "has-less-play-time-left", timeValue: 0.2 }],
  ["Motion", { motionNodeId: id("A"), testFunction: 0, eventDatas: [[{ $: "TwoStringEventData", subject: "step" }]] }, { type: "motion", test: "motion-event", event: "step" }],
  ["State", { stateId: id("D"), testFunction: 2 }, { type: "state", state: "C/D", test: "state-fully-blended-in" }],
  ["State", { stateId: id("inner"), testFunction: 5, playTime: 2 }, { type: "play-time", node: "B/inner", playTime: 2 }],
];

test.each(conditions)("a %s condition carries over: %#", (kind, fields, expected) => {
  const { transitions } = withTransitions([transition("A", "B", [condition(kind, fields)])]);
  expect(transitions).toEqual([{ ...AS_IN_O3DE, from: "A", to: "B", conditions: [expected] }]);
});

test("a nested machine names its own nodes from itself, and others from the root", () => {
  const watch = (key) => condition("PlayTime", { nodeId: id(key) });
  const inner = machine("M", [motion("P", "p"), motion("Q", "q")], [transition("P", "Q", [watch("P"), watch("A")])]);
  const { root } = imported(graphXml([motion("A", "a"), inner]));
  expect(root.nodes.M.transitions[0].conditions.map(({ node }) => node)).toEqual(["P", "A"]);
});

test.each([
  [[], /no condition/],
  [[...always, condition("Parameter", { parameterName: "gone" })], /"gone", which is no parameter/],
  [[condition("Parameter", { parameterName: "v" })], /"v"/],
  [[condition("Motion", { motionNodeId: id("A"), testFunction: 7 })], /no test/],
  [[condition("State", { stateId: 0 })], /watches no node/],
  [[condition("Weather")], /AnimGraphWeatherCondition/],
])("a transition that could not fire is disabled and listed: %#", (stored, reason) => {
  const { transitions, told } = withTransitions([transition("A", "B", stored)]);
  expect(transitions).toMatchObject([{ from: "A", to: "B", disabled: true }]);
  expect(told).toEqual([expect.stringMatching(/^A → B: Imported disabled/)]);
  expect(told[0]).toMatch(reason);
});

test("a transition to nowhere is listed", () => {
  expect(withTransitions([transition("A", "nowhere", always)]).told).toEqual([
    expect.stringMatching(/^A → \?: Left out/),
  ]);
});
