import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { animgraph, graph, project } from "./testing/run.ts";
import { typeErrors } from "./testing/type-check.ts";

const motion = (clip) => ({ type: "motion", attributes: { clips: [{ clip }] } });
const machine = (nodes) => ({ type: "state-machine", entry: Object.keys(nodes)[0], nodes });
const slotted = (slot, clips, sections = []) => ({
  type: "blend-tree",
  nodes: {
    base: { type: "sample-clip", attributes: { clip: "Slide" } },
    [slot]: {
      type: "slot",
      attributes: { clips: clips.map((clip) => ({ clip, sections })) },
      inputs: { pose: "base.pose" },
    },
    shout: { type: "send-event", attributes: { eventName: "shout" }, inputs: { activate: "base.onFinished" } },
    output: { type: "final-output", inputs: { pose: `${slot}.pose` } },
  },
});
const documentWith = (parts) => graph((_nodes, document) => Object.assign(document, parts));

function typesOf(files) {
  const { status, stdout, stderr } = animgraph("types g.json", files);
  expect({ status, errors: stderr.match(/.*error.*/g) }).toEqual({ status: 0, errors: null });
  return stdout;
}

/** Every line of `right` must pass the type check, and every line of `wrong` must fail it. */
function expectChecked(declarations, right, wrong) {
  const start = 'import type * as Hero from "./hero.ts"; declare const hero: Hero.TypedInstance;';
  const errors = typeErrors({
    "hero.ts": declarations,
    "right.ts": [start, ...right].join("\n"),
    "wrong.ts": [start, ...wrong].join("\n"),
  });
  expect(errors.filter(({ place }) => !place.startsWith("wrong.ts"))).toEqual([]);
  expect(wrong.filter((_, index) => !errors.some(({ place }) => place === `wrong.ts:${index + 2}`))).toEqual([]);
}

test("a game's type check passes the graph's names and values, and fails all others", () => {
  const declarations = typesOf({
    "g.json": documentWith({
      clips: { Slide: { events: [{ name: "step", time: 0.2 }] }, wave: { animation: "Slide" } },
      masks: { upper: { hips: 1 } },
      root: machine({
        ground: slotted("gesture", ["wave"], [{ name: "end", time: 0.1 }]),
        air: { type: "reference", attributes: { animGraph: "air.json" } },
      }),
    }),
    "air.json": documentWith({
      parameters: { inner: { type: "float" } },
      clips: { drop: { animation: "Slide", events: [{ name: "whoosh", time: 0 }] } },
      root: machine({ fall: motion("drop") }),
    }),
  });
  const right = [
    'import { compile, type Graph, type Instance, type Rig } from "@animgraph/runtime";',
    'import { inspectNode } from "@animgraph/runtime/authoring";',
    "declare const rig: Rig;",
    "const typed: Hero.TypedInstance = compile<Hero.Names>({}, rig).createInstance();",
    'const plain: Instance = hero; const plainGraph: Graph = hero.graph; inspectNode(hero, "ground");',
    'plain.set("anything", [1, 2, 3] as number[]); plain.isIn("anywhere"); plain.play("a", "b", { mask: "c" });',
    'hero.set("speed", 2); hero.set("go", true); hero.set("aim", [1, 0]); hero.set("aim", new Float32Array(2));',
    'const speed: number = hero.get("speed"); const [x, y]: readonly [number, number] = hero.get("aim");',
    'hero.isIn("ground"); hero.switchTo("air"); hero.transitionTo("air/fall"); hero.crossFade("air", { time: 1 });',
    'hero.events.some(({ name }) => name === "step" || name === "whoosh" || name === "shout" || name === "wave");',
    'hero.stateChanges.some(({ state }) => state === "air/fall");',
    'hero.play("ground/gesture", "wave", { mask: "upper" }); hero.stop("ground/gesture"); hero.swap(typed.graph);',
    'hero.jumpToSection("ground/gesture", "end"); plain.linkSections("a", "b", "c");',
    'hero.events.some(({ name, kind }) => kind === "section" && name === "end");',
  ];
  expectChecked(declarations, right, [
    'hero.set("sped", 2);',
    'hero.set("inner", 2);',
    'hero.set("speed", true);',
    'hero.set("go", 1);',
    'hero.set("aim", 1);',
    'hero.set("aim", [1, 0, 0]);',
    'hero.get("sped");',
    'const flag: boolean = hero.get("speed");',
    'hero.isIn("fall");',
    'hero.switchTo("grund");',
    'hero.transitionTo("air/fal");',
    'hero.states.includes("grund");',
    'hero.events.some(({ name }) => name === "stepp");',
    'hero.stateChanges.some(({ state }) => state === "grund");',
    'hero.play("gesture", "wave");',
    'hero.play("ground/gesture", "Slide");',
    'hero.play("ground/gesture", "wave", { mask: "uper" });',
    'hero.stop("gesture");',
    'hero.crossFade("air/fal");',
    'hero.jumpToSection("ground/gesture", "ned");',
    'hero.linkSections("ground/gesture", "end", "ned");',
    'hero.play("ground/gesture", "wave", { section: "ned" });',
    'hero.graph.createInstance().set("sped", 2);',
  ]);
});

