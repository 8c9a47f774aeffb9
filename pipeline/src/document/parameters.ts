import type { Literal, ParameterType, ValueType } from "@animgraph/runtime";
import { emptyValue, groupBy, isValueOf, valueSizes, valueTypeOf } from "@animgraph/runtime/authoring";
import { asList, asObject, getKey } from "./json.ts";
import type { Model } from "./model.ts";

export interface Parameter {
  readonly name: string;
  /** Undefined when the file's type is not one we know. */
  readonly type: ValueType | undefined;
  /** As the file has it, where a bool may be a tag. */
  readonly declaredType: ParameterType | undefined;
  readonly initial: Literal;
  readonly min: number | undefined;
  readonly max: number | undefined;
  readonly holdTime: number | undefined;
}

/** The value if it is one of the type. */
export function asLiteral(type: ValueType, value: unknown): Literal | undefined {
  return isValueOf(type, value) ? value : undefined;
}

/** In the order the user sees: that of `layout.parameterOrder`, then the rest by name, as a file has them. */
export function parameterNames({ settings, layout }: Pick<Model, "settings" | "layout">): string[] {
  const names = new Set(Object.keys(asObject(settings.parameters)).sort());
  const ordered = asList(layout.parameterOrder).filter((name): name is string => names.has(name as string));
  return [...new Set([...ordered, ...names])];
}

/** The heading that a parameter is listed under, from `layout.parameterGroups`. Empty for none. */
export function groupOf({ layout }: Pick<Model, "layout">, name: string): string {
  const group = getKey(layout.parameterGroups, name);
  return typeof group === "string" ? group : "";
}

/** The names under each heading. Those in no group come first. */
export function parameterGroups(model: Pick<Model, "settings" | "layout">): [group: string, names: string[]][] {
  const groups = groupBy(parameterNames(model), (name) => groupOf(model, name));
  return [...new Map<string, string[]>([["", []], ...groups])];
}

/** A vector2's range is that of both axes of its pad. */
export function hasRange(type: ValueType | undefined): boolean {
  return type === "float" || type === "int" || type === "vector2";
}

export function readParameter(name: string, stored: unknown): Parameter {
  const storedType = getKey(stored, "type");
  const known = typeof storedType === "string" && Object.hasOwn(valueSizes, valueTypeOf(storedType as ParameterType));
  const declaredType = known ? (storedType as ParameterType) : undefined;
  const type = declaredType && valueTypeOf(declaredType);
  const bound = (key: string) => {
    const value = getKey(stored, key);
    return typeof value === "number" ? value : undefined;
  };
  const initial = type ? (asLiteral(type, getKey(stored, "default")) ?? emptyValue(type)) : 0;
  return { name, type, declaredType, initial, min: bound("min"), max: bound("max"), holdTime: bound("holdTime") };
}
