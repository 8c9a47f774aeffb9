import { readTest } from "@animgraph/runtime/debug";
import fc from "fast-check";
import { expect, test } from "vitest";
import { replaceExpected } from "./replace-expected.ts";

const withList = (list) => `// Why this test is here.
{ "format": "animgraph-test", "version": 1, "graph": "g.json", "frames": 9,
\t"inputs": [{ "frame": 1, /* slow */ "dt": 0.10 },],
  "expect": ${list} // the end
}`;

function replaced(text, results) {
  const before = readTest(text);
  return replaceExpected(text, before, { ...before, expect: results });
}

test.each(["\n", "\r\n"])("comments stay with their frames and keys, in lines that end in %j", (end) => {
  const before = withList(`[ // by frame
    // Take-off
    { "frame": 2, "centre": [0, 1, 0] }, // highest
    // Nothing is left of this frame.
    { "frame": 3, "centre": [0, 0, 0] },
    {
      "frame": 5,
      /* Left first. */
      "events": ["left"], // on time
    },
    // No more
  ]`);
  const results = [{ frame: 1 }, { frame: 2 }, { frame: 5, events: ["left"], morphs: { blink: 1 } }];
  const after = withList(`[ // by frame
    { "frame": 1 },
    // Take-off
    { "frame": 2 }, // highest
    // Nothing is left of this frame.
    {
      "frame": 5,
      /* Left first. */
      "events": ["left"], // on time
      "morphs": { "blink": 1 }
    }
  // No more
  ]`);
  expect(replaced(before.replaceAll("\n", end), results)).toBe(after.replaceAll("\n", end));
});

test("comments between any tokens are all kept, and change no result", () => {
  const results = fc
    .subarray([1, 2, 3, 4])
    .chain((frames) =>
      fc.tuple(
        ...frames.map((frame) =>
          fc.constantFrom({ frame }, { frame, events: ["//x"] }, { frame, pose: { hips: [0, 1, 0, 0, 0, 0, 1] } }),
        ),
      ),
    );
  const gaps = fc.infiniteStream(fc.constantFrom("", "", "\n", "// #\n", "\n// #\n", "/* # */", "/* #\n */"));
  fc.assert(
    fc.property(results, results, gaps, (old, now, gap) => {
      let count = 0;
      const list = JSON.stringify(old).replace(
        /[[\]{},:]/g,
        (token) => token + gap.next().value.replace("#", `#${count++}`),
      );
      const text = replaced(withList(list), now);
      const notes = (each) => (each.match(/#\d+/g) ?? []).sort();
      expect(notes(text)).toEqual(notes(list));
      expect(readTest(text).expect).toEqual(now);
    }),
    { seed: 1, numRuns: 300 },
  );
});
