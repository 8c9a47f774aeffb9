import { describe, expect, test } from "vitest";
import { expectNear, motion, play, run } from "../../testing/graphs.ts";
import { after, go, largestStep, machine, playMachine, trace, trigger } from "../../testing/machines.ts";
import { dialClip, dialRig, ramp } from "../../testing/rigs.ts";

const heights = (at) => ({ "root.t": Array.from({ length: 21 }, (_, key) => [key / 20, [0, at(key / 20), 0]]) });
const rig = dialRig({
  idle: dialClip(1),
  walk: dialClip(1, { travel: 1 }),
  sprint: dialClip(1, { travel: 6 }),
  hop: heights((u) => 4 * u * (1 - u)),
  ledge: heights((u) => 1.5 * u * (2 - u)),
  climb: { "root.t": ramp(1, [0, 0, 0], [0, 1, 0]) },
});
const captured = { captureHeight: true };
const settings = {
  parameters: { go: trigger, again: trigger, which: 0 },
  rootMotion: { joint: "root" },
  clips: { hop: captured, ledge: captured, climb: captured },
};

function started(nodes, transitions) {
  const hero = playMachine(rig, machine(nodes, transitions), settings);
  run(hero, 0.2, 0.1);
  hero.set("go", true);
  hero.update(0);
  return hero;
}

describe.each([1 / 144, 1 / 60, 0.1])("in steps of %f", (dt) => {
  test.each([
    ["hop", false, {}, 0],
    ["hop", false, { blend: "inertialization" }, 0],
    ["hop", true, {}, 0],
    ["hop", true, { blend: "inertialization" }, 0],
    ["ledge", false, {}, 1.5],
    ["ledge", false, { interpolation: "ease-curve" }, 1.5],
  ])("a %s (looping: %s) that fades in with %j and out early ends at a height of %f", (clip, loop, keys, height) => {
    const nodes = { idle: motion("idle"), jump: motion(clip, { loop }) };
    const hero = started(nodes, [go("idle", "jump", "go", keys), go("jump", "idle", [], { exitTime: 0.8 })]);
    const rise = run(hero, 0.5, dt).t[1];
    expectNear([rise, rise + run(hero, 2, dt).t[1]], [clip === "hop" ? 1 : 1.125, height]);
  });

  test("a hop in a Slot or a Pose Switch lands where it left", () => {
    const idle = motion("idle");
    const slot = { type: "slot", attributes: { clips: [{ clip: "hop" }] }, inputs: { pose: "idle.pose" } };
    const slotted = play(rig, { idle, out: slot }, settings);
    slotted.play("out", "hop");
    const inputs = { pose0: "idle.pose", pose1: "hop.pose", decisionValue: "p.which" };
    const out = { type: "pose-switch", attributes: { crossFade: 0.3 }, inputs };
    const switched = play(rig, { idle, hop: motion("hop", { loop: false }), out }, settings);
    switched.update(dt);
    switched.set("which", 1);
    for (const hero of [slotted, switched]) expectNear([run(hero, 0.5, dt).t[1], run(hero, 1, dt).t[1]], [1, -1]);
  });

  test.each([
    ["is inertialized out early", [go("jump", "idle", [], { exitTime: 0.8, blend: "inertialization" })]],
    ["is cancelled at its peak", [go("jump", "idle", [after(0.2)])]],
    ["is begun again as it fades out", [go("jump", "idle", [], { exitTime: 0.8 }), go("idle", "jump", "again")]],
  ])("a hop that %s still lands", (_, ways) => {
    const hero = started({ idle: motion("idle"), jump: motion("hop", { loop: false }) }, [
      go("idle", "jump", "go"),
      ...ways,
    ]);
    const rise = run(hero, 0.9, dt).t[1];
    hero.set("again", true);
    expectNear(rise + run(hero, 3, dt).t[1], 0);
  });

  test("a Slot's clip that takes over from another gathers speed", () => {
    const hero = play(
      rig,
      { out: { type: "slot", attributes: { clips: [{ clip: "walk" }, { clip: "sprint" }] } } },
      settings,
    );
    hero.play("out", "walk", { fadeIn: 0 });
    run(hero, 0.3, dt);
    hero.play("out", "sprint", { fadeIn: 0.5 });
    const speeds = trace(hero, Math.round(0.7 / dt), dt, () => hero.rootMotion.t[2] / dt);
    expect(largestStep([1, ...speeds])).toBeLessThanOrEqual(1.5 * (5 / 0.5) * dt);
    expectNear(speeds.at(-1), 6);
  });

  test("a fade between two loops that climb keeps their pace", () => {
    const hero = started({ a: motion("climb"), b: motion("climb") }, [go("a", "b", "go")]);
    expectNear(run(hero, 1, dt).t[1], 1);
  });

  test("inertialization takes a walk to a sprint along a smooth step", () => {
    const nodes = { walk: motion("walk"), sprint: motion("sprint") };
    const sprint = () => started(nodes, [go("walk", "sprint", "go", { duration: 0.5, blend: "inertialization" })]);
    // A smooth step is half way up on average, and 1.5 times as steep as a line at most.
    expectNear(run(sprint(), 1, dt).t[2], 0.5 * 3.5 + 0.5 * 6);
    const speeds = trace(sprint(), Math.round(1 / dt), dt, (hero) => hero.rootMotion.t[2] / dt);
    expect(largestStep([1, ...speeds])).toBeLessThanOrEqual(1.5 * (5 / 0.5) * dt);
  });
});

test("Fade Height scales a jump by the weight, and Target only takes the new speed at once", () => {
  const hop = { idle: motion("idle"), hop: motion("hop", { loop: false }) };
  // Half of the first 0.36 m is lost.
  expectNear(run(started(hop, [go("idle", "hop", "go", { duration: 0.2, fadeHeight: true })]), 1, 0.1).t[1], -0.18);
  const keys = { blend: "inertialization", extractionMode: "target" };
  const hero = started({ walk: motion("walk"), sprint: motion("sprint") }, [go("walk", "sprint", "go", keys)]);
  expectNear(run(hero, 0.1).t[2], 0.6);
});
