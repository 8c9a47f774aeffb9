// Graphs of every type of node. Nodes, ports, attributes and conditions all come from their definitions, so a new one
// is fuzzed as soon as it is in the catalog. The property tests' trees and machines, which sync and interrupt far more
// often than chance would, are grafted in.
import type {
  Diagnostic,
  Graph,
  GraphDocument,
  NodeData,
  ParameterType,
  Rig,
  TransitionData,
} from "@animgraph/runtime";
import {
  canWire,
  catalog,
  documentFields,
  type InputPort,
  isValueType,
  type NodeType,
  nodeFields,
  type Placement,
  type PortType,
  placementProblem,
  portsOf,
  transitionFields,
  valueTypeOf,
} from "@animgraph/runtime/authoring";
import { controllers } from "@animgraph/runtime/controllers";
import { compileLinked } from "@animgraph/runtime/load";
import fc from "fast-check";
import { parameterType } from "../../../runtime/src/format/document-fields.ts";
import { compileTolerant } from "../../../runtime/src/load/compile-linked.ts";
import type { Dice } from "../dice.ts";
import { gaitSettings, machineSettings, randomMachine, randomTree } from "../testing/helpers.js";
import { checkDiagnostics } from "../verdict.ts";
import { clipNames, collapsedRig, GAITS_RANGE, jointNames, rig } from "./character.ts";
import { randomNumber, randomValue } from "./numbers.ts";
import { type FieldScope, randomField, randomFields } from "./random-fields.ts";

/** A document with all that it needs to compile. */
export interface Project {
  readonly document: GraphDocument;
  readonly rig: Rig;
  readonly graphs: Record<string, GraphDocument>;
}

interface RandomProject extends Project {
  /** The paths of the nodes that a warning says do nothing, or less than they could. */
  readonly idle: ReadonlySet<string>;
}

const IDLE_WARNINGS = ["bad-chain", "unknown-event", "no-clips"];

const INNER_GRAPH = "inner.animgraph.json";
const parameterTypes: Record<string, ParameterType> = {
  u: "float",
  v: "float",
  w: "float",
  x: "float",
  on: "bool",
  t1: "trigger",
  t2: "trigger",
  ...Object.fromEntries(Object.keys(parameterType.options).map((type) => [type, type])),
};

/** Joints that make a chain, which any two at random seldom would. */
const chainJoints: Record<string, string[]> = {
  ...Object.fromEntries(["leftFoot", "leftToe", "rightFoot", "rightToe"].map((name) => [name, [name]])),
  leftThigh: ["", "leftThigh"],
  rightThigh: ["", "rightThigh"],
  leftKnee: ["", "leftShin"],
  rightKnee: ["", "rightShin"],
  hip: ["hips"],
  body: ["hips", "root"],
  chest: ["chest"],
  rootNode: ["hips", "leftThigh"],
  middleNode: ["", "leftShin"],
  endNode: ["leftFoot", "leftToe"],
  endEffector: ["", "leftToe"],
};

const legOn = (side: string, dice: Dice) => ({
  top: `${side}Thigh`,
  ...dice.pick([{ foot: `${side}Foot`, toe: `${side}Toe` }, { foot: `${side}Foot` }, { foot: `${side}Toe` }]),
});

/** By type of node: settings without which it does nothing, and which chance would not find. */
const workingSettings: Record<string, (dice: Dice) => Record<string, unknown>> = {
  "ground-legs": (dice) => ({ legs: dice.list(1, 2, (side) => legOn(side ? "right" : "left", dice)) }),
  "simulated-object": (dice) => (dice.chance(0.4) ? { chains: [{ root: "left" }], overrides: [] } : {}),
  "motion-warp": () => ({ event: GAITS_RANGE }),
  "motion-matching": (dice) => (dice.chance(0.5) ? { tags: [GAITS_RANGE] } : {}),
};

const CLIP_SETTINGS = ["trim", "closeLoop", "additive", "events", "markers", "velocity", "turnRate", "captureHeight"];
const clipFields = Object.fromEntries(CLIP_SETTINGS.map((key) => [key, documentFields.clips.item.fields[key]!]));

