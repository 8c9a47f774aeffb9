import { own } from "../../format/document.ts";
import { quote, refuse } from "../../format/diagnostics.ts";
import type { Graph } from "../../graph/instance/instance.ts";
import { ANOTHER_GRAPH, type FullResult, framesOf, resultOf } from "./play-test.ts";
import type { RecordedTest, TestResult, Tolerances } from "./test-file.ts";

/** The first thing that came out otherwise than a test expects. */
export interface TestDifference {
  readonly frame: number;
  readonly what: "states" | "events" | "travel" | "centre" | "pose" | "morphs" | "curves";
  /** The joint, morph or curve that is furthest off. */
  readonly name?: string;
  /** In the form of the test's file. Empty if the file expects nothing. */
  readonly expected: readonly (string | number)[];
  readonly actual: readonly (string | number)[];
  /** All of it in one line. It holds users' names: show it as text. */
  readonly message: string;
}

type Numbers = readonly number[];
/** How far off something is, what is allowed, and their unit. */
type Gap = readonly [size: number, tolerance: number, unit: string];

const distance = (a: Numbers, b: Numbers) => Math.hypot(...[0, 1, 2].map((axis) => a[axis]! - b[axis]!));

/** From the chord between the quaternions, which unlike their product stays exact for small angles. */
function degreesApart(a: Numbers, b: Numbers): number {
  const chord = (sign: number) => Math.hypot(...a.map((part, index) => part + sign * b[index]!));
  return (4 * Math.asin(Math.min(1, chord(1) / 2, chord(-1) / 2)) * 180) / Math.PI;
}

const show = (items: readonly (string | number)[]) => `[${items.map(quote).join(", ")}]`;

function differenceIn(expected: TestResult, actual: FullResult, limits: Tolerances): TestDifference | undefined {
  const { frame } = actual;
  const report = (
    what: TestDifference["what"],
    subject: string,
    wanted: TestDifference["expected"],
    came: TestDifference["actual"],
    remark = "",
  ): TestDifference => {
    const message = `Frame ${frame}: expected ${subject} ${show(wanted)}, but got ${show(came)}${remark}.`;
    return { frame, what, expected: wanted, actual: came, message };
  };
  const far: [excess: number, difference: TestDifference][] = [];
  const measure = (
    what: TestDifference["what"],
    subject: string,
    wanted: Numbers,
    came: Numbers,
    gaps: Gap[],
    name?: string,
  ) => {
    for (const [size, tolerance, unit] of gaps) {
      if (size <= tolerance) continue;
      const remark = ` (off by ${Number(size.toPrecision(3))}${unit}; ${tolerance}${unit} is allowed)`;
      far.push([size / (tolerance || Number.EPSILON), { ...report(what, subject, wanted, came, remark), name }]);
    }
  };

  for (const what of ["states", "events"] as const) {
    const wanted = expected[what] ?? [];
    if (JSON.stringify(wanted) !== JSON.stringify(actual[what]))
      return report(what, `the ${what}`, wanted, actual[what]);
  }
  const { travel = [], centre = [] } = expected;
  if (travel.length === 0) return report("travel", "the root motion", travel, actual.travel);
  if (centre.length === 0) return report("centre", "the joints' centre", centre, actual.centre);
  measure("travel", "the root motion", travel, actual.travel, [
    [distance(travel, actual.travel), limits.travel, " m"],
    [Math.abs(travel[3]! - actual.travel[3]!), limits.angle, "°"],
  ]);
  if (far[0]) return far[0][1];
  for (const [name, wanted] of Object.entries(expected.pose ?? {})) {
    const came = actual.pose![name]!;
    const gaps: Gap[] = [
      [distance(wanted, came), limits.position, " m"],
      [degreesApart(wanted.slice(3), came.slice(3)), limits.angle, "°"],
    ];
    measure("pose", `the joint ${quote(name)} at`, wanted, came, gaps, name);
  }
  for (const kind of ["morph", "curve"] as const) {
    for (const [name, wanted] of Object.entries(expected[`${kind}s`] ?? {})) {
      // A curve that no clip has any more is 0, as it is in a blend.
      const came = own(actual[`${kind}s`] ?? {}, name) ?? 0;
      const gap = Math.abs(wanted - came);
      measure(`${kind}s`, `the ${kind} ${quote(name)} at`, [wanted], [came], [[gap, limits.morph, ""]], name);
    }
  }
  if (far.length === 0)
    measure("centre", "the joints' centre at", centre, actual.centre, [
      [distance(centre, actual.centre), limits.position, " m"],
    ]);
  return far.sort(([a], [b]) => b - a)[0]?.[1];
}

function checkCharacter({ expect }: RecordedTest, { rig }: Graph): void {
  const kinds = [
    ["pose", "joint", new Set(rig.joints.map(({ name }) => name))],
    ["morphs", "morph", new Set(rig.morphs.map(({ name }) => name))],
  ] as const;
  for (const [index, result] of expect.entries()) {
    for (const [key, kind, names] of kinds) {
      const lost = Object.keys(result[key] ?? {}).find((name) => !names.has(name));
      if (lost !== undefined)
        refuse("invalid-value", `The character has no ${kind} ${quote(lost)}. ${ANOTHER_GRAPH}`, [
          "expect",
          index,
          key,
        ]);
    }
  }
}

/**
 * Plays a test on a new instance, and returns the first difference, if any. If the test names a parameter, state, Slot or
 * joint that the graph lacks, it throws an `AnimGraphError` with the place in the test.
 */
export function compareTest(test: RecordedTest, graph: Graph): TestDifference | undefined {
  checkCharacter(test, graph);
  const instance = graph.createInstance({ seed: test.seed });
  let held: TestResult = { frame: 0 };
  let next = 0;
  try {
    for (const frame of framesOf(test, instance)) {
      const given: TestResult = test.expect[next]?.frame === frame ? test.expect[next++]! : { frame };
      const { states = held.states, travel = held.travel, centre = held.centre } = given;
      held = { ...given, states, travel, centre };
      const actual = resultOf(instance, frame, (held.pose ?? held.morphs ?? held.curves) !== undefined);
      const difference = differenceIn(held, actual, test.tolerances);
      if (difference) return difference;
    }
    return undefined;
  } finally {
    instance.dispose();
  }
}
