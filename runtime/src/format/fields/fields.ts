/**
 * Fields describe the values in a document. Validation, defaults, the canonical writer, the JSON Schema and the
 * editor's inspector all derive from them.
 */

interface FieldBase<Value> {
  readonly label: string;
  readonly help: string;
  /** Stands in for a value that is left out or invalid. */
  readonly default: Value;
  readonly required?: boolean;
}

export interface NumberField<Value = number | undefined> extends FieldBase<Value> {
  readonly kind: "number";
  readonly min?: number;
  readonly max?: number;
  /** A comfortable increment for a control; not enforced. */
  readonly step?: number;
  readonly integer?: boolean;
  readonly unit?: string;
}

export interface BooleanField<Value = boolean | undefined> extends FieldBase<Value> {
  readonly kind: "boolean";
}

export interface ChoiceField<Value extends string = string> extends FieldBase<Value> {
  readonly kind: "choice";
  /** Each stored value with its label, in the order to offer them. */
  readonly options: Readonly<Record<Value, string>>;
}

export interface TextField extends FieldBase<string> {
  readonly kind: "text";
}

/** The name of something else in the document or on the character. Empty means none chosen. */
export interface ReferenceField extends FieldBase<string> {
  readonly kind: "reference";
  /** A state is a sibling's name. A node is a path from the machine, or else from the root. A graph is a file. */
  readonly to: "clip" | "skeleton" | "joint" | "morph" | "parameter" | "state" | "node" | "transition" | "graph";
  /** On a character that has no match for the joint, the nearest matched one above it will do. */
  readonly orAbove?: boolean;
}

export interface VectorField extends FieldBase<readonly number[]> {
  readonly kind: "vector";
  readonly unit?: string;
}

/** Names of joints and morph targets, with weights from 0 to 1. */
export type MaskData = Readonly<Record<string, number>>;

/** A mask written in place, or the name of one in the document's `masks`. */
export interface MaskField extends FieldBase<MaskData | string | undefined> {
  readonly kind: "mask";
  /** Tells an editor that the node ignores the pose while this mask is empty. Otherwise empty means every joint. */
  readonly emptyMeansNone?: boolean;
}

export interface ListField<Item extends Field = Field> extends FieldBase<readonly Item["default"][]> {
  readonly kind: "list";
  readonly item: Item;
  /** Lifts the limit on its length, for a list whose cost is in proportion to it. */
  readonly isUnlimited?: boolean;
}

export interface RecordField<Value = Readonly<Record<string, unknown>> | undefined> extends FieldBase<Value> {
  readonly kind: "record";
  readonly fields: Fields;
}

/** An object whose keys are the user's own names. */
export interface MapField<Item extends Field = Field> extends FieldBase<Readonly<Record<string, Item["default"]>>> {
  readonly kind: "map";
  readonly item: Item;
}

/** One of several fields, told apart by the JSON type of the value. */
export interface EitherField<Value = unknown> extends FieldBase<Value> {
  readonly kind: "either";
  readonly options: readonly Field[];
}

/** One of several records, told apart by their `type` key. */
export interface VariantField<Value = unknown> extends FieldBase<Value> {
  readonly kind: "variant";
  readonly options: Readonly<Record<string, RecordField>>;
}

/** Any JSON, passed through unchecked. */
export interface JsonField extends FieldBase<unknown> {
  readonly kind: "json";
}

export type Field =
  | NumberField
  | BooleanField
  | ChoiceField
  | TextField
  | ReferenceField
  | VectorField
  | MaskField
  | AnyListField
  | RecordField
  | AnyMapField
  | EitherField
  | VariantField
  | JsonField;

interface AnyListField extends FieldBase<readonly unknown[]> {
  readonly kind: "list";
  readonly item: Field;
  readonly isUnlimited?: boolean;
}

interface AnyMapField extends FieldBase<Readonly<Record<string, unknown>>> {
  readonly kind: "map";
  readonly item: Field;
}

export interface Fields {
  readonly [id: string]: Field;
}

/** The checked values of some fields, with defaults filled in. */
export type Values<Of extends Fields> = { readonly [Id in keyof Of]: Of[Id]["default"] };

type NumberRange = Pick<NumberField, "min" | "max" | "step" | "integer" | "unit">;

function defaultsOf<Of extends Fields>(fields: Of): Values<Of> {
  return Object.fromEntries(Object.entries(fields).map(([id, each]) => [id, each.default])) as Values<Of>;
}

/** Builders for fields. Each takes the label, then one line of help. */
export const field = {
  number(label: string, help: string, initial: number, range: NumberRange = {}): NumberField<number> {
    return { kind: "number", label, help, default: initial, ...range };
  },
  optionalNumber(label: string, help: string, range: NumberRange = {}): NumberField {
    return { kind: "number", label, help, default: undefined, ...range };
  },
  boolean(label: string, help: string, initial: boolean): BooleanField<boolean> {
    return { kind: "boolean", label, help, default: initial };
  },
  /** For a flag whose default depends on other keys, or that means more when it is spelled out. */
  optionalBoolean(label: string, help: string): BooleanField {
    return { kind: "boolean", label, help, default: undefined };
  },
  choice<Value extends string>(
    label: string,
    help: string,
    initial: NoInfer<Value>,
    options: Readonly<Record<Value, string>>,
  ): ChoiceField<Value> {
    return { kind: "choice", label, help, default: initial, options };
  },
  text(label: string, help: string): TextField {
    return { kind: "text", label, help, default: "" };
  },
  reference(label: string, help: string, to: ReferenceField["to"]): ReferenceField {
    return { kind: "reference", label, help, default: "", to };
  },
  vector(label: string, help: string, initial: readonly number[], unit?: string): VectorField {
    return { kind: "vector", label, help, default: initial, ...(unit === undefined ? {} : { unit }) };
  },
  mask(label: string, help: string): MaskField {
    return { kind: "mask", label, help, default: undefined };
  },
  list<Item extends Field>(label: string, help: string, item: Item): ListField<Item> {
    return { kind: "list", label, help, default: [], item };
  },
  map<Item extends Field>(label: string, help: string, item: Item): MapField<Item> {
    return { kind: "map", label, help, default: {}, item };
  },
  record<Of extends Fields>(label: string, help: string, fields: Of): RecordField<Values<Of>> {
    return { kind: "record", label, help, default: defaultsOf(fields), fields };
  },
  /** One of `options`, or nothing. */
  either<const Options extends readonly Field[]>(
    label: string,
    help: string,
    options: Options,
  ): EitherField<Options[number]["default"] | undefined> {
    return { kind: "either", label, help, default: undefined, options };
  },
  /** Its value is undefined where the type is missing or unknown. */
  variant<Options extends Readonly<Record<string, RecordField>>>(
    label: string,
    help: string,
    options: Options,
  ): VariantField<
    { [Type in keyof Options]: { readonly type: Type } & Options[Type]["default"] }[keyof Options] | undefined
  > {
    return { kind: "variant", label, help, default: undefined, options };
  },
  json(label: string, help: string): JsonField {
    return { kind: "json", label, help, default: undefined };
  },
  required<Of extends Field>(optional: Of): Of {
    return { ...optional, required: true };
  },
};

/** The keys of a variant's value of one type, its `type` first. Undefined for a type that it does not have. */
export function variantFields({ options }: VariantField, type: unknown): Fields | undefined {
  if (typeof type !== "string" || !Object.hasOwn(options, type)) return undefined;
  return {
    type: field.required(field.choice("Type", "Which kind it is.", type, { [type]: type })),
    ...options[type]!.fields,
  };
}
