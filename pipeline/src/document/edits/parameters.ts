import type { ParameterType } from "@animgraph/runtime";
import { splitWire, valueTypeOf } from "@animgraph/runtime/authoring";
import { asList, getKey, withInnerKey, withKey, withRenamedKey } from "../json.ts";
import { setGizmo, showsGizmo } from "../layout/gizmos.ts";
import { childrenOf, type Edit, type Model } from "../model.ts";
import { nameProblem } from "../names.ts";
import { storedAttributes, typeOf } from "../nodes/node-data.ts";
import { withParameterReplaced } from "../nodes/parameter-inputs.ts";
import { withNodes, withSources } from "../nodes/update-nodes.ts";
import { asLiteral, groupOf, parameterGroups, parameterNames, readParameter } from "../parameters.ts";
import { replaceEverywhere, withReferences } from "../references/node-references.ts";
import { moveBindings } from "./bindings.ts";
import { removeNodes } from "./nodes.ts";
import { setEntry, setSetting } from "./settings.ts";

export function parameterNameProblem(model: Model, name: string): string | undefined {
  return nameProblem("parameter", name, parameterNames(model));
}

export function addParameter(name: string, type: ParameterType): Edit {
  return (model) => {
    if (parameterNameProblem(model, name)) return model;
    const range = type === "float" ? { min: 0, max: 1 } : {};
    return withOrder(setEntry("parameters", name, { type, ...range })(model), [...parameterNames(model), name]);
  };
}

/** Conditions and actions on it stay, to be reported: without its condition a transition would mean something else. */
export function removeParameter(name: string): Edit {
  return (model) => {
    const removed = setEntry("parameters", name, undefined)(model);
    if (removed === model) return model;
    const unused = moveBindings(name, undefined)(withoutOutput(rewire(removed, name, undefined), name));
    return setGizmo(name, false)(withGroup(withOrder(unused, parameterNames(removed)), name, ""));
  };
}

export function renameParameter(from: string, to: string): Edit {
  return (model) => {
    if (!parameterNames(model).includes(from) || parameterNameProblem(model, to)) return model;
    const renamed = setSetting("parameters", withRenamedKey(model.settings.parameters, from, to))(model);
    const order = parameterNames(model).map((name) => (name === from ? to : name));
    const regrouped = withGroup(withGroup(renamed, from, ""), to, groupOf(model, from));
    const followed = replaceEverywhere(rewire(regrouped, from, to), "parameter", from, to);
    const marked = setGizmo(to, showsGizmo(model, from))(setGizmo(from, false)(followed));
    return withOrder(moveBindings(from, to)(marked), order);
  };
}

/** An empty group is none. */
export function setParameterGroup(name: string, group: string): Edit {
  return (model) => withGroup(model, name, group);
}

/** Puts a parameter just before or after another, and in that one's group. */
export function moveParameter(name: string, side: "before" | "after", other: string): Edit {
  return (model) => {
    const listed = parameterGroups(model).flatMap(([, names]) => names);
    if (name === other || !listed.includes(name) || !listed.includes(other)) return model;
    const rest = listed.filter((each) => each !== name);
    const order = rest.toSpliced(rest.indexOf(other) + (side === "after" ? 1 : 0), 0, name);
    return withGroup(withOrder(model, order), name, groupOf(model, other));
  };
}

export function setParameterKey(name: string, key: "default" | "min" | "max" | "holdTime", value: unknown): Edit {
  return (model) => setEntry("parameters", name, withKey(getKey(model.settings.parameters, name), key, value))(model);
}

/** Sets one end of the range. If that reaches the other end, the other moves on and the range keeps its width. */
export function setParameterBound(name: string, end: "min" | "max", value: number): Edit {
  return (model) => {
    const { min, max } = readParameter(name, getKey(model.settings.parameters, name));
    const changed = setParameterKey(name, end, value)(model);
    const width = min !== undefined && max !== undefined && max > min ? max - min : 1;
    if (end === "min" && max !== undefined && value >= max) return setParameterKey(name, "max", value + width)(changed);
    if (end === "max" && min !== undefined && value <= min) return setParameterKey(name, "min", value - width)(changed);
    return changed;
  };
}

/** Keeps the default and the range where the new type can use them. Wires stay, and are reported if they do not fit. */
export function setParameterType(name: string, type: ParameterType): Edit {
  return (model) => {
    let stored = withKey(getKey(model.settings.parameters, name), "type", type);
    const initial = type === "int" && typeof stored.default === "number" ? Math.round(stored.default) : stored.default;
    stored = withKey(stored, "default", asLiteral(valueTypeOf(type), initial));
    if (type !== "float" && type !== "int") stored = withKey(withKey(stored, "min", undefined), "max", undefined);
    if (type !== "trigger") stored = withKey(stored, "holdTime", undefined);
    return setEntry("parameters", name, stored)(model);
  };
}

/** Takes a parameter out of every Parameters node. One that showed no other goes too, since an empty mask shows all. */
function withoutOutput(model: Model, name: string): Model {
  const sources = [...model.nodes.values()].filter((node) => typeOf(node) === "parameters");
  const emptied = sources.filter((node) => {
    const mask = asList(storedAttributes(node).mask);
    return mask.length > 0 && mask.every((shown) => shown === name);
  });
  const unmasked = sources.map((node) =>
    withReferences(node, "parameter", (used) => (used === name ? undefined : used)),
  );
  return emptied.reduce((result, { id }) => removeNodes([id])(result), withNodes(model, unmasked));
}

function withOrder(model: Model, names: readonly string[]): Model {
  return withLayout(model, withKey(model.layout, "parameterOrder", names.length > 0 ? names : undefined));
}

function withGroup(model: Model, name: string, group: string): Model {
  return withLayout(model, withInnerKey(model.layout, "parameterGroups", name, group || undefined));
}

function withLayout(model: Model, layout: Model["layout"]): Model {
  return layout === model.layout ? model : { ...model, layout };
}

/** Moves the wires and the inputs that read one parameter to another, or removes them. */
function rewire(model: Model, from: string, to: string | undefined): Model {
  const changed = [...model.nodes.keys()].flatMap((container) => {
    const nodes = childrenOf(model, container);
    const sources = new Set(nodes.filter((node) => typeOf(node) === "parameters").map(({ name }) => name));
    const follow = (source: string) => {
      const wire = splitWire(source);
      if (wire?.port !== from || !sources.has(wire.node)) return source;
      return to === undefined ? undefined : `${wire.node}.${to}`;
    };
    return nodes.map((node) => withParameterReplaced(withSources(node, follow), from, to));
  });
  return withNodes(model, changed);
}
