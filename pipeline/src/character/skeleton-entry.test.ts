import { guessSkeleton, matchJoints } from "@animgraph/runtime/fit";
import { expect, test } from "vitest";
import { bipedRig, conventions } from "../../../e2e/support/bipeds.ts";
import { storedMatch } from "./skeleton-entry.ts";

const character = await bipedRig(conventions.mixamo);

test.each(Object.keys(conventions))("the entry that is guessed for %s reads back as the same match", async (name) => {
  const source = await bipedRig(conventions[name]);
  expect(storedMatch(guessSkeleton(character, source), character, source)).toEqual(matchJoints(character, source));
});
