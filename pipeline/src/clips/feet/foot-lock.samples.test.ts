import { guessSettings } from "@animgraph/runtime/fit";
import { expect, test } from "vitest";
import { modelOf } from "../../document/testing/models.ts";
import { Footprints, skinnedPose } from "../testing/footprints.ts";
import { jointAt, plainAndLocked, playScript, withJointsFilled } from "../testing/locked-play.ts";
import { footworkOf, readRig } from "../testing/rigs.ts";

function legsOf(rig) {
  const nodes = {
    bind: { type: "bind-pose" },
    lock: { type: "foot-lock", inputs: { pose: "bind.pose" } },
    output: { type: "final-output", inputs: { pose: "lock.pose" } },
  };
  return withJointsFilled(modelOf(nodes), rig).root.nodes.lock.attributes;
}

test.each([
  [
    "characters/kaykit-knight/Knight.glb",
    "Idle",
    ["Walking_A", "Running_A"],
    ["1H_Melee_Attack_Chop", "Dodge_Forward", "Jump_Full_Short"],
  ],
  [
    "characters/quaternius-ual/AnimationLibrary_Godot_Standard.gltf",
    "Idle_Loop",
    ["Walk_Loop", "Jog_Fwd_Loop"],
    ["Crouch_Idle_Loop", "Roll", "Sword_Attack", "Sitting_Enter"],
  ],
  ["strangers/mannequiny-0.3.0.glb", "idle", ["run"], ["air_jump", "fight_kick"]],
  ["strangers/godot-robot.glb", "idle", ["walk", "run"], []],
])("%s keeps its feet planted as it fades to and from clips that have no events", async (file, idle, gaits, deeds) => {
  const rig = await readRig(`../shared/samples/${file}`);
  const settings = guessSettings(rig);
  const clips = Object.fromEntries(
    gaits.map((clip) => [clip, { velocity: [...footworkOf(rig, clip, settings).velocity] }]),
  );
  const stateOf = (clip) => [clip, { type: "motion", attributes: { clips: [{ clip }], loop: !deeds.includes(clip) } }];
  const root = {
    type: "state-machine",
    entry: idle,
    nodes: Object.fromEntries([idle, ...gaits, ...deeds].map(stateOf)),
  };
  const joints = legsOf(rig);
  const graphs = plainAndLocked({ format: "animgraph", version: 1, ...settings, clips, root }, rig, joints);
  for (const rate of [24, 60, 144]) {
    const heroes = graphs.map((graph) => graph.createInstance());
    const [plain, locked] = heroes.map((hero) => new Footprints(hero, { joints, standing: skinnedPose(rig) }));
    for (const clip of [...gaits, ...deeds]) {
      for (const state of [clip, idle]) {
        heroes[0].crossFade(state, { duration: 0.25 });
        heroes[1].crossFade(`body/${state}`, { duration: 0.25 });
        playScript(heroes, [[1.7]], rate, (seconds) => [plain, locked].forEach((each) => each.take(seconds)));
      }
      const label = `${clip} at ${rate} updates a second`;
      expect(locked.worst.slide, label).toBeLessThan(0.03);
      for (const foot of [joints.leftFoot, joints.rightFoot])
        expect(jointAt(heroes[0], foot).distanceTo(jointAt(heroes[1], foot)), label).toBeLessThan(0.03);
    }
    expect(plain.worst.slide).toBeGreaterThan(0.1);
    expect(locked.steps.length).toBeGreaterThanOrEqual(0.8 * plain.steps.length);
  }
});
