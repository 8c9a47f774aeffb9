/** How many numbers a value of each type holds. */
export const valueSizes = {
  float: 1,
  int: 1,
  bool: 1,
  trigger: 1,
  vector2: 2,
  vector3: 3,
  vector4: 4,
  rotation: 4,
  color: 4,
  string: 1,
} as const;

/** The type of a parameter, or of a port that carries numbers. A string's number is its place in the graph's texts. */
export type ValueType = keyof typeof valueSizes;
export type PortType = ValueType | "pose" | "motion";
/** The type that a document declares for a parameter. A tag is a bool, under O3DE's name for one that labels a state. */
export type ParameterType = ValueType | "tag";

/** The type of a parameter's value and of its port. */
export function valueTypeOf(type: ParameterType): ValueType {
  return type === "tag" ? "bool" : type;
}

/** A number, a flag, a text or a vector, as a document or a game gives it. */
export type Literal = number | boolean | string | readonly number[];

/** An input that reads a parameter, with no wire. It is how a state's inputs follow the game. */
export interface ParameterInput {
  readonly parameter: string;
}

export function isParameterInput(value: unknown): value is ParameterInput {
  return typeof (value as Partial<ParameterInput> | undefined)?.parameter === "string";
}

export interface Port {
  readonly type: PortType;
  readonly label: string;
  readonly help: string;
}

export interface InputPort extends Port {
  /** What the input reads while unwired. Zero, or no rotation, when left out. */
  readonly default?: Literal;
  /** The attribute that the input reads while unwired. An editor shows the two as one value. */
  readonly attribute?: string;
  /** One of a numbered row, of which an editor need only show the wired ones and the next. */
  readonly series?: boolean;
  /** For a trigger: hear a clock's trigger in the update that raises it, during `collect`. */
  readonly sameUpdate?: boolean;
  /** Only the node's `pose` step reads it. So a value that is read from a pose reaches it in the same update. */
  readonly inPose?: boolean;
  /** It is a point in world space, which an editor can show and drag. */
  readonly worldPosition?: boolean;
}

export interface OutputPort extends Port {
  /** For a trigger that a clock raises: inputs hear it one update later, so its wire may close a loop. */
  readonly delayed?: boolean;
  /** Takes no room in the state, since its node gives it an existing slot with `outputSlot`. */
  readonly isBorrowed?: boolean;
}

export type Ports<Of extends Port> = Readonly<Record<string, Of>>;

const scalars: readonly PortType[] = ["float", "int", "bool", "trigger"];

/** The types that convert. Any other takes only itself. */
const acceptedSources: Readonly<Partial<Record<PortType, readonly PortType[]>>> = {
  float: scalars,
  int: scalars,
  bool: scalars,
  vector2: ["vector2", "vector3"],
  vector3: ["vector2", "vector3", "vector4"],
  vector4: ["vector3", "vector4"],
};

/** Whether an output of one type may be wired to an input of another. */
export function canWire(from: PortType, to: PortType): boolean {
  return from === to || acceptedSources[to]?.includes(from) === true;
}

export function isValueType(type: PortType): type is ValueType {
  return type !== "pose" && type !== "motion";
}

/** The value of a type that means "nothing": zero, false, no text, black or no rotation. */
export function emptyValue(type: ValueType): Literal {
  if (type === "bool" || type === "trigger") return false;
  if (type === "string") return "";
  if (type === "rotation" || type === "color") return [0, 0, 0, 1];
  return valueSizes[type] === 1 ? 0 : Array.from({ length: valueSizes[type] }, () => 0);
}

export function literalNumbers(literal: Literal): readonly number[] {
  return typeof literal === "object" ? literal : [Number(literal)];
}

/** How to write a value of this type, to complete "Use …". */
export function describeValueType(type: ValueType): string {
  if (type === "bool" || type === "trigger") return "true or false";
  if (type === "int") return "a whole number";
  if (type === "string") return "text in quotes";
  if (type === "rotation") return "a quaternion, [x, y, z, w]";
  return type === "float" ? "a finite number" : `a list of ${valueSizes[type]} finite numbers`;
}

/** Whether a value is exactly of a type, with no conversion. */
export function isValueOf(type: ValueType, value: unknown): value is Literal {
  if (type === "float") return Number.isFinite(value);
  if (type === "int") return Number.isInteger(value);
  if (type === "string") return typeof value === "string";
  if (type === "bool" || type === "trigger") return typeof value === "boolean";
  return Array.isArray(value) && value.length === valueSizes[type] && value.every(Number.isFinite);
}
