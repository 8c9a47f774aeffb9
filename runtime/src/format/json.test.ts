import { expect, test } from "vitest";
import { freeNames } from "./json.ts";

test("each name that is given out has the lowest number that is still free", () => {
  const free = freeNames(["Motion", "Motion 3", "Blend 2"]);
  const given = ["Motion", "Blend", "Motion 4", "Motion", "Blend", "Motion 2"].map(free);
  expect(given).toEqual(["Motion 2", "Blend", "Motion 4", "Motion 5", "Blend 3", "Motion 2 2"]);
});
