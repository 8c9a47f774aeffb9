import { expect, test } from "vitest";
import { readBody } from "../body/read-body.ts";
import { disguisedBody, plainBody } from "../testing/disguise.ts";
import { misreadings } from "../testing/misreadings.ts";

test.each(["biped", "quadruped"])("a %s with no disguise is read rightly, with no doubts", (kind) => {
  const body = plainBody(kind);
  expect([misreadings(body), readBody(body.rig).doubts]).toEqual([[], []]);
});

test("at least 95 of 100 disguised bodies are read as they are, and the others are in doubt", () => {
  const results = Array.from({ length: 100 }, (_, seed) => {
    const body = disguisedBody(seed);
    return { seed, wrong: misreadings(body), doubts: readBody(body.rig).doubts };
  });
  expect(results.filter(({ wrong, doubts }) => wrong.length > 0 && doubts.length === 0)).toEqual([]);
  expect(
    results.filter(({ wrong, doubts }) => wrong.length === 0 && doubts.length === 0).length,
  ).toBeGreaterThanOrEqual(95);
});
