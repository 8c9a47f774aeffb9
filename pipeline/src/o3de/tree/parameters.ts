import type { ParameterData, ParameterType, ValueType } from "@animgraph/runtime";
import { isValueOf, valueTypeOf } from "@animgraph/runtime/authoring";
import { toOurAxes } from "../classes/axes.ts";
import { quote, type Remarks, type Tell } from "../xml/remarks.ts";
import type { StoredObject } from "../xml/stored-object.ts";
import { Names, tellRenamed } from "./names.ts";

/** By class, less `Parameter`. */
const TYPES = new Map<string, ParameterType>([
  ["FloatSlider", "float"],
  ["FloatSpinner", "float"],
  ["IntSlider", "int"],
  ["IntSpinner", "int"],
  ["Bool", "bool"],
  ["Tag", "tag"],
  ["String", "string"],
  ["Color", "color"],
  ["Vector2", "vector2"],
  ["Vector3", "vector3"],
  ["Vector3Gizmo", "vector3"],
  ["Vector4", "vector4"],
  ["Rotation", "rotation"],
]);

export interface ImportedParameter {
  readonly storedName: string;
  readonly name: string;
  readonly group: string;
  /** Undefined for a type that we lack. It still has its place among a Parameters node's ports. */
  readonly data: ParameterData | undefined;
  readonly valueType: ValueType | undefined;
}

function defaultOf(source: StoredObject, type: ValueType, tell: Tell): Pick<ParameterData, "default"> {
  if (!source.get("defaultValue")) return {};
  if (type === "string") return { default: source.text("defaultValue") };
  const numbers = source.numbers("defaultValue");
  const isSpatial = type === "vector3" || type === "rotation";
  const vector = isSpatial ? toOurAxes(numbers) : numbers;
  const value = type === "bool" ? source.flag("defaultValue") : numbers.length === 1 ? numbers[0] : vector;
  if (isValueOf(type, value)) return { default: value };
  tell(`Its default, ${quote(source.text("defaultValue"))}, is no ${type}, and was left out.`);
  return {};
}

/** Ours is one range, for a number or for both axes of a vector2. */
function rangeOf(source: StoredObject, type: ValueType, tell: Tell): Pick<ParameterData, "min" | "max"> {
  const lower = source.flag("hasMinValue") ? source.numbers("minValue").filter(Number.isFinite) : [];
  const upper = source.flag("hasMaxValue") ? source.numbers("maxValue").filter(Number.isFinite) : [];
  // A colour always runs from 0 to 1.
  if (lower.length + upper.length === 0 || type === "color") return {};
  if (type !== "float" && type !== "int" && type !== "vector2") {
    tell(`Its control's range was left out: a ${type} has none here.`);
    return {};
  }
  const [min, max] = [lower.slice(0, 2), upper.slice(0, 2)];
  if (new Set(min).size > 1 || new Set(max).size > 1) tell("Its axes share one range here, which covers both.");
  return { ...(min.length > 0 && { min: Math.min(...min) }), ...(max.length > 0 && { max: Math.max(...max) }) };
}

function valueParameters(group: StoredObject | undefined, path: readonly string[]): [StoredObject, string][] {
  return (group?.list("childParameters") ?? []).flatMap((each): [StoredObject, string][] =>
    each.className === "GroupParameter"
      ? valueParameters(each, [...path, each.text("name")])
      : [[each, path.join(" / ")]],
  );
}

/** Depth first, which is the order of a Parameters node's ports. */
export function readParameters(graph: StoredObject, remarks: Remarks): ImportedParameter[] {
  const stored = valueParameters(graph.get("rootGroupParameter"), []);
  const names = new Names(stored.map(([source]) => source.text("name")));
  return stored.map(([source, group]) => {
    const storedName = source.text("name");
    const name = names.take(storedName, storedName || "Parameter");
    const tell = remarks.about(`Parameter ${name}`);
    tellRenamed(storedName, name, tell);
    const type = TYPES.get(source.className.replace(/Parameter$/, ""));
    if (!type) tell(`Left out: there is no ${source.className} here.`);
    if (source.text("description") !== "") tell(`Its description was left out: ${quote(source.text("description"))}`);
    const valueType = type && valueTypeOf(type);
    const data = valueType && { type, ...defaultOf(source, valueType, tell), ...rangeOf(source, valueType, tell) };
    return { storedName, name, group, data, valueType };
  });
}
