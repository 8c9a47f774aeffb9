import { field } from "./fields.ts";

const seconds = { min: 0, step: 0.05, unit: "s" };

const comparisons = {
  ">": ">",
  ">=": "≥",
  "<": "<",
  "<=": "≤",
  "==": "=",
  "!=": "≠",
  "in-range": "In range",
  "not-in-range": "Not in range",
};

export type Comparison = keyof typeof comparisons;

const parameter = field.required(field.reference("Parameter", "The parameter.", "parameter"));
const rangeValue = field.number("Range Value", "The other end of the range. Both ends are in it.", 0, { step: 0.1 });

export const condition = field.variant("Condition", "Something that must hold for the transition to start.", {
  parameter: field.record("Parameter", "Tests a number, a flag, a string or a trigger. A trigger is consumed.", {
    parameter,
    test: field.choice("Test", "How to compare it with Value.", "is-true", { "is-true": "Is true", ...comparisons }),
    value: field.either("Value", "What to compare it with. 0, or no text, when left out.", [
      field.number("Number", "A number.", 0, { step: 0.1 }),
      field.boolean("Flag", "True counts as 1, and false as 0.", false),
      field.text("Text", "For a string, which is equal or not. Case counts."),
    ]),
    rangeValue,
    timeRequirement: field.number("Time Requirement", "How long the test must have held.", 0, seconds),
  }),
  vector2: field.record("Vector2", "Tests the length or a part of a vector2 parameter.", {
    parameter,
    operation: field.choice("Operation", "Which number to test.", "length", {
      length: "Length",
      "get-x": "Get X",
      "get-y": "Get Y",
    }),
    test: field.choice("Test", "How to compare it with Value.", ">", comparisons),
    value: field.number("Value", "What to compare it with.", 0, { step: 0.1 }),
    rangeValue,
  }),
  tag: field.record("Tag", "Tests several flags at once.", {
    tags: field.list(
      "Tags",
      "The tag or bool parameters to test.",
      field.reference("Tag", "A tag or bool parameter.", "parameter"),
    ),
    test: field.choice("Test", "Which of them must be on.", "all-tags-active", {
      "all-tags-active": "All tags active",
      "one-or-more-tags-inactive": "One or more tags inactive",
      "one-or-more-tags-active": "One or more tags active",
      "no-tag-active": "No tag active",
    }),
  }),
  time: field.record("Time", "Holds some time after its source became the current state.", {
    countdownTime: field.number("Countdown Time", "How long to wait. 0 means always.", 1, seconds),
    useRandomization: field.boolean("Use Randomization", "Waits a random time between the two below.", false),
    minRandomTime: field.number("Min Random Time", "The shortest random wait.", 0, seconds),
    maxRandomTime: field.number("Max Random Time", "The longest random wait.", 1, seconds),
  }),
  "play-time": field.record("Play Time", "Tests how far a node has played, in its clip's seconds.", {
    node: field.required(field.reference("Node", "Any node that gives a pose.", "node")),
    mode: field.choice("Mode", "What to test.", "reached-play-time", {
      "reached-play-time": "Reached play time",
      "reached-end": "Reached end",
      "less-than-seconds-left": "Less than seconds left",
    }),
    playTime: field.number("Play Time", "The seconds played, or left.", 1, seconds),
  }),
  motion: field.record("Motion", "Tests a Motion node, or listens for an event.", {
    motion: field.reference("Motion", "The Motion node. An event needs none.", "node"),
    test: field.choice("Test", "What to test.", "has-ended", {
      "has-ended": "Has ended",
      "has-reached-max-num-loops": "Has reached max num loops",
      "has-reached-specified-play-time": "Has reached specified play time",
      "has-less-play-time-left": "Has less play time left",
      "motion-event": "Motion event",
      "is-motion-assigned": "Is motion assigned",
      "is-motion-not-assigned": "Is motion not assigned",
    }),
    numLoops: field.number("Num Loops", "How many loops must be complete.", 1, { min: 1, integer: true, step: 1 }),
    timeValue: field.number("Time Value", "The seconds played, or left.", 0, seconds),
    event: field.text("Event", "The name of the event to listen for. Empty means any."),
  }),
  state: field.record("State", "Tests a state of this machine or of any other.", {
    state: field.required(field.reference("State", "The state to watch.", "node")),
    test: field.choice("Test", "What it must have done.", "exit-state-reached", {
      "exit-state-reached": "Exit state reached",
      "started-transitioning-into-state": "Started transitioning into state",
      "state-fully-blended-in": "State fully blended in",
      "leaving-state": "Leaving state",
      "state-fully-blended-out": "State fully blended out",
      "has-reached-specified-playtime": "Has reached specified playtime",
    }),
    playTime: field.number("Play Time", "The seconds that it must have played.", 0, seconds),
  }),
  ragdoll: field.record("Ragdoll", "Tests whether the ragdoll has come to rest, and which way up.", {
    test: field.choice("Test", "How it must lie.", "at-rest", {
      "at-rest": "At rest",
      "rests-face-up": "Rests face up",
      "rests-face-down": "Rests face down",
    }),
  }),
});

export const actions = field.list(
  "Actions",
  "What to do on entering or leaving.",
  field.variant("Action", "Something to do.", {
    parameter: field.record("Parameter", "Sets a number, a flag or a trigger.", {
      parameter,
      triggerValue: field.number("Trigger Value", "The new value. A flag is set to whether it is other than 0.", 0, {
        step: 0.1,
      }),
      triggerMode: field.choice("Trigger Mode", "When to set it.", "on-enter", {
        "on-enter": "On enter",
        "on-exit": "On exit",
      }),
    }),
  }),
);

/** Undefined stands for one that could not be read. */
export type ConditionSettings = typeof condition.default;
export type ActionSettings = (typeof actions.default)[number];