test("any name gives declarations that compile and hold exactly that name", () => {
  const nodeNames = ['say "hi"', "it's", "two\nlines\r", "back\\slash\\", "a\u2028b\u2029", "`${x}`", "\u202eflip"];
  nodeNames.push("__proto__", "constructor", "12", "\ud800", "😀", "nul\0");
  const names = [...nodeNames, "*/ export const x = 1; /*", "// note", "</script>"];
  const keyed = (keys, value) => Object.fromEntries(keys.map((key) => [key, value(key)]));
  const declarations = typesOf({
    "g.json": documentWith({
      parameters: keyed(names, () => ({ type: "float" })),
      clips: keyed(names, (name) => ({ animation: "Slide", events: [{ name: `${name}!`, time: 0 }] })),
      masks: keyed(names, () => ({ hips: 1 })),
      root: machine(keyed(nodeNames, (name) => slotted(name, names))),
    }),
  });
  // Spelt unit by unit, so that the test shares no way of escaping with the command.
  const spelt = (name) => `"${name.replace(/[^]/g, (unit) => `\\u{${unit.charCodeAt(0).toString(16)}}`)}"`;
  const unionOf = (list) => list.map(spelt).join(" | ");
  const same = (type, list) => `true satisfies Same<${type}, ${unionOf(list)}>;`;
  const slots = nodeNames.map((name) => `${name}/${name}`);
  const right = [
    "type Same<A, B> = [A, B] extends [B, A] ? true : false;",
    same('keyof Hero.Names["parameters"]', names),
    same("Hero.StatePath", nodeNames),
    same("Hero.EventName", ["shout", ...names, ...names.map((name) => `${name}!`)]),
    same('keyof Hero.Names["slots"]', slots),
    ...names.map((name) => `hero.set(${spelt(name)}, 1);`),
    ...names.map((name) => `hero.play(${spelt(slots[0])}, ${spelt(name)}, { mask: ${spelt(name)} });`),
  ];
  const wrong = [...names.map((name) => `hero.set(${spelt(name)}, true);`), 'hero.set("toString", 1);'];
  expectChecked(declarations, right, wrong);
  expect(declarations).not.toMatch(/[\r\u2028\u2029\u202e]/);
});

test("a graph with no names at all allows none", () => {
  const declarations = typesOf({
    "g.json": documentWith({
      parameters: {},
      clips: {},
      root: { type: "blend-tree", nodes: { out: { type: "final-output" } } },
    }),
  });
  const wrong = ['hero.set("speed", 1);', 'hero.isIn("idle");', 'hero.stop("gesture");'];
  expectChecked(declarations, ["hero.update(1);"], wrong);
});