const types = [...catalog.values()];
const outputsOf = (type: NodeType) => Object.values(portsOf(type, {}, {}).outputs);
const treeTypes = types.filter((type) => !type.isResult && !placementProblem(type, "blend-tree"));
const sinks = treeTypes.filter((type) => outputsOf(type).length === 0 && type.type !== "parameters");
const producers = new Map<PortType, NodeType[]>();

function producersOf(wanted: PortType): NodeType[] {
  const gives = (type: NodeType) => outputsOf(type).some((output) => canWire(output.type, wanted));
  if (!producers.has(wanted)) producers.set(wanted, treeTypes.filter(gives));
  return producers.get(wanted)!;
}

const takesPose = new Set<NodeType>(
  types.filter((type) => Object.values(portsOf(type, {}, {}).inputs).some((input) => input.type === "pose")),
);
const machines = randomMachine(0, true);

function pathsIn(nodes: Record<string, NodeData>, prefix = ""): [path: string, node: NodeData][] {
  return Object.entries(nodes).flatMap(([name, node]) => [
    [prefix + name, node] as [string, NodeData],
    ...pathsIn(node.nodes ?? {}, `${prefix}${name}/`),
  ]);
}

class Grower {
  private readonly dice: Dice;
  private readonly wildness: number;
  private readonly mayRefer: boolean;
  private nodesLeft: number;

  constructor(dice: Dice, wildness: number, size: number, mayRefer: boolean) {
    this.dice = dice;
    this.wildness = wildness;
    this.nodesLeft = size;
    this.mayRefer = mayRefer;
  }

  document(): GraphDocument {
    const { dice, wildness } = this;
    const scope = this.scope();
    const { scale, up, facing, rootMotion } = documentFields;
    const key = () => ({ time: Math.abs(randomNumber(dice, wildness)), value: randomNumber(dice, 0) });
    const curve = () => [dice.pick(["step", "L"]), dice.list(0, 4, key)] as const;
    const clip = () => ({ ...randomFields(clipFields, scope), curves: Object.fromEntries(dice.list(0, 2, curve)) });
    const clipSet = () => Object.fromEntries(dice.list(0, 6, () => [dice.pick(clipNames), dice.pick(clipNames)]));
    const parameters = Object.entries(parameterTypes).map(([name, type]) => [
      name,
      { type, default: randomValue(dice, valueTypeOf(type), wildness), holdTime: dice.pick([0, 0.1, 1e300]) },
    ]);
    return {
      format: "animgraph",
      version: 1,
      ...(dice.chance(0.3) && randomFields({ scale, up, facing }, scope)),
      parameters: Object.fromEntries(parameters),
      clips: structuredClone({
        ...gaitSettings.clips,
        ...machineSettings.clips,
        ...Object.fromEntries(dice.list(0, 3, () => [dice.pick(clipNames), clip()])),
      }),
      ...(dice.chance(0.3) && { clipSets: Object.fromEntries(dice.list(1, 2, (index) => [`set${index}`, clipSet()])) }),
      ...(dice.chance(0.05) && { footLock: randomFields(catalog.get("foot-lock")!.attributes, scope) }),
      ...(dice.chance(0.5) && { ragdoll: { bodies: { hips: { radius: 0.1 }, leftThigh: { radius: 0.05 } } } }),
      masks: { upper: { spine: 0.5, left: 1, right: 1 } },
      rootMotion: { ...randomFields(rootMotion.fields, scope), joint: dice.pick(["root", "root", "spine"]) },
      mirror: { joints: { left: "right", leftThigh: "rightThigh" }, events: { L: "R" } },
      root: dice.chance(0.5) ? this.tree() : this.machine("machine"),
    };
  }

  /** `states` are those of the machine that the fields belong to. */
  private scope(states: Record<string, NodeData> = {}): FieldScope {
    const { dice, wildness } = this;
    const nodeFor = (key: string) => {
      if (key === "state") return dice.pick(Object.keys(states));
      const paths = pathsIn(states).filter(([, { type }]) => key !== "motion" || type === "motion");
      return dice.pick(paths.map(([path]) => path));
    };
    const names = {
      clip: () => dice.pick(clipNames),
      joint: (key: string) => dice.pick((dice.chance(0.97) && chainJoints[key]) || jointNames),
      morph: () => "smile",
      parameter: (key: string) => dice.pick(key === "tags" ? ["on", "tag"] : ["x", "on", "t1", "t2", "int"]),
      state: () => dice.pick(Object.keys(states)),
      node: nodeFor,
      transition: () => "named",
      graph: () => INNER_GRAPH,
      skeleton: () => undefined,
    };
    return { dice, wildness, name: (to, key) => names[to](key) };
  }

