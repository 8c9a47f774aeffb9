// Graphs of an exact size, in bytes, nodes or levels.
import type { NodeData } from "@animgraph/runtime";
import { type Files, GRAPH, graphText, machine, motion, numbered, times, tree } from "./files.ts";

const walk = motion("walk");

/** As many items as fit, and spaces for the rest. */
function filled(write: (items: number) => string): (bytes: number) => Files {
  return (bytes) => {
    let [items, text] = [1000, write(1000)];
    do text = write((items = Math.floor((0.995 * items * bytes) / text.length)));
    while (text.length > bytes);
    return { [GRAPH]: text.padEnd(bytes) };
  };
}

const moments = (count: number) =>
  times(count, (at) => ({ name: `e${at % 100}`, time: Number((at / count).toFixed(7)) }));

export const events = filled((count) =>
  graphText(machine({ n0: walk }), { clips: { walk: { events: moments(count) } } }),
);

export function markers(count: number): Files {
  const mix = {
    type: "blend-two",
    attributes: { syncMode: "event-track" },
    inputs: { pose1: "a.pose", pose2: "b.pose", weight: 0.5 },
  };
  const clips = { walk: { markers: moments(count) }, other: { animation: "walk", markers: moments(count - 1) } };
  return { [GRAPH]: graphText(tree({ a: walk, b: motion("other"), mix }, "mix.pose"), { clips }) };
}

export const parameters = filled((count) =>
  graphText(machine({ n0: walk }), { parameters: numbered(count, (at) => ({ type: at % 2 ? "float" : "trigger" })) }),
);

export const transitions = filled((count) => {
  const list = times(count, (at) => ({
    from: `n${at % 100}`,
    to: `n${(at + 1 + (at % 97)) % 100}`,
    conditions: [{ type: "parameter" as const, parameter: "x", test: "==" as const, value: at }],
  }));
  return graphText(
    { ...machine(numbered(100, () => walk)), transitions: list },
    { parameters: { x: { type: "float" } } },
  );
});

export function blendSpace(count: number): Files {
  const clips = times(count, (at) => ({ clip: "walk", x: at % 31, y: Math.floor(at / 31) }));
  return { [GRAPH]: graphText(tree({ space: { type: "blend-space-2d", attributes: { clips } } }, "space.pose")) };
}

export function poseChain(nodes: number): Files {
  const link = (at: number) => ({
    type: "blend-two",
    inputs: { pose1: `n${at - 1}.pose`, pose2: "n0.pose", weight: 0.001 },
  });
  return {
    [GRAPH]: graphText(
      tree(
        numbered(nodes - 1, (at) => (at === 0 ? walk : link(at))),
        `n${nodes - 2}.pose`,
      ),
    ),
  };
}

export function valueChain(nodes: number): Files {
  const chain = numbered(nodes - 2, (at) => ({
    type: "float-math1",
    inputs: { x: at === 0 ? 1 : `n${at - 1}.result` },
  }));
  const clip = { ...walk, inputs: { playSpeed: `n${nodes - 3}.result` } };
  return { [GRAPH]: graphText(tree({ ...chain, clip }, "clip.pose")) };
}

export function states(nodes: number): Files {
  const ring = times(nodes, (at) => ({ from: `n${at}`, to: `n${(at + 1) % nodes}` }));
  return { [GRAPH]: graphText({ ...machine(numbered(nodes, () => walk)), transitions: ring }) };
}

/** Each is blended through a chain of a thousand poses. */
export function curves(count: number): Files {
  const keys = times(100, (at) => ({ time: at / 100, value: at % 2 }));
  const chain = JSON.parse(poseChain(1000)[GRAPH] as string) as object;
  return { [GRAPH]: JSON.stringify({ ...chain, clips: { walk: { curves: numbered(count, () => keys) } } }) };
}

/** The root counts among the nodes. */
export function clipSets(count: number, nodes: number): Files {
  const ring = JSON.parse(states(nodes - 1)[GRAPH] as string) as object;
  const settings = { clips: { other: { animation: "walk" } }, clipSets: numbered(count, () => ({ walk: "other" })) };
  return { [GRAPH]: JSON.stringify({ ...ring, ...settings }) };
}

export function sections(count: number): Files {
  const list = times(count, (at) => ({ name: `n${at}`, time: at / count }));
  const slot = { type: "slot", attributes: { clips: [{ clip: "walk", sections: list }] } };
  return { [GRAPH]: graphText(tree({ slot }, "slot.pose")) };
}

const reference = (animGraph: string): NodeData => ({ type: "reference", attributes: { animGraph } });

/** Each reference counts for 100 nodes with those of its graph. */
export function references(nodes: number): Files {
  const hundreds = Math.floor(nodes / 100);
  const root = machine(numbered(hundreds + (nodes % 100), (at) => (at < hundreds ? reference("inner.json") : walk)));
  return { [GRAPH]: graphText(root), "inner.json": graphText(machine(numbered(99, () => walk))) };
}

export function nesting(levels: number): Files {
  let root = walk;
  for (let level = 0; level < levels; level++) root = level % 2 ? tree({ n0: root }, "n0.pose") : machine({ n0: root });
  return { [GRAPH]: graphText(root) };
}

export function nestedReferences(levels: number): Files {
  const file = (level: number) =>
    graphText(machine({ n0: level < levels - 1 ? reference(`${level + 1}.json`) : walk }));
  return Object.fromEntries(times(levels, (level) => [level === 0 ? GRAPH : `${level}.json`, file(level)]));
}

export function megabyteReferences(count: number): Files {
  const inner = graphText(machine({ n0: walk }), { parameters: numbered(42_000, () => ({ type: "float" })) });
  return { [GRAPH]: graphText(machine(numbered(count, () => reference("inner.json")))), "inner.json": inner };
}
