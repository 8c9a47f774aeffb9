import type { Rig } from "@animgraph/runtime";
import { compileTolerant } from "@animgraph/runtime/authoring";
import type { JsonObject } from "../../document/json.ts";
import { readSides, wordsOf } from "../../mirror/sides.ts";
import { frameDocument } from "../clip-documents.ts";

/** The names of the ankle joints. */
export interface Feet {
  readonly left: string;
  readonly right: string;
}

const FOOT = /foot|ankle|paw/i;
/** Words of the joints that only steer a foot. */
const CONTROL_WORDS = new Set(["ik", "fk", "ctrl", "control", "pole", "target", "roll", "mch", "org", "vb"]);

function isControl(name: string): boolean {
  return wordsOf(name).some((word) => CONTROL_WORDS.has(word));
}

/** By name where the rig follows a convention, else the lowest leaf on each side. Undefined if it has no two sides. */
export function guessFeet(rig: Rig, settings: JsonObject): Feet | undefined {
  const named = rig.joints.map(({ name }) => name).filter((name) => FOOT.test(name));
  const candidates = [...named.filter((name) => !isControl(name)), ...named.filter(isControl)];
  // Parents come first, so each side's first is its ankle. The two need not pair: exporters number their joints.
  const [left, right] = ["left", "right"].map((side) => candidates.find((name) => readSides(name)[0]?.side === side));
  return left && right ? { left, right } : lowestLeaves(rig, settings);
}

function lowestLeaves(rig: Rig, settings: JsonObject): Feet | undefined {
  const { joints } = rig;
  // With no animation to play, the graph gives the bind pose.
  const instance = compileTolerant(frameDocument(settings, ""), { ...rig, animations: [] }).graph.createInstance();
  instance.update(0);
  const matrices = instance.modelMatrices();
  const parents = new Set(joints.map(({ parent }) => parent));
  const leaves = joints
    .map(({ name }, index) => ({ name, x: matrices[16 * index + 12] ?? 0, y: matrices[16 * index + 13] ?? 0 }))
    .filter((_, index) => !parents.has(index))
    .sort((a, b) => a.y - b.y);
  instance.dispose();
  const across = leaves.map(({ x }) => x);
  const [least, most] = [Math.min(...across), Math.max(...across)];
  const [middle, margin] = [(least + most) / 2, (most - least) / 50];
  const left = leaves.find(({ x }) => x > middle + margin);
  const right = leaves.find(({ x }) => x < middle - margin);
  return left && right && { left: left.name, right: right.name };
}