  private fits = (type: NodeType): boolean =>
    (this.mayRefer || type.type !== "reference") && (this.nodesLeft > 0 || !(type.container || takesPose.has(type)));

  private node(type: NodeType): NodeData {
    const { dice } = this;
    this.nodesLeft--;
    const attributes = randomFields(type.attributes, this.scope());
    if (dice.chance(0.9)) Object.assign(attributes, workingSettings[type.type]?.(dice));
    if (type.type === "reference") {
      const name = dice.pick(Object.keys(parameterTypes));
      attributes.parameterMask = [{ name, type: valueTypeOf(parameterTypes[name]!) }];
    }
    const inside = type.container && (type.container === "blend-tree" ? this.tree() : this.machine("nested-machine"));
    return { type: type.type, attributes, ...(type.canDisable && dice.chance(0.04) && { disabled: true }), ...inside };
  }

  private tree(): NodeData {
    const { dice, wildness } = this;
    const nodes: Record<string, NodeData> = { p: { type: "parameters" } };
    const made = Object.entries(parameterTypes).map(([name, type]) => ({
      wire: `p.${name}`,
      type: valueTypeOf(type) as PortType,
    }));

    const add = (type: NodeType) => {
      const name = `m${Object.keys(nodes).length}`;
      const node = (nodes[name] = this.node(type));
      const { inputs, outputs } = portsOf(type, node.attributes, {});
      const fed = Object.entries(inputs).map(([id, port], index) => [id, feed(port, index)] as const);
      node.inputs = Object.fromEntries(fed.flatMap(([id, input]) => (input === undefined ? [] : [[id, input]])));
      const own = Object.entries(outputs).map(([id, port]) => ({ wire: `${name}.${id}`, type: port.type }));
      made.push(...own);
      return own;
    };

    const wireOf = (wanted: PortType) => {
      const suited = (outputs: typeof made) => outputs.filter(({ type }) => canWire(type, wanted));
      const shared = suited(made);
      const candidates = producersOf(wanted).filter(this.fits);
      const shares = this.nodesLeft <= 0 || candidates.length === 0 || dice.chance(isValueType(wanted) ? 0.4 : 0.15);
      return dice.pick(shares && shared.length > 0 ? shared : suited(add(dice.pick(candidates)))).wire;
    };

    const feed = ({ type, series }: InputPort, index: number) => {
      if (!isValueType(type)) return dice.chance(series && index > 1 ? 0.85 : 0.03) ? undefined : wireOf(type);
      if (dice.chance(0.3)) return undefined;
      return type === "string" || dice.chance(0.75) ? wireOf(type) : randomValue(dice, type, wildness);
    };

    if (dice.chance(0.04)) {
      Object.assign(nodes, structuredClone(randomTree(dice.below(1e9))));
      made.push({ wire: "out.pose", type: "pose" });
      this.nodesLeft = 0;
    }
    nodes.final = { type: "final-output", inputs: { pose: wireOf("pose") } };
    if (dice.chance(0.2)) add(dice.pick(sinks));
    return { type: "blend-tree", nodes };
  }

  private machine(placement: Placement): NodeData {
    const { dice } = this;
    if (placement === "nested-machine" && dice.chance(0.25))
      return JSON.parse(JSON.stringify(fc.sample(machines, { seed: dice.below(1e9), numRuns: 1 })[0])) as NodeData;
    const nodes: Record<string, NodeData> = {};
    for (const name of dice.list(2, 5, (index) => `s${index}`)) {
      const isTaken = (type: NodeType) => type.junction && Object.values(nodes).some((it) => it.type === type.type);
      const allowed = types.filter((type) => !placementProblem(type, placement) && this.fits(type) && !isTaken(type));
      const usual = dice.chance(0.25) ? "pass-through" : this.nodesLeft > 0 ? "blend-tree" : "motion";
      nodes[name] = this.node(dice.chance(0.4) ? catalog.get(usual)! : dice.pick(allowed));
      nodes[name].inputs = this.stateInputs(nodes[name]);
      if (dice.chance(0.2)) Object.assign(nodes[name], randomFields({ actions: nodeFields.actions }, this.scope()));
    }
    const transitions = dice.list(2, 8, (index) => this.transition(nodes, index));
    return { type: "state-machine", entry: dice.pick(Object.keys(nodes)), nodes, transitions };
  }

