import { expect, test } from "vitest";
import { readTypedJson } from "./typed-json.ts";

test("typed JSON is taken only if a file would give it back", () => {
  expect(readTypedJson('{"reach": [1e308, null]}')).toEqual({ reach: [1e308, null] });
  expect(() => readTypedJson('{"reach": [1e999]}')).toThrow(new SyntaxError("A number in it is too large."));
  expect(() => readTypedJson("[".repeat(300) + "]".repeat(300))).toThrow(/levels deep/);
});
