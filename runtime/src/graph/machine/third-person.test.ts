import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readGltf } from "../../gltf/index.ts";
import { compile } from "../../index.ts";
import { garbagePerCall } from "../../testing/allocation.ts";
import { expectNear, motion, play, run } from "../../testing/graphs.ts";

const rig = await readGltf(readFileSync("public/samples/mannequin.glb"));
const document = JSON.parse(readFileSync("public/samples/third-person.animgraph.json", "utf8"));
const graph = compile(document, rig);
const DT = 1 / 60;

function statesEntered(hero, seconds) {
  return Array.from({ length: seconds * 60 }).flatMap(() => {
    hero.update(DT);
    return hero.stateChanges.filter(({ kind }) => kind === "enter").map(({ state }) => state);
  });
}

function running(values) {
  const hero = graph.createInstance();
  for (const [name, value] of Object.entries(values)) hero.set(name, value);
  run(hero, 1);
  return hero;
}

test("a standing jump lands, and a running one keeps its speed and runs on", () => {
  const [standing, sprinting] = [running({}), running({ moveY: 4 })];
  for (const hero of [standing, sprinting]) hero.set("jump", true);
  expect(statesEntered(standing, 2)).toEqual(["Air", "Air/Entry", "Air/Jump", "Air/Land", "Air/Exit", "Ground"]);
  expectNear(run(sprinting, 2).t, [0, 0, 8], 0.01);
  expect(sprinting.states).toEqual(["Ground"]);
});

test("losing the ground falls until it is back, and a hit answers from any state", () => {
  const hero = running({ crouch: true });
  hero.set("grounded", false);
  expect(statesEntered(hero, 3)).toEqual(["Air", "Air/Entry", "Air/Fall"]);
  hero.set("hit", true);
  hero.update(DT);
  expect(hero.states).toEqual(["Hit"]);
  hero.set("grounded", true);
  expect(statesEntered(hero, 2)).toEqual(["Ground", "Crouch"]);
});

test("footsteps alternate through crouching and standing up", () => {
  const hero = running({ moveY: 0.8 });
  const steps = [true, false, true].flatMap((crouch) => {
    hero.set("crouch", crouch);
    return run(hero, 2.1).names;
  });
  expect(steps.length).toBeGreaterThan(8);
  expect(steps.filter((name, index) => name === steps[index - 1])).toEqual([]);
});

/** Sets one input at random about every fourth update, to a value in its range. Whole numbers only, which never box. */
function masher(hero) {
  const inputs = Object.entries(document.parameters);
  let bits = 1;
  const draw = (count) => {
    bits = (Math.imul(bits, 1103515245) + 12345) & 0x3fffffff;
    return (bits >> 10) % count;
  };
  return () => {
    const input = inputs[draw(4 * inputs.length)];
    if (input?.[1].type === "float") {
      const low = Math.floor(input[1].min) | 0;
      hero.set(input[0], low + draw((Math.ceil(input[1].max) | 0) - low + 1));
    } else if (input) hero.set(input[0], draw(2) === 0);
    hero.update(DT);
  };
}

/** The most that any joint turns in one update, in degrees. */
function largestTurn(hero, updates, step) {
  const before = hero.localPose().slice();
  let least = 1;
  for (let update = 0; update < updates; update++) {
    step();
    const pose = hero.localPose();
    for (let at = 3; at < pose.length; at += 10) {
      const cosine =
        pose[at] * before[at] +
        pose[at + 1] * before[at + 1] +
        pose[at + 2] * before[at + 2] +
        pose[at + 3] * before[at + 3];
      least = Math.min(least, Math.abs(cosine));
    }
    before.set(pose);
  }
  return (Math.acos(least) * 360) / Math.PI;
}

test("mashing every input never turns a joint three times as fast as any of its clips does", () => {
  const used = rig.animations.filter(({ name }) => JSON.stringify(document.root).includes(`"clip":"${name}"`));
  const inClips = used.map(({ name, duration }) => {
    const hero = play(rig, { out: motion(name, { loop: false }) });
    return largestTurn(hero, Math.ceil(duration / DT), () => hero.update(DT));
  });
  const hero = graph.createInstance();
  const mash = masher(hero);
  const entered = new Set();
  const mashed = largestTurn(hero, 100_000, () => {
    mash();
    for (const { state } of hero.stateChanges) entered.add(state);
  });
  expect(entered.size).toBe(9);

  expect(mashed).toBeLessThan(3 * Math.max(...inClips));
});

test("mashing every input allocates nothing", () => {
  const hero = graph.createInstance();
  const mash = masher(hero);
  const garbage = garbagePerCall(
    () => {
      mash();
      hero.modelMatrices();
    },
    500,
    200,
  );
  expect(garbage).toBeLessThan(1);
});