  /** Some of its value inputs, each from a parameter that fits. */
  private stateInputs({ type, attributes }: NodeData): NonNullable<NodeData["inputs"]> {
    const { dice } = this;
    const inputs = Object.entries(portsOf(catalog.get(type)!, attributes, {}).inputs).flatMap(([id, port]) => {
      const suited = Object.keys(parameterTypes).filter((name) =>
        canWire(valueTypeOf(parameterTypes[name]!), port.type),
      );
      return suited.length > 0 && dice.chance(0.4) ? [[id, { parameter: dice.pick(suited) }] as const] : [];
    });
    return Object.fromEntries(inputs);
  }

  private transition(states: Record<string, NodeData>, index: number): TransitionData {
    const { dice } = this;
    const scope = this.scope(states);
    const { conditions, actions, from, allowTransitionsFrom, canBeInterruptedBy, ...always } = transitionFields;
    const seldom = Object.entries({ actions, allowTransitionsFrom, canBeInterruptedBy }).filter(() => dice.chance(0.2));
    const condition = () => {
      const made = randomField(conditions.item, "", scope) as { type: string };
      if (made.type === "vector2") return { ...made, parameter: "vector2" };
      const isText = "value" in made && typeof made.value === "string";
      return isText ? { ...made, parameter: "string", test: dice.pick(["==", "!="]) } : made;
    };
    return {
      ...randomFields({ ...always, ...Object.fromEntries(seldom), ...(dice.chance(0.75) && { from }) }, scope),
      name: index === 0 ? "named" : "",
      conditions: dice.list(0, 2, condition),
    } as TransitionData;
  }
}

/** Removes the value at a path, or the nearest one above it that is there. */
function remove(document: GraphDocument, path: readonly (string | number)[]): void {
  let [parent, key]: [Record<string, unknown>, string] = [{ document }, "document"];
  for (const next of path.map(String)) {
    const child = parent[key];
    if (typeof child !== "object" || child === null || !Object.hasOwn(child, next)) break;
    [parent, key] = [child as Record<string, unknown>, next];
  }
  if (Array.isArray(parent)) parent.splice(Number(key), 1);
  else delete parent[key];
}

/** Some rules span several fields, such as that a chain's joints descend from each other. This drops what breaks one. */
function warningsOnceValid({ document, rig, graphs }: Project): readonly Diagnostic[] | undefined {
  for (let round = 0; round < 4; round++) {
    // Not the public one, which also measures the fit: that is slow, and finds no errors.
    const { graph, diagnostics } = compileTolerant(document, rig, { graphs, nodes: controllers });
    graph.dispose();
    checkDiagnostics(diagnostics);
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    if (errors.length === 0) return diagnostics;
    for (const { path } of errors.reverse()) remove(document, path);
  }
  return undefined;
}

const nodePathOf = ({ path }: Diagnostic) => path.filter((_, at) => path[at - 1] === "nodes").join("/");

function validProject(dice: Dice, wildness: number, size: number, graphs: Project["graphs"]): RandomProject {
  for (;;) {
    const document = new Grower(dice, wildness, size, INNER_GRAPH in graphs).document();
    const project = { document, graphs, rig: dice.chance(wildness / 2) ? collapsedRig : rig };
    const idling = warningsOnceValid(project)?.filter(({ code }) => IDLE_WARNINGS.includes(code));
    if (idling) return { ...project, idle: new Set(idling.map(nodePathOf)) };
  }
}

/** A graph with no errors, of about `size` nodes. `wildness` is the share of its numbers that are extreme. */
export function randomProject(dice: Dice, wildness: number, size = 4 + dice.below(24)): RandomProject {
  const graphs = dice.chance(0.25) ? { [INNER_GRAPH]: validProject(dice, wildness, 4, {}).document } : {};
  return validProject(dice, wildness, size, graphs as Project["graphs"]);
}

export function compileProject({ document, rig, graphs }: Project): Graph {
  return compileLinked(document, rig, { graphs, nodes: controllers });
}
