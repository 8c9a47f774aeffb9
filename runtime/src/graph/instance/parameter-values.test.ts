import { expect, test } from "vitest";
import { canWire, compileTolerant, valueSizes, writeDeclarations, writeDocument } from "../../authoring.ts";
import { compile } from "../../index.ts";
import { compileLinked } from "../../load/index.ts";
import { documentOf, motion } from "../../testing/graphs.ts";
import { go, machine, when } from "../../testing/machines.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({ a: dialClip(1) });
const parameters = {
  weapon: { type: "string", default: "fists" },
  tint: { type: "color" },
  armed: { type: "tag" },
  plane: { type: "vector4", default: [1, 2, 3, 4] },
};
const documentWith = (condition) => ({
  format: "animgraph",
  version: 1,
  parameters,
  root: machine({ idle: motion("a"), fight: motion("a") }, [go("idle", "fight", [condition], { duration: 0 })]),
});
const graphWith = (condition) => compile(documentWith(condition), rig);

function fights(condition, values) {
  const hero = graphWith(condition).createInstance();
  for (const [name, value] of Object.entries(values)) hero.set(name, value);
  hero.update(0.1);
  return hero.isIn("fight");
}

test("only numbers, and vectors of neighbouring sizes, convert into each other", () => {
  const types = [...Object.keys(valueSizes), "pose", "motion"];
  const others = (to) => types.filter((from) => from !== to && canWire(from, to));
  expect(types.filter((type) => !canWire(type, type))).toEqual([]);
  expect(Object.fromEntries(types.map((to) => [to, others(to)]).filter(([, from]) => from.length > 0))).toEqual({
    float: ["int", "bool", "trigger"],
    int: ["float", "bool", "trigger"],
    bool: ["float", "int", "trigger"],
    vector2: ["vector3"],
    vector3: ["vector2", "vector4"],
    vector4: ["vector3"],
  });
});

test("every type is set and read back, and refuses the others' values", () => {
  const hero = graphWith(when("weapon", "==", "axe")).createInstance();
  const names = Object.keys(parameters);
  expect(names.map((name) => hero.get(name))).toEqual(["fists", [0, 0, 0, 1], false, [1, 2, 3, 4]]);
  const values = ["never mentioned", [1, 0.5, 0, 1], true, [4, 3, 2, 1]];
  for (const [index, name] of names.entries()) hero.set(name, values[index]);
  expect(() => hero.set("weapon", 1)).toThrow("Pass text in quotes");
  expect(() => hero.set("tint", "red")).toThrow("Pass a list of 4 finite numbers");
  expect(() => hero.set("armed", "true")).toThrow("Pass true or false");
  expect(names.map((name) => hero.get(name))).toEqual(values);
});

test("a string is equal or not: case counts, and how an accent is composed does not", () => {
  const tried = ["\u00e9p\u00e9e", "e\u0301pe\u0301e", "\u00c9p\u00e9e", "fists", ""];
  const outcomes = (...test) => tried.map((weapon) => fights(when("weapon", ...test), { weapon }));
  expect(outcomes("==", tried[0])).toEqual([true, true, false, false, false]);
  expect(outcomes("!=", tried[0])).toEqual([false, false, true, true, true]);
  expect(outcomes("==", "")).toEqual([false, false, false, false, true]);
});

test("a Tag condition tests tags", () => {
  expect([false, true].map((armed) => fights({ type: "tag", tags: ["armed"] }, { armed }))).toEqual([false, true]);
});

test.each([
  [when("weapon", ">", "axe"), 'Compare it with text, by "==" or "!="'],
  [when("weapon", "==", 3), 'Compare it with text, by "==" or "!="'],
  [when("armed", "==", "yes"), "Compare it with a number or a flag"],
  [when("tint", "==", 1), "is a color"],
])("a test that does not suit its parameter is an error: %j", (condition, message) => {
  const { diagnostics } = compileTolerant(documentWith(condition), rig);
  expect(diagnostics).toMatchObject([{ severity: "error", message: expect.stringContaining(message) }]);
});

test("a snapshot carries a string, and a swap keeps one that only the new graph mentions", () => {
  const graph = graphWith(when("weapon", "==", "axe"));
  const [hero, other] = [graph.createInstance(), graph.createInstance()];
  hero.set("weapon", "axe");
  other.restore(hero.snapshot());
  other.swap(graphWith(when("weapon", "==", "bow")));
  other.update(0.1);
  expect([other.get("weapon"), other.isIn("fight")]).toEqual(["axe", false]);
  other.swap(graph);
  other.update(0.1);
  expect(other.isIn("fight")).toBe(true);
});

test("a referenced graph tests its host's string", () => {
  const graphs = { "inner.json": documentWith(when("weapon", "==", "axe")) };
  const host = documentOf({ out: { type: "reference", attributes: { animGraph: "inner.json" } } }, { parameters });
  const hero = compileLinked(host, rig, { graphs }).createInstance();
  hero.update(0.1);
  expect(hero.isIn("out/fight")).toBe(false);
  hero.set("weapon", "axe");
  hero.update(0.1);
  expect(hero.isIn("out/fight")).toBe(true);
});

test("the types are declared and written as they were given", () => {
  const document = documentWith(when("weapon", "==", "axe"));
  const declared = writeDeclarations(compile(document, rig));
  for (const line of [
    '"armed": boolean;',
    '"weapon": string;',
    '"tint": readonly [r: number, g: number, b: number, a: number];',
  ])
    expect(declared).toContain(line);
  const written = writeDocument({ ...document, parameters: { ...parameters, armed: { type: "tag", default: false } } });
  expect(JSON.parse(written).parameters).toEqual(parameters);
});
