import { describe, expect, test } from "vitest";
import { motion, play, playTolerantly, run, STEPS } from "../../testing/graphs.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({ loop: dialClip(1), short: dialClip(0.8), other: dialClip(1) });
const instant = (name, time) => ({ name, time });
const hearing = (events, attributes, clip = "loop") =>
  play(rig, { out: motion(clip, attributes) }, { clips: { [clip]: { events } } });

describe.each([...STEPS, 2.9])("in steps of %f", (dt) => {
  test("events on the first frame and later fire once per loop, in order", () => {
    const { names } = run(hearing([instant("middle", 0.5), instant("first", 0)]), 2.9, dt);
    expect(names.join()).toBe("first,middle,first,middle,first,middle");
  });

  test("an event on a clip's last instant fires once per pass, though its length is no exact float32", () => {
    expect(run(hearing([instant("last", 0.8)], { loop: false }, "short"), 2.9, dt).names).toEqual(["last"]);
    expect(run(hearing([instant("last", 0.8)], {}, "short"), 2.9, dt).names).toHaveLength(3);
  });

  test("backward, the list is read from its end and a range opens at its end", () => {
    const events = [instant("early", 0.1), { name: "swing", time: 0.4, end: 0.7 }];
    const { names } = run(hearing(events, { playSpeed: -1 }), 1.5, dt);
    expect(names).toEqual(["swing start", "swing end", "early", "swing start"]);
  });

  test("a range over the whole clip closes and opens again at each wrap", () => {
    const { names } = run(hearing([{ name: "all", time: 0, end: 1 }]), 2.5, dt);
    expect(names).toEqual(["all start", "all end", "all start", "all end", "all start"]);
  });
});

test("a step that lands on an event leaves it to the next", () => {
  const hero = hearing([instant("step", 0.3)]);
  expect(run(hero, 0.3, 0.1).names).toEqual([]);
  expect(run(hero, 0.1, 0.1).names).toEqual(["step"]);
});

test("a step of no length fires nothing, and a huge one only its last 16 laps", () => {
  const hero = hearing([instant("step", 0)]);
  hero.update(0);
  expect(hero.events).toEqual([]);
  for (const dt of [1000.5, 1e300]) {
    hero.update(dt);
    expect(hero.events).toHaveLength(16);
  }
});

test("a range is closed when its clip loses all weight, and no end comes without a start", () => {
  const out = {
    type: "blend-two",
    attributes: { eventFilterMode: "both-nodes" },
    inputs: { pose1: "a.pose", pose2: "b.pose", weight: "p.w" },
  };
  const clips = { loop: { events: [{ name: "swing", time: 0.1, end: 0.9 }] } };
  const hero = play(rig, { a: motion("loop"), b: motion("other"), out }, { clips, parameters: { w: 0 } });
  expect(run(hero, 0.3).names).toEqual(["swing start"]);
  hero.set("w", 1);
  expect(run(hero, 0.1, 0.1).names).toEqual(["swing end"]);
  hero.set("w", 0);
  expect(run(hero, 0.65).names).toEqual([]);
});

test("an event past the clip's end is warned of, and a range that ends before it starts is an error", () => {
  const clips = { loop: { events: [instant("late", 3), { name: "inverted", time: 0.5, end: 0.2 }] } };
  expect(playTolerantly(rig, { out: motion("loop") }, { clips }).problems).toEqual([
    "warning event-outside-clip",
    "error invalid-value",
  ]);
});