test("--out writes what is printed with a checksum, and leaves the file alone when it is current or the graph is bad", () => {
  const folder = mkdtempSync(join(tmpdir(), "animgraph-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const out = join(folder, "new/hero.d.ts");
  expect(animgraph(`types g.json --out ${out}`)).toMatchObject({ status: 0, stdout: "" });
  const lines = readFileSync(out, "utf8").split("\n");
  expect(lines.splice(1, 1)[0]).toMatch(/^\/\/ Checksum: [\da-f]{16}$/);
  expect(lines.join("\n")).toBe(typesOf({}));

  utimesSync(out, 1, 1);
  expect(animgraph(`types g.json --out ${out}`).status).toBe(0);
  const bad = animgraph(`types g.json --out ${out}`, {
    "g.json": documentWith({ root: machine({ idle: motion("Slid") }) }),
  });
  expect(bad.status).toBe(1);
  expect(statSync(out).mtimeMs).toBe(1000);

  expect(animgraph("types g.json --out g.json")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Name a TypeScript file"),
  });
  expect(animgraph("types g.json --out hero.glb/x.ts").stderr).toMatch(/^hero.glb\/x.ts: error: .*cannot be written/);
  expect(animgraph("types g.json", { "g.json": documentWith({ character: undefined }) }).stderr).toMatch(/--character/);
});

describe("--out over the types of an earlier graph", () => {
  const names = ["plain", "é", "12", "it's", 'say "hi"', "back\\", "a; b, c | d", "// note", "x = ", "\u2028"];
  const types = ["float", "bool", "string", "vector2", "vector3", "rotation", "color"];
  const earlier = documentWith({
    parameters: Object.fromEntries(names.map((name, index) => [name, { type: types[index % types.length] }])),
    clips: { wave: { animation: "Slide", events: names.map((name) => ({ name, time: 0 })) } },
    root: machine({ ground: slotted("gesture", ["wave"]), air: slotted("flail", ["wave"]) }),
  });
  // What is printed has no checksum, like a file from release 0.1.0 or from the editor.
  const outputs = {};
  function outputOf(source) {
    if (outputs[source]) return outputs[source];
    const { run, read } = project({ "g.json": earlier });
    const { stdout } = run(source === "printed" ? "types g.json" : "types g.json --out names.ts");
    return (outputs[source] = source === "printed" ? stdout : read("names.ts"));
  }
  const fromBoth = (rows) => ["written", "printed"].flatMap((source) => rows.map((row) => [source, ...row]));
  const biome = (options) => (input) =>
    execFileSync(resolve("node_modules/.bin/biome"), ["format", "--stdin-file-path=names.ts", ...options.split(" ")], {
      input,
      cwd: tmpdir(),
      encoding: "utf8",
    });

  test.each(
    fromBoth([
      ["untouched", (code) => code],
      ["checked out on Windows", (code) => `\uFEFF${code.replaceAll("\n", "\r\n")}`],
      ["formatted wide", biome("--line-width=320 --bracket-spacing=false")],
      ["formatted narrow", biome("--line-width=20 --javascript-formatter-quote-style=single --semicolons=as-needed")],
    ]),
  )("replaces them, %s and %s", (source, _, rewrite) => {
    const { run, read } = project({ "names.ts": rewrite(outputOf(source)) });
    expect(run("types g.json --out names.ts")).toEqual({ status: 0, stdout: "", stderr: "" });
    expect(read("names.ts")).toContain('"speed": number');
  });

  test.each([
    ...fromBoth([
      ["an import", /$/, 'import type { X } from "./x";\n'],
      ["an indented statement", /$/, "  export const x = 1;\n"],
      ["a doc comment", /$/, "/** Mine. */\n"],
      ["a type of the same form", /$/, 'export type Mine = "a" | "b";\n'],
      ["a comment on a member", '"plain": number;', "$& // metres"],
      ["a member", "event: EventName;", "$& mine: number;"],
      ["a narrowed type", '"plain": number', '"plain": 0 | 1'],
      ["a widened union", '| "shout"', "$& | string"],
    ]),
    ["written", "a name", '| "shout"', '$& | "mine"'],
    ["written", "a space in a name", '"a; b', '"a;  b'],
    ["written", "another type of value", '"plain": number', '"plain": boolean'],
  ])("keeps them, %s and given %s", (source, _, place, edit) => {
    const edited = outputOf(source).replace(place, edit);
    const { run, read } = project({ "names.ts": edited });
    expect(run("types g.json --out names.ts")).toMatchObject({ status: 1, stderr: expect.stringContaining("--force") });
    expect(read("names.ts")).toBe(edited);
  });

  test("mends the checksum of current declarations, as after a merge", () => {
    const merged = outputOf("written").replace(/Checksum: \w+/, "Checksum: 0123456789abcdef");
    const { run, read } = project({ "g.json": earlier, "names.ts": merged });
    expect([run("types g.json --out names.ts").status, read("names.ts")]).toEqual([0, outputOf("written")]);
  });
});
