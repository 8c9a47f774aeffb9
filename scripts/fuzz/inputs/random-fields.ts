import type { Field, Fields, NumberField, ReferenceField } from "@animgraph/runtime/authoring";
import type { Dice } from "../dice.ts";
import { jointNames } from "./character.ts";
import { EXTREMES, randomNumber } from "./numbers.ts";

export interface FieldScope {
  readonly dice: Dice;
  /** The share of numbers that are extreme. */
  readonly wildness: number;
  /** A name for the reference with this key. */
  name(to: ReferenceField["to"], key: string): string | undefined;
}

function numberIn({ min = -Infinity, max = Infinity, integer }: NumberField, { dice, wildness }: FieldScope): number {
  const number = dice.chance(wildness) ? dice.pick(EXTREMES) : randomNumber(dice, 0);
  return Math.min(max, Math.max(min, integer ? Math.round(number) : number));
}

/** Any value that the field allows. */
export function randomField(field: Field, key: string, scope: FieldScope): unknown {
  const { dice, wildness } = scope;
  switch (field.kind) {
    case "number":
      return numberIn(field, scope);
    case "boolean":
      return dice.chance(key === "disabled" ? 0.1 : 0.5);
    case "choice":
      return dice.pick(Object.keys(field.options));
    case "text":
      return dice.pick(["", "step", "L", "R"]);
    case "reference":
      return scope.name(field.to, key);
    case "vector":
      return field.default.map(() => randomNumber(dice, wildness));
    case "mask":
      if (dice.chance(0.2)) return "upper";
      return Object.fromEntries(dice.list(0, 5, () => [dice.pick(jointNames), dice.pick([0, 1e-30, 0.5, 1, 1])]));
    case "list":
      return dice.list(1, 4, () => randomField(field.item, key, scope)).filter((item) => item !== undefined);
    case "record":
      return randomFields(field.fields, scope);
    case "map":
      return {};
    case "either":
      return randomField(dice.pick(field.options), key, scope);
    case "variant": {
      const [type, { fields }] = dice.pick(Object.entries(field.options));
      return { type, ...randomFields(fields, scope) };
    }
    case "json":
      return dice.pick([1, "text", { deep: [null] }]);
  }
}

/** Names and lists are always given, and of the rest about half. */
export function randomFields(fields: Fields, scope: FieldScope): Record<string, unknown> {
  const entries = Object.entries(fields)
    .filter(([, { kind, required }]) => required || kind === "reference" || kind === "list" || scope.dice.chance(0.5))
    .map(([key, field]) => [key, randomField(field, key, scope)] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
