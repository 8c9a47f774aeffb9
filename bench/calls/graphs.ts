// The graphs that the calls are timed on.
import type { GraphDocument, NodeData, Rig } from "@animgraph/runtime";
import { guessSettings, guessSkeleton } from "@animgraph/runtime/fit";

export const CLIP_FILE = "clips.glb";
const TRANSITIONS_PER_STATE = 30;

function documentOf(root: NodeData, settings: Partial<GraphDocument>): GraphDocument {
  return { format: "animgraph", version: 1, ...settings, root };
}

function named<Value>(count: number, prefix: string, make: () => Value): Record<string, Value> {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`${prefix}${index}`, make()]));
}

function blendOf(clips: readonly string[]): NodeData {
  const samples = clips.map((clip, position) => ({ clip, position }));
  const nodes = {
    blend: { type: "sample-blendspace-1d", attributes: { clips: samples } },
    output: { type: "final-output", inputs: { pose: "blend.pose" } },
  };
  return { type: "blend-tree", nodes };
}

/** Plays every clip of a rig on that rig. */
export function ownClips(rig: Rig): GraphDocument {
  return documentOf(blendOf(rig.animations.map(({ name }) => name)), guessSettings(rig));
}

/** Plays every clip of `source` on the character, retargeted even if the two skeletons are alike. */
export function retargetedClips(character: Rig, source: Rig): GraphDocument {
  const clips = Object.fromEntries(
    source.animations.map(({ name }) => [`borrowed ${name}`, { file: CLIP_FILE, animation: name, skeleton: "source" }]),
  );
  const skeletons = { source: { ...guessSkeleton(character, source), retarget: true } };
  return documentOf(blendOf(Object.keys(clips)), { ...guessSettings(character), skeletons, clips });
}

/** The mannequin's walk, through one controller. */
export function walkThrough(controller: NodeData): GraphDocument {
  const nodes = {
    walk: { type: "motion", attributes: { clips: [{ clip: "Walk" }] } },
    controller: { ...controller, inputs: { pose: "walk.pose" } },
    output: { type: "final-output", inputs: { pose: "controller.pose" } },
  };
  return documentOf({ type: "blend-tree", nodes }, { rootMotion: { joint: "root" } });
}

const idle = (): NodeData => ({ type: "motion", attributes: { clips: [{ clip: "Idle" }] } });

/** A machine of machines, of which only the first is ever entered. */
export function nestedMachines(count: number): GraphDocument {
  const nodes = named(count, "machine", () => ({ type: "state-machine", entry: "idle", nodes: { idle: idle() } }));
  return documentOf({ type: "state-machine", entry: "machine0", nodes }, {});
}

/** A ring of states, each of which leads to the next few on two conditions. */
export function manyTransitions(count: number): GraphDocument {
  const states = count / TRANSITIONS_PER_STATE;
  const transitions = Array.from({ length: count }, (_, index) => {
    const [state, step] = [index % states, Math.floor(index / states)];
    const conditions = [
      { type: "parameter", parameter: `value${step}`, test: ">", value: state },
      { type: "parameter", parameter: `value${step}`, test: "<", value: state + 1 },
    ] as const;
    return { from: `state${state}`, to: `state${(state + step + 1) % states}`, conditions: [...conditions] };
  });
  const parameters = named(TRANSITIONS_PER_STATE, "value", () => ({ type: "float" as const }));
  const nodes = named(states, "state", idle);
  return documentOf({ type: "state-machine", entry: "state0", nodes, transitions }, { parameters });
}

export function withCurves(document: GraphDocument, count: number): GraphDocument {
  const keys = Array.from({ length: 8 }, (_, key) => ({ time: key / 10, value: key % 2 }));
  const curves = Object.fromEntries(Array.from({ length: count }, (_, curve) => [`curve${curve}`, keys]));
  const clips = Object.entries(document.clips ?? {}).map(([id, clip]) => [id, { ...clip, curves }] as const);
  return { ...document, clips: Object.fromEntries(clips) };
}

/** Each set has other clips for walking and running. */
export function withClipSets(document: GraphDocument, count: number): GraphDocument {
  const gaits = ["CrouchWalk", "Run", "Walk"];
  const tableOf = (set: number) => ({ Walk: gaits[set % 3]!, Run: gaits[(set + 2) % 3]! });
  return {
    ...document,
    clipSets: Object.fromEntries(Array.from({ length: count }, (_, set) => [`set${set}`, tableOf(set)])),
  };
}
