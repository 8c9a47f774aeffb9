import { MachineChecker } from "./check-machine.ts";
import { breakCycles, checkInputs } from "./check-wires.ts";
import { type CheckedNode, type Parameter, sortedEntries } from "../checked.ts";
import { controllerTypes } from "../controller-types.ts";
import { type DocumentPath, quote } from "../diagnostics.ts";
import { FOOT_LOCK, isObject, nodeNameProblem } from "../document.ts";
import { nodeFields } from "../document-fields.ts";
import type { Values } from "../fields/fields.ts";
import { type Catalog, type NodeType, type Placement, placementProblem } from "../node-type.ts";
import { readFields } from "./read-field.ts";
import type { Report } from "../report.ts";

type NodeKeys = Values<typeof nodeFields>;

/** Checks a node and all inside it. */
export class NodeChecker<Type extends NodeType> {
  private readonly catalog: Catalog<Type>;
  private readonly parameters: ReadonlyMap<string, Parameter>;
  private readonly report: Report;
  private readonly machines: MachineChecker;

  constructor(catalog: Catalog<Type>, parameters: ReadonlyMap<string, Parameter>, report: Report) {
    this.catalog = catalog;
    this.parameters = parameters;
    this.report = report;
    this.machines = new MachineChecker(parameters, report);
  }

  /** Checks all but the node's inputs, which need its siblings. The root has no `placement`. */
  node(data: unknown, name: string, path: string, place: DocumentPath, placement?: Placement) {
    const { report } = this;
    if (!isObject(data)) {
      report.error("invalid-value", place, `A node cannot be ${quote(data)}. Use an object with a "type".`);
      return undefined;
    }
    const keys = readFields(nodeFields, data, place, report, "A node");
    const type = this.catalog.get(keys.type);
    if (!type) {
      if (controllerTypes.includes(data.type)) {
        const fix = 'Import { controllers } from "@animgraph/runtime/controllers", and pass { nodes: controllers }.';
        report.error("needs-controllers", [...place, "type"], `${quote(data.type)} is not in the core. ${fix}`);
      } else if (typeof data.type === "string") {
        const custom = " A custom node needs its module: pass it with --nodes, or in a game as the `nodes` option.";
        report.unknown(
          "unknown-type",
          [...place, "type"],
          "There is no node type",
          keys.type,
          this.catalog.keys(),
          custom,
        );
      }
      return undefined;
    }
    const misplaced = placement && placementProblem(type, placement);
    if (misplaced) {
      report.error("misplaced-node", [...place, "type"], misplaced);
      return undefined;
    }
    const isState = placement !== undefined && placement !== "blend-tree";
    this.reportUnfitKeys(type, keys, place, isState);
    const attributes = readFields(type.attributes, keys.attributes, [...place, "attributes"], report, type.name);
    const node: CheckedNode<Type> = {
      ...this.unwired(type, attributes, name, path, place),
      disabled: keys.disabled && type.canDisable === true,
      actions: isState ? this.machines.actions(keys.actions, place) : [],
    };
    if (type.container === "blend-tree") this.tree(node, keys);
    if (type.container === "state-machine") this.machine(node, keys, placement ? "nested-machine" : "machine");
    return { node, inputs: keys.inputs };
  }

  /** Checks a document's `footLock`, which holds that node's attributes. */
  footLock(data: unknown): CheckedNode<Type> | undefined {
    const type = this.catalog.get(FOOT_LOCK);
    if (data === undefined || !type) return undefined;
    const place = ["footLock"];
    if (!isObject(data)) {
      const fix = 'Use an object that names the "hip", "leftFoot", "leftToe", "rightFoot" and "rightToe".';
      this.report.error("invalid-value", place, `A Foot Lock cannot be ${quote(data)}. ${fix}`);
      return undefined;
    }
    const attributes = readFields(type.attributes, data, place, this.report, type.name);
    // No other node's path has a dot.
    return { ...this.unwired(type, attributes, type.name, ".feet", place), attributesPlace: place };
  }

  private unwired(
    type: Type,
    attributes: CheckedNode["attributes"],
    name: string,
    path: string,
    place: DocumentPath,
  ): CheckedNode<Type> {
    return {
      name,
      path,
      place,
      type,
      attributes,
      disabled: false,
      ports: type.ports({ attributes, parameters: this.parameters }),
      wires: new Map(),
      literals: new Map(),
      children: [],
      actions: [],
    };
  }

  private reportUnfitKeys(type: Type, keys: NodeKeys, place: DocumentPath, isState: boolean): void {
    const refuse = (key: string, message: string) => this.report.error("unknown-key", [...place, key], message);
    if (keys.disabled && !type.canDisable) {
      this.report.error("invalid-value", [...place, "disabled"], `${type.name} cannot be disabled. Remove this key.`);
    }
    if (!type.container && Object.keys(keys.nodes).length > 0)
      refuse("nodes", `${type.name} holds no nodes. Move them into a blend tree.`);
    if (!isState && keys.actions.length > 0) refuse("actions", "Only a state has actions. Remove them.");
    if (type.container === "state-machine") return;
    if (keys.entry !== "") refuse("entry", "Only a state machine has an entry state. Remove this key.");
    if (keys.transitions.length > 0) refuse("transitions", "Only a state machine has transitions. Remove them.");
  }

  private children(container: CheckedNode<Type>, { nodes }: NodeKeys, placement: Placement) {
    const { report } = this;
    const read = sortedEntries(nodes).map(([name, data]) => {
      const place = [...container.place, "nodes", name];
      const problem = nodeNameProblem(name);
      if (problem) report.error("invalid-name", place, problem);
      return {
        name,
        ...this.node(data, name, container.path === "" ? name : `${container.path}/${name}`, place, placement),
      };
    });
    const siblings = new Map(read.map(({ name, node }) => [name, node]));
    for (const { node, inputs = {} } of read) {
      if (!node) continue;
      checkInputs(node, inputs, placement === "blend-tree" ? siblings : undefined, this.parameters, report);
      container.children.push(node);
    }
    return siblings;
  }

  private tree(tree: CheckedNode<Type>, keys: NodeKeys): void {
    const { report } = this;
    this.children(tree, keys, "blend-tree");
    breakCycles(tree.children, report);
    const [result, ...surplus] = tree.children.filter((node) => node.type.isResult);
    if (!result) {
      report.error("final-output", tree.place, 'This blend tree has no Final Output. Add a "final-output" node.');
    }
    for (const { place } of surplus) {
      report.error("final-output", place, `${quote(result?.name)} is already this tree's Final Output. Remove one.`);
    }
  }

  private machine(machine: CheckedNode<Type>, keys: NodeKeys, placement: Placement): void {
    const siblings = this.children(machine, keys, placement);
    for (const junction of ["entry", "exit"]) {
      const [first, ...surplus] = machine.children.filter(({ type }) => type.junction === junction);
      for (const { place, type } of surplus) {
        this.report.error(
          "misplaced-node",
          place,
          `${quote(first?.name)} is already this machine's ${type.name}. Remove one.`,
        );
      }
    }
    machine.machine = this.machines.machine(machine, siblings, keys.entry, keys.transitions);
  }
}
