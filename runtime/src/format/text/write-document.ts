import { sortedEntries } from "../checked.ts";
import { FOOT_LOCK, type GraphDocument, isObject, own } from "../document.ts";
import { ragdollFields } from "../fields/ragdoll-fields.ts";
import { documentFields, nodeFields } from "../document-fields.ts";
import { type Field, type Fields, variantFields } from "../fields/fields.ts";
import { asObject, getKey } from "../json.ts";
import type { Catalog } from "../node-type.ts";
import { portsOf } from "../check/node-ports.ts";
import { emptyValue, type ParameterType, valueSizes, valueTypeOf } from "../ports.ts";
import { Block, printJson } from "./print-json.ts";
import { orderPositions, orderStates } from "./state-order.ts";
import { suits } from "../check/read-field.ts";

type Json = Readonly<Record<string, unknown>>;

/** Known keys in their order, then the others: what is wrong in a document is kept, to be fixed later. */
function ordered(object: Json, known: readonly string[]): Map<string, unknown> {
  const present = new Map<string, unknown>();
  const add = (key: string) => own(object, key) !== undefined && present.set(key, object[key]);
  for (const key of known) add(key);
  if (present.size < Object.keys(object).length) for (const [key] of sortedEntries(object)) add(key);
  return present;
}

function isEmptyObject(value: unknown): boolean {
  return isObject(value) && Object.keys(value).length === 0;
}

function isDefault(field: Field, value: unknown): boolean {
  if (field.required) return false;
  if (value instanceof Map) return value.size === 0 && (field.kind === "record" || field.kind === "map");
  if (field.kind === "mask" || field === documentFields.layout) return isEmptyObject(value);
  return JSON.stringify(value) === JSON.stringify(field.default);
}

function tidyField(field: Field, value: unknown): unknown {
  if (!suits(field, value)) return value;
  if (field.kind === "record") return tidyFields(field.fields, value as Json);
  if (field.kind === "list") return (value as unknown[]).map((item) => tidyField(field.item, item));
  if (field.kind === "either") return tidyField(field.options.find((option) => suits(option, value))!, value);
  const variant = field.kind === "variant" ? variantFields(field, (value as Json).type) : undefined;
  if (variant) return tidyFields(variant, value as Json);
  if (field.kind !== "map") return value;
  return new Map([...ordered(value as Json, [])].map(([key, item]) => [key, tidyField(field.item, item)]));
}

function tidyFields(fields: Fields, object: Json): Map<string, unknown> {
  const tidy = ordered(object, Object.keys(fields));
  for (const [key, given] of tidy) {
    if (!Object.hasOwn(fields, key)) continue;
    const field = fields[key]!;
    const value = tidyField(field, given);
    if (isDefault(field, value)) tidy.delete(key);
    else tidy.set(key, value);
  }
  return tidy;
}

const asBlock = (item: unknown) => (item instanceof Map ? new Block(item as Map<string, unknown>) : item);

/** `prefix` is what the paths of the nodes inside it start with. */
function tidyNode(node: unknown, catalog: Catalog, prefix: string, positions: unknown): unknown {
  if (!isObject(node)) return node;
  const tidy = tidyFields(nodeFields, node);
  const type = catalog.get(node.type as string);
  const replace = (key: string, value: Map<string, unknown>) =>
    value.size > 0 ? tidy.set(key, value) : tidy.delete(key);
  if (type && isObject(node.attributes)) replace("attributes", tidyFields(type.attributes, node.attributes));
  if (type && isObject(node.inputs)) {
    replace("inputs", ordered(node.inputs, Object.keys(portsOf(type, node.attributes, {}).inputs)));
  }
  const { nodes } = node;
  if (isObject(nodes)) {
    const children = orderStates(nodes, prefix, positions).map((name): [string, unknown] => {
      const child = tidyNode(nodes[name], catalog, `${prefix}${name}/`, positions);
      return [name, type?.container === "state-machine" ? asBlock(child) : child];
    });
    replace("nodes", new Map(children));
  }
  const transitions = tidy.get("transitions");
  if (Array.isArray(transitions)) tidy.set("transitions", transitions.map(asBlock));
  return tidy;
}

/** Drops the defaults that depend on another value: a parameter's on its type, a clip's animation on its id. */
function dropImplied(document: Map<string, unknown>): void {
  const records = (key: string) => {
    const section = document.get(key);
    const entries = section instanceof Map ? [...(section as Map<string, unknown>)] : [];
    return entries.filter((entry): entry is [string, Map<string, unknown>] => entry[1] instanceof Map);
  };
  for (const [, parameter] of records("parameters")) {
    const type = valueTypeOf(parameter.get("type") as ParameterType);
    const empty = typeof type === "string" && Object.hasOwn(valueSizes, type) ? emptyValue(type) : undefined;
    if (JSON.stringify(parameter.get("default")) === JSON.stringify(empty)) parameter.delete("default");
  }
  for (const [id, clip] of records("clips")) if (clip.get("animation") === id) clip.delete("animation");
}

/** The canonical text of a document: defaults left out and keys in a stable order. */
export function writeCanonical(document: GraphDocument, catalog: Catalog): string {
  const tidy = tidyFields(documentFields, { ...document });
  const positions = getKey(document.layout, "positions");
  if (tidy.has("root")) tidy.set("root", tidyNode(document.root, catalog, "", positions));
  if (isObject(document.footLock))
    tidy.set("footLock", tidyFields(catalog.get(FOOT_LOCK)?.attributes ?? {}, document.footLock));
  if (isObject(document.ragdoll)) tidy.set("ragdoll", tidyFields(ragdollFields, document.ragdoll));
  if (isObject(positions))
    tidy.set("layout", {
      ...asObject(document.layout),
      positions: asBlock(ordered(positions, orderPositions(positions))),
    });
  dropImplied(tidy);
  return printJson(tidy);
}
