import { expect, test } from "vitest";
import { compareTest, createTest, readTest, Recorder, writeTest } from "../../debug/index.ts";
import { compile } from "../../index.ts";
import { documentOf, motion } from "../../testing/graphs.ts";
import { dial, go, machine, trigger } from "../../testing/machines.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const FADE = 0.3;
const rig = dialRig({
  low: dialClip(1),
  mid: dialClip(0.7, { mark: 0.5 }),
  high: dialClip(1.5, { mark: 1, travel: 1 }),
  heavy: dialClip(2.5, { mark: 0.2, travel: 3 }),
  light: dialClip(0.4, { mark: 0.9 }),
});
const sections = [
  { name: "a" },
  { name: "b", time: 0.4, next: "b" },
  { name: "c", time: 0.8, ends: true },
  { name: "d", time: 1.2 },
];
const fade = { duration: FADE };
const nodes = {
  body: machine(
    {
      idle: motion("low"),
      run: motion("high"),
      hit: motion("mid", { loop: false }),
      air: machine({ up: motion("high"), down: motion("low") }, [go("up", "down", [], fade)]),
      combo: machine({ one: motion("mid"), two: motion("high"), three: motion("low") }),
    },
    [
      go(undefined, "hit", "hurt", { ...fade, canRestartState: true, offset: 0.1 }),
      go("hit", "idle", [], fade),
      go("idle", "run", "moves", { ...fade, offset: 0.5 }),
    ],
  ),
  out: {
    type: "slot",
    attributes: { clips: [{ clip: "high", sections }, { clip: "low" }], fadeIn: FADE, fadeOut: FADE },
    inputs: { pose: "body.pose" },
  },
};
const settings = {
  parameters: { hurt: trigger, moves: false },
  rootMotion: { joint: "root" },
  clips: {
    high: { events: [{ name: "swing", time: 0.3, end: 1 }] },
    heavy: {
      events: [
        { name: "grunt", time: 0.1, end: 0.9 },
        { name: "swing", time: 0.4, end: 2 },
      ],
    },
  },
  clipSets: { axe: { high: "heavy", low: "light" }, dagger: { high: "light", mid: "low" } },
};
const paths = ["idle", "run", "hit", "air/up", "air/down", "combo/one", "combo/two", "combo/three"];

/** One update's input, which depends on its number alone. */
function mash(hero, update) {
  let seed = Math.imul(update + 1, 0x9e3779b1);
  const below = (count) => {
    seed = Math.imul(seed ^ (seed >>> 15), 0x85ebca6b) + 1;
    return (seed >>> 8) % count;
  };
  const section = () => sections[below(4)].name;
  const input = { dt: [1 / 24, 1 / 60, 1 / 144][Math.floor(update / 500) % 3] };
  const act = below(Math.floor(update / 100) % 2 === 0 ? 12 : 150);
  if (act <= 1) hero.crossFade((input.state = `body/${paths[below(paths.length)]}`), { ...fade, time: below(3) / 5 });
  if (act === 2) hero.set("hurt", (input.isHurt = true));
  if (act === 3) hero.set("moves", below(2) === 0);
  if (act === 4) hero.play("out", (input.clip = below(3) ? "high" : "low"), { time: below(3) / 4, loop: !below(3) });
  if (act === 5 && hero.jumpToSection("out", (input.wanted = section()))) input.section = input.wanted;
  if (act === 6) hero.linkSections("out", section(), below(3) ? section() : undefined);
  if (act === 7 && below(3) === 0) hero.stop("out");
  if (act === 8) hero.useClipSet((input.set = [undefined, "axe", "dagger"][below(3)]), fade);
  input.isSetChosen = act === 8;
  hero.update(input.dt);
  hero.localPose();
  return input;
}

test("100,000 mashed updates lose no input, end all that starts, never pop, and replay from any snapshot", () => {
  const graph = compile(documentOf(nodes, settings), rig);
  const [hero, twin] = [graph.createInstance(), graph.createInstance()];
  const faults = [];
  const open = { clips: 0, ranges: 0, rangesStarted: 0 };
  const listen = () => {
    for (const { kind } of hero.events) {
      if (kind === "finished" || kind === "interrupted") open.clips--;
      if (kind === "start") open.rangesStarted++;
      open.ranges += Number(kind === "start") - Number(kind === "end");
    }
  };
  let mark = 0;
  for (let update = 0; update < 100_000; update++) {
    if (update % 97 === 0) twin.restore(hero.snapshot());
    const { dt, state, isHurt, clip, section, set, isSetChosen } = mash(hero, update);
    const [, next] = dial(hero);
    mash(twin, update);
    const fault = (what) => faults.push(`${update}: ${what}`);
    if (clip) open.clips++;
    listen();
    if (state && !hero.isIn(state)) fault(`not in ${state}`);
    if (isSetChosen && hero.clipSet !== set) fault(`not in the set ${set}`);
    if (isHurt && !hero.isIn("body/hit")) fault("not hurt");
    if (section && !hero.events.some(({ name }) => name === section)) fault(`not in section ${section}`);
    if (open.clips < 0 || open.clips > 1 || open.ranges < 0) fault("an end is doubled or lost");
    // The marks span 1. Four fades, a nested one and the Slot's can move at once, and a cut carries their speed on.
    if (Math.abs(next - mark) > (6 * dt) / FADE) fault(`a pop from ${mark} to ${next} in ${dt} s`);
    mark = next;
    if (update % 97 === 96 && Buffer.compare(hero.snapshot(), twin.snapshot()) !== 0) fault("the replay differs");
  }
  hero.stop("out");
  hero.crossFade("body/combo/three");
  for (let update = 0; update < 10; update++) {
    hero.update(0.1);
    listen();
  }
  expect(faults.slice(0, 10)).toEqual([]);
  expect(open).toMatchObject({ clips: 0, ranges: 0 });
  expect(open.rangesStarted).toBeGreaterThan(100);
}, 60_000);

test("a recording of mashed calls replays bit for bit, and passes as a test file", () => {
  const hero = compile(documentOf(nodes, settings), rig).createInstance();
  const recorder = new Recorder(hero);
  for (let update = 0; update < 300; update++) mash(hero, update);
  expect(recorder.replay(recorder.lastFrame).localPose()).toEqual(hero.localPose());
  const file = writeTest(createTest(recorder, hero.graph, { graph: "hero.animgraph.json" }));
  for (const call of ["crossFade", "jumpToSection", "linkSections", "useClipSet"]) expect(file).toContain(call);
  expect(compareTest(readTest(file), hero.graph)).toBeUndefined();
});
