import type { Contender, Engine } from "./contenders/index.ts";
import type { Player, Use } from "./contenders/scenes.ts";
import type { Target } from "./results.ts";
import type { Entry, HostName } from "./stage.ts";

/** The cost of one crowd over another's, per character. */
export interface Ratio {
  readonly work: string;
  readonly above: Entry;
  readonly below: Entry;
  readonly target?: Target;
  /** The two must give the same matrices, which is checked before they are timed. */
  readonly samePose?: boolean;
}

/** Ratios whose crowds are timed in the same rounds. */
export type Comparison = readonly Ratio[];

const leads = { "three.js": { Node: 35, Chromium: 25 }, "Babylon.js": { Node: 150, Chromium: 100 } };

const crowd = (contender: Contender, count = 100): Entry => ({ contender, count });
const atLeast = (value: number): Target => ({ is: "at least", value });
const atMost = (value: number): Target => ({ is: "at most", value });

function against(peer: keyof typeof leads, host: HostName, count: number): Ratio {
  return {
    work: `W, faster than ${peer}, ${count.toLocaleString("en")} ${count === 1 ? "character" : "characters"}`,
    above: crowd(peer, count),
    below: crowd("AnimGraph", count),
    target: count >= 100 ? atLeast(leads[peer][host]) : undefined,
    samePose: true,
  };
}

/** `bindModel` against another player of the same scene. */
function inScene(engine: Engine, use: Use, other: Player, target?: number): Comparison {
  return [
    {
      work: `bindModel in ${engine}, ${use}, faster than ${other === "engine" ? "its own player" : "writing every node"}`,
      above: crowd(`${engine} scene, ${other}, ${use}`),
      below: crowd(`${engine} scene, bindModel, ${use}`),
      target: target === undefined ? undefined : atLeast(target),
      samePose: true,
    },
  ];
}

const skinning = [inScene("three.js", "plain", "engine", 12), inScene("Babylon.js", "plain", "engine", 60)];
const props = [inScene("three.js", "prop", "engine", 10), inScene("Babylon.js", "prop", "engine", 50)];
const reading = [inScene("three.js", "reading", "every node", 1), inScene("Babylon.js", "reading", "every node", 1)];
const offScreen = [inScene("three.js", "off screen", "engine", 15), inScene("Babylon.js", "off screen", "engine")];

const scale: Comparison = [
  {
    work: "W per character, at 10,000 against 100",
    above: crowd("AnimGraph", 10_000),
    below: crowd("AnimGraph"),
    target: atMost(1.5),
  },
];

const logic: Comparison = [
  {
    work: "Logic alone, of the whole of W",
    above: crowd("AnimGraph, logic alone"),
    below: crowd("AnimGraph"),
    target: atMost(0.2),
  },
];

const thirdPerson: Comparison = [
  {
    work: "The third-person sample, against W on the mannequin",
    above: crowd("Third person"),
    below: crowd("W on the mannequin"),
    target: atMost(3),
  },
  {
    work: "Logic alone, of the whole third-person sample",
    above: crowd("Third person, logic alone"),
    below: crowd("Third person"),
    target: atMost(0.2),
  },
  {
    work: "The third-person sample with 50 idle states, against none",
    above: crowd("Third person, 50 idle states"),
    below: crowd("Third person"),
    target: atMost(1.1),
  },
];

const controlled: Comparison = [
  {
    work: "W with LookAt and Footplant IK, against W",
    above: crowd("W, looking and planting feet"),
    below: crowd("W on a humanoid"),
    target: atMost(3),
  },
];

const recording: Comparison = [
  {
    work: "W while it is recorded, against W",
    above: crowd("AnimGraph, recorded"),
    below: crowd("AnimGraph"),
    target: atMost(1.5),
    samePose: true,
  },
  {
    work: "The third-person sample while it is recorded, against unrecorded",
    above: crowd("Third person, recorded"),
    below: crowd("Third person"),
    target: atMost(1.5),
  },
];

export const PARTS = [
  "skinning",
  "prop",
  "reading",
  "off-screen",
  "three",
  "babylon",
  "scale",
  "logic",
  "third-person",
  "controllers",
  "recording",
  "garbage",
  "memory",
] as const;

export type Part = (typeof PARTS)[number];

/** What to time, under the names that reports give. */
export function comparisonsFor(host: HostName, parts: readonly Part[], counts: readonly number[]) {
  const peers = [
    ...(parts.includes("three") ? (["three.js"] as const) : []),
    ...(parts.includes("babylon") ? (["Babylon.js"] as const) : []),
  ];
  const ifChosen = (part: Part, ratios: Comparison) => ({ part, ratios: parts.includes(part) ? ratios : [] });
  return [
    ...skinning.map((ratios) => ifChosen("skinning", ratios)),
    ...props.map((ratios) => ifChosen("prop", ratios)),
    ...reading.map((ratios) => ifChosen("reading", ratios)),
    ...offScreen.map((ratios) => ifChosen("off-screen", ratios)),
    ...counts.map((count) => ({ part: "peers", ratios: peers.map((peer) => against(peer, host, count)) })),
    ifChosen("scale", scale),
    ifChosen("logic", logic),
    ifChosen("third-person", thirdPerson),
    ifChosen("controllers", controlled),
    ifChosen("recording", recording),
  ].filter(({ ratios }) => ratios.length > 0);
}
