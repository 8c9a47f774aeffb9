// Every kind of edit, with its arguments picked from whatever the model holds by then. Add each new edit here.
import { catalog, portsOf, valueSizes } from "@animgraph/runtime/authoring";
import { clipSetNames } from "../clip-sets.ts";
import { curvesOf } from "../curves.ts";
import { addBinding, removeBinding, setBindingKey } from "../edits/bindings.ts";
import * as clipSets from "../edits/clips/clip-sets.ts";
import { changeMoment, removeMoment, setClipKey, updateMoments } from "../edits/clips/clip-settings.ts";
import { changeableClips } from "../edits/clips/clip-uses.ts";
import { addClip, clipIds, newClipId, renameClip } from "../edits/clips/clips.ts";
import { removeCurve, renameCurve, setCurve } from "../edits/clips/curves.ts";
import { setAdditive, subtractReference } from "../edits/clips/make-additive.ts";
import { collapse } from "../edits/fragments/collapse.ts";
import { readFragment, writeFragment } from "../edits/fragments/fragment-text.ts";
import { paste } from "../edits/fragments/paste.ts";
import { alignNodes, distributeNodes } from "../edits/layout/align.ts";
import { arrange } from "../edits/layout/arrange.ts";
import { addNote, carriedBy, changeNote, placeBoxes, removeNote, shifted } from "../edits/layout/notes.ts";
import { convertState } from "../edits/machine/convert-state.ts";
import { readFromNewParameter, readFromParameter } from "../edits/machine/state-inputs.ts";
import * as transitions from "../edits/machine/transitions.ts";
import { maskNames, removeMask, renameMask } from "../edits/masks.ts";
import * as nodes from "../edits/nodes.ts";
import * as parameters from "../edits/parameters.ts";
import { setCharacter, setEntry, setSetting } from "../edits/settings.ts";
import { addSource } from "../edits/wiring/add-source.ts";
import { applyAction } from "../edits/wiring/rewiring.ts";
import { dissolveNodes, insertNode } from "../edits/wiring/splice.ts";
import { wireNewParameter } from "../edits/wiring/wire-parameter.ts";
import { connect, disconnect, reconnect } from "../edits/wiring/wires.ts";
import { isMachine, transitionsOf } from "../machine/transitions.ts";
import { childrenOf, newNodeId, noteColors } from "../model.ts";
import { definitionOf, portsOfNode } from "../nodes/node-data.ts";
import { wireProblem, wiringOf } from "../nodes/wires.ts";
import { parameterNames } from "../parameters.ts";

const NAMES = ["a", "b 2", "7", "__proto__", "constructor", "<img src=x>", 'é "漢"', "x.y", "x/y", "", "Walk"];

/** Thrown when the model has nothing for an edit to work on. */
export class NothingToPick extends Error {}

/** `next` gives whole numbers. */
export function choices(model, next) {
  const one = (items) => {
    if (items.length === 0) throw new NothingToPick();
    return items[next() % items.length];
  };
  const container = one([...model.nodes.values()].filter(({ children }) => children)).id;
  const siblings = childrenOf(model, container);
  const pins = (side) =>
    siblings.flatMap((node) => Object.keys(portsOfNode(model, node)[side]).map((port) => ({ node: node.id, port })));
  return {
    model,
    one,
    container,
    pins,
    state: () => one([...model.nodes.values()].filter(({ parent }) => isMachine(model.nodes.get(parent)))),
    transition: () => one([...model.nodes.keys()].flatMap((id) => transitionsOf(model, id))),
    node: () => one(siblings),
    some: () => new Set(siblings.filter(() => next() % 2).map(({ id }) => id)),
    wire: () => one(wiringOf(model, container).wires),
    name: () => one(NAMES),
    number: () => (next() % 400) / 8 - 10,
    point: () => ({ x: (next() % 9000) / 7 - 500, y: (next() % 9000) / 7 - 500 }),
    type: () => one(Object.keys(valueSizes)),
    parameter: () => one(parameterNames(model)),
    clip: () => one(clipIds(model)),
    note: () => one([...model.notes.keys()]),
    curve: () =>
      one(clipIds(model).flatMap((id) => Object.keys(curvesOf(model.settings.clips[id])).map((name) => [id, name]))),
    mask: () => one(maskNames(model)),
  };
}

