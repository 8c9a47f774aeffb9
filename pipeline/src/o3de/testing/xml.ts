// Writes graphs in O3DE's encoding. An object is { $: className, ...fields }, an array a list, and anything else a leaf.

const escape = (text) => String(text).replaceAll(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function element(field, data) {
  const isLeaf = typeof data !== "object";
  const { $: name = isLeaf ? "leaf" : "AZStd::any", ...fields } = isLeaf || Array.isArray(data) ? {} : data;
  const start = `<Class name="${name}"${field ? ` field="${field}"` : ""} type="{0}"`;
  if (isLeaf) return `${start} value="${escape(data)}"/>\n`;
  const members = Array.isArray(data) ? data.map((item) => ["element", item]) : Object.entries(fields);
  return `${start}>\n${members.map(([key, value]) => element(key, value)).join("")}</Class>\n`;
}

export const objectStream = (object) => `<ObjectStream version="3">\n${element("", object)}</ObjectStream>\n`;

/** Ids differ in their last digits only, where a float64 would lose them. */
const ids = new Map();
export function id(key) {
  if (!ids.has(key)) ids.set(key, String(18_000_000_000_000_000_000n + BigInt(ids.size)));
  return ids.get(key);
}

/** `key` gives its id, and its name too unless `name` does. `wires` are [source, its port, own port]. */
export function node(
  $,
  key,
  { name = key, at = [0, 0], nodes = [], wires = [], actions = [], disabled = false, ...own } = {},
) {
  const connections = wires.map(([source, sourcePortNr, targetPortNr]) => ({
    $: "BlendTreeConnection",
    sourceNodeId: id(source),
    sourcePortNr,
    targetPortNr,
  }));
  const base = { id: id(key), name, posX: at[0], posY: at[1], isDisabled: disabled, isCollapsed: false };
  return {
    $,
    BaseClass1: {
      $: "AnimGraphNode",
      BaseClass1: {},
      ...base,
      childNodes: nodes,
      connections,
      actionSetup: { actions },
    },
    ...own,
  };
}

export const pair = (value1, value2) => ({ value1, value2 });
export const motion = (key, clip, more) => node("AnimGraphMotionNode", key, { motionIds: [pair(clip, 1)], ...more });
export const final = (source, more) => node("BlendTreeFinalNode", "Final", { wires: [[source, 0, 0]], ...more });
export const tree = (key, nodes, more) => node("BlendTree", key, { nodes, ...more });
export const parameter = (kind, name, more) => ({ $: `${kind}Parameter`, BaseClass1: { name }, ...more });
export const condition = (kind, fields) => ({ $: `AnimGraph${kind}Condition`, ...fields });

export function machine(key, nodes, transitions = [], more = {}) {
  return node("AnimGraphStateMachine", key, {
    nodes,
    transitions,
    entryStateId: nodes[0]?.BaseClass1?.id ?? 0,
    ...more,
  });
}

export function transition(from, to, conditions = [], more = {}) {
  const ends = { sourceNodeId: from ? id(from) : 0, targetNodeId: id(to), isWildcard: !from };
  return { $: "AnimGraphStateTransition", id: id(`${from}>${to}`), ...ends, conditions, ...more };
}

export function graphXml(states, { transitions = [], parameters = [], groups = [] } = {}) {
  return objectStream({
    $: "AnimGraph",
    rootGroupParameter: { $: "GroupParameter", childParameters: parameters },
    rootStateMachine: machine("Root", states, transitions),
    nodeGroups: groups,
  });
}

/** A gait tree and a jump, of which the way back has no condition. */
export function heroXml() {
  const gait = tree("Move", [
    node("BlendTreeParameterNode", "Parameters0", { at: [0, 180] }),
    motion("Slow", "hero_idle", { at: [0, 0] }),
    motion("Fast", "fast running", { at: [0, 90] }),
    node("BlendTreeBlend2Node", "Mix", {
      at: [160, 60],
      wires: [
        ["Slow", 0, 0],
        ["Fast", 0, 1],
        ["Parameters0", 0, 2],
      ],
    }),
    final("Mix", { at: [320, 60] }),
  ]);
  return graphXml([gait, motion("Air", "zz_leap", { at: [0, 100] })], {
    parameters: [parameter("FloatSlider", "Speed"), parameter("Bool", "Jumping")],
    transitions: [
      transition("Move", "Air", [condition("Parameter", { parameterName: "Jumping" })]),
      transition("Air", "Move"),
    ],
  });
}
