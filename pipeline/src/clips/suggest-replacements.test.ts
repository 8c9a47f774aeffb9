import { expect, test } from "vitest";
import { similarClips, suggestReplacements } from "./suggest-replacements.ts";

const suggest = (name, filled, clips, others) =>
  Object.fromEntries(
    suggestReplacements({ name, replacements: new Map(Object.entries(filled)) }, clips, [...clips, ...others]),
  );

const oneHanded = ["Idle", "Jump_Idle", "Running_A", "1H_Melee_Attack_Chop", "1H_Melee_Attack_Slice_Diagonal"];
const twoHanded = ["2H_Melee_Idle", "2H_Melee_Attack_Chop", "2H_Melee_Attack_Slice", "2H_Melee_Attack_Spin"];
const attacks = {
  "1H_Melee_Attack_Chop": "2H_Melee_Attack_Chop",
  "1H_Melee_Attack_Slice_Diagonal": "2H_Melee_Attack_Slice",
};

test.each(["2H", "two-handed", "twoHanded"])("a set named %s finds the clips that are marked so", (name) => {
  expect(suggest(name, {}, oneHanded, twoHanded)).toEqual({ Idle: "2H_Melee_Idle", ...attacks });
});

test("one filled cell teaches a set whose name says nothing", () => {
  expect(suggest("greatsword", {}, oneHanded, twoHanded)).toEqual({});
  expect(suggest("greatsword", { Idle: "2H_Melee_Idle" }, oneHanded, twoHanded)).toEqual(attacks);
});

test("one weapon's word gives way to another's", () => {
  const others = ["Axe Idle", "Axe Running", "Bow Idle"];
  expect(suggest("axe", {}, ["Sword Idle", "Sword Run", "Sword Block"], others)).toEqual({
    "Sword Idle": "Axe Idle",
    "Sword Run": "Axe Running",
  });
});

test("another direction is no replacement, and neither is one of two that fit alike", () => {
  const others = ["Rifle_Walk_Back", "Rifle_Strafe_Right", "Rifle_Idle_A", "Rifle_Idle_B", "Rifle_Run_Fwd"];
  expect(suggest("rifle", {}, ["Walk", "Strafe_Left", "Idle", "Run"], others)).toEqual({ Run: "Rifle_Run_Fwd" });
});

test("similar names come likest first", () => {
  expect(similarClips("Idle", [...twoHanded, ...oneHanded])).toEqual(["Jump_Idle", "2H_Melee_Idle"]);
});
