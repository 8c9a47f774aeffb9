import { expect, test } from "vitest";
import { characterSettings } from "./character-settings.ts";

const body = {
  scale: 0.01,
  up: "+z",
  facing: "-y",
  rootMotion: { joint: "hips", yaw: false },
  mirror: { joints: { left: "right" } },
};

test("a new graph keeps how its character stands and travels, and nothing of the former's logic", () => {
  const former = { ...body, parameters: { speed: { type: "float" } }, masks: { arm: { hand: 1 } } };
  expect(characterSettings(former)).toEqual(body);
});

test("it keeps the user's clip files with what they need, and not the clips that a sample lent", () => {
  const own = {
    Lean: { file: "clips/lean.glb", skeleton: "mocap", additive: { clip: "Stand" } },
    Stand: { animation: "Idle" },
  };
  const former = {
    clips: { ...own, Wave: { file: "mannequin.glb", skeleton: "mannequin" }, Walk: { velocity: [0, 0, 1.4] } },
    skeletons: { mocap: { up: "+z" }, mannequin: {} },
  };
  const lent = { Walk: { velocity: [0, 0, 1.4] } };
  expect(characterSettings(former, lent)).toEqual({ clips: own, skeletons: { mocap: { up: "+z" } } });
});

test("it keeps the names and events that the user gave the character's own clips", () => {
  const clips = { Stroll: { animation: "Walk" }, Run: { events: [{ name: "step", time: 0.2 }] } };
  expect(characterSettings({ clips }, { Run: {} })).toEqual({ clips });
});