export const randomEdits = {
  addNode: (c) =>
    nodes.addNode({
      id: newNodeId(),
      container: c.container,
      definition: c.one([...catalog.values()]),
      position: c.point(),
    }),
  removeNodes: (c) => nodes.removeNodes([c.node().id]),
  moveNodes: (c) => nodes.moveNodes([...c.some()].map((id) => [id, c.point()])),
  renameNode: (c) => nodes.renameNode(c.node().id, c.name()),
  setAttribute(c) {
    const node = c.node();
    const [id, field] = c.one(Object.entries(definitionOf(node).attributes));
    return nodes.setAttribute(node.id, id, c.one([undefined, field.default, c.number(), c.name(), true]));
  },
  setInput(c) {
    const { node, port } = c.one(c.pins("inputs"));
    return nodes.setInput(node, port, c.one([undefined, c.number(), [1, 2]]));
  },
  toggleDisabled: (c) => nodes.toggleDisabled(c.some()),
  // Chance alone seldom wires up a node that has an action, so this brings its own.
  applyAction(c) {
    const [id, definition] = [newNodeId(), catalog.get("blend-n")];
    const ports = Object.keys(portsOf(definition, {}).inputs).filter((port) => port.startsWith("pose"));
    const { name } = c.node();
    const steps = [
      nodes.addNode({ id, container: c.container, definition, position: c.point() }),
      ...ports.slice(0, 3).map((port) => nodes.setInput(id, port, `${name}.pose`)),
      nodes.setAttribute(id, "thresholds", [0, 1, 5]),
      applyAction(id, c.one(Object.values(definition.actions))),
    ];
    return (model) => steps.reduce((result, change) => change(result), model);
  },
  connect(c) {
    const to = c.one(c.pins("inputs"));
    return connect({ from: c.one(c.pins("outputs").filter((from) => !wireProblem(c.model, { from, to }))), to });
  },
  disconnect: (c) => disconnect([c.wire()]),
  reconnect(c) {
    const old = c.wire();
    return reconnect(old, { from: old.from, to: c.one(c.pins("inputs")) });
  },
  addSource: (c) => addSource(catalog.get("bind-pose"), { from: { node: newNodeId(), port: "pose" }, to: c.wire().to }),
  insertNode: (c) => insertNode(c.node().id, c.wire()),
  dissolveNodes: (c) => dissolveNodes([c.node().id]),
  alignNodes: (c) => alignNodes(c.some(), c.one(["x", "y"]), c.one([0, 1])),
  distributeNodes: (c) => distributeNodes(c.some(), c.one(["x", "y"])),
  addNote(c) {
    const look = { kind: c.one(["group", "comment"]), text: c.name(), color: c.one(noteColors) };
    return addNote(newNodeId(), { ...look, container: c.container, ...c.point(), width: 600, height: 400 });
  },
  changeNote: (c) => changeNote(c.note(), { text: c.name() }),
  moveNote: (c) => placeBoxes(shifted(carriedBy(c.model, c.note()), c.point())),
  removeNote: (c) => removeNote(c.note()),
  arrange: (c) => arrange(c.container),
  collapse: (c) => collapse(c.container, c.one([c.some(), new Set([c.wire().from.node])]), newNodeId()),
  paste(c) {
    const target = c.one([...c.model.nodes.values()].filter(({ children }) => children)).id;
    return paste(readFragment(writeFragment(c.model, c.container, c.some())), target, c.point());
  },
  addTransition(c) {
    const { id, parent } = c.state();
    return transitions.addTransition(parent, c.one([undefined, ...c.model.nodes.get(parent).children]), id);
  },
  updateTransition(c) {
    const { machine, index } = c.transition();
    const conditions = [{ type: "parameter", parameter: c.parameter() }];
    const change = c.one([{ name: c.name() }, { canBeInterruptedBy: [c.name()] }, { conditions }]);
    return transitions.updateTransition(machine, index, (data) => ({ ...data, ...change }));
  },
  moveTransitionEnd(c) {
    const { machine, index } = c.transition();
    return transitions.moveTransitionEnd(machine, index, c.one(["from", "to"]), c.one(childrenOf(c.model, machine)).id);
  },
  removeTransitions(c) {
    const { machine, index } = c.transition();
    return transitions.removeTransitions(machine, [index]);
  },
  setEntry(c) {
    const { id, parent } = c.state();
    return transitions.setEntry(parent, id);
  },
  readFromParameter: (c) => readFromParameter(c.one(c.pins("inputs")), c.parameter()),
  readFromNewParameter: (c) => readFromNewParameter(c.one(c.pins("inputs"))),
  convertState: (c) => convertState(c.state().id, newNodeId()),
  addBinding: (c) => addBinding(c.parameter(), c.one(["KeyA", "Space", "LeftStickUp"])),
  setBindingKey: (c) => setBindingKey(c.parameter(), 0, c.one(["value", "shiftValue"]), c.number()),
  removeBinding: (c) => removeBinding(c.parameter(), 0),
  addParameter: (c) => parameters.addParameter(c.name(), c.type()),
  removeParameter: (c) => parameters.removeParameter(c.parameter()),
  renameParameter: (c) => parameters.renameParameter(c.parameter(), c.name()),
  moveParameter: (c) => parameters.moveParameter(c.parameter(), c.one(["before", "after"]), c.parameter()),
  setParameterGroup: (c) => parameters.setParameterGroup(c.parameter(), c.name()),
  setParameterKey: (c) => parameters.setParameterKey(c.parameter(), c.one(["default", "min", "max"]), c.number()),
  setParameterType: (c) => parameters.setParameterType(c.parameter(), c.type()),
  wireNewParameter: (c) => wireNewParameter(c.one(c.pins("inputs")), { default: 0, min: -1, max: 1 }, newNodeId()),
  addClip: (c) => addClip(newClipId(c.model, "Run"), "Run"),
  renameClip: (c) => renameClip(c.clip(), c.name()),
  setClipKey: (c) => setClipKey(c.clip(), "velocity", c.one([undefined, [0, 0, c.number()]])),
  addMoment(c) {
    const moment = { name: c.name(), time: c.number() };
    return updateMoments(c.clip(), c.one(["events", "markers"]), (moments) => [...moments, moment]);
  },
  changeMoment: (c) => changeMoment(c.clip(), "events", 0, { time: c.number() }),
  removeMoment: (c) => removeMoment(c.clip(), "events", 0),
  setCurve: (c) => setCurve(c.clip(), c.name(), [{ time: c.number(), value: c.number() }]),
  renameCurve: (c) => renameCurve(c.curve()[1], c.name()),
  removeCurve: (c) => removeCurve(...c.curve()),
  addClipSet: (c) => clipSets.addClipSet(c.name(), c.one([undefined, ...clipSetNames(c.model.settings)])),
  renameClipSet: (c) => clipSets.renameClipSet(c.one(clipSetNames(c.model.settings)), c.name()),
  removeClipSet: (c) => clipSets.removeClipSet(c.one(clipSetNames(c.model.settings))),
  setReplacements: (c) => clipSets.setReplacements(c.one(clipSetNames(c.model.settings)), [[c.clip(), c.clip()]]),
  setAdditive(c) {
    const wire = c.wire();
    const uses = changeableClips(c.model, wire.from.node, wire) ?? { nodes: [], clips: [] };
    return setAdditive(uses, (clip) => ({ clip }), []);
  },
  subtractReference: (c) => subtractReference(c.wire().to, c.one([undefined, c.clip()]), newNodeId(), newNodeId()),
  setMask: (c) => setEntry("masks", c.name(), { [c.name()]: 0.5 }),
  renameMask: (c) => renameMask(c.mask(), c.name()),
  removeMask: (c) => removeMask(c.mask()),
  setSetting: (c) => setSetting("rootMotion", c.one([undefined, { joint: c.name() }])),
  setCharacter: (c) => setCharacter(c.name()),
};
