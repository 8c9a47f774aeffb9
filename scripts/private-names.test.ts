import { transformSync } from "rolldown/utils";
import { expect, test } from "vitest";
import { shortenPrivateNames } from "./private-names.mjs";

const shorten = (source) => shortenPrivateNames(transformSync("module.ts", source).code, source);

test("private members get short names, and work as before", async () => {
  const code = shorten(`export class Counter {
    private count = 1;
    readonly stride = 2;
    private doubled() { const { count } = this; return 2 * count; }
    next() { this.count += this.stride; return this.doubled(); }
  }`);
  const { Counter } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  expect(new Counter().next()).toBe(6);
  expect(Object.keys(new Counter())).toEqual(["A", "stride"]);
  expect(Object.getOwnPropertyNames(Counter.prototype)).toEqual(["constructor", "B", "next"]);
});

test.each([
  ["read from another object", "export const sizeOf = (map) => map.size;"],
  ["taken from another object", "export const sizeOf = ({ size }) => size;"],
  ["a key of an object", "export const options = { size: 1 };"],
  ["a string", 'export const key = "size";'],
  ["public in another class", "export class Other { size = 2; }"],
  ["perhaps inherited", "export class Other extends Map { twice() { return 2 * this.size; } }"],
  ["perhaps on a function's own this", "export function sizeOf(this: Set<number>) { return this.size; }"],
])("a private name is kept if it is also %s", (_, other) => {
  const box = "export class Box { private size = 1; }";
  expect(shorten(box)).not.toContain("size = 1");
  expect(shorten(`${box}\n${other}`)).toContain("size = 1");
});
