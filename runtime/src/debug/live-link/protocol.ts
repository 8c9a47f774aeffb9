// The editor asks and the game answers, one request at a time, so neither can flood the other.
import { isObject } from "../../format/document.ts";
import { limits } from "../../format/limits.ts";

const PROTOCOL = 2;

/** What the live link carries at most. */
export const linkLimits = {
  /** The length of one message's text. */
  message: 8 * 1024 * 1024,
  /** The bytes of a file in one message. */
  piece: 512 * 1024,
  /** The characters that one game lists. The rest are found by searching. */
  listed: 50,
  name: 200,
} as const;

type Check<Value> = (value: unknown) => value is Value;
type Checked<Shape> = { readonly [Key in keyof Shape]: Shape[Key] extends Check<infer Value> ? Value : never };
type Shape = Readonly<Record<string, Check<unknown>>>;

const wrongKey = (shape: Shape, value: Readonly<Record<string, unknown>>) =>
  Object.keys(shape).find((key) => !shape[key]!(value[key]));

const textOf =
  (most: number) =>
  (value: unknown): value is string =>
    typeof value === "string" && value.length <= most;
const count = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;
const flag = (value: unknown): value is boolean => typeof value === "boolean";
const object = (value: unknown): value is object => isObject(value);
const parameterValue = (value: unknown): value is boolean | number | string | number[] =>
  flag(value) || textOf(4096)(value) || [value].flat().every((part, at) => at < 4 && Number.isFinite(part));
const fileKey = (value: unknown): value is string =>
  typeof value === "string" && /^\d{1,10}:\d{1,10}$/.test(value) && Number.parseInt(value, 10) <= limits.modelBytes;

function listOf<Each extends Shape>(shape: Each, most: number = limits.nodes): Check<readonly Checked<Each>[]> {
  return (value): value is Checked<Each>[] =>
    Array.isArray(value) && value.length <= most && value.every((each) => isObject(each) && !wrongKey(shape, each));
}

const envelope = () => ({ from: textOf(64), to: textOf(64), id: count });

function requests() {
  const path = textOf(4096);
  return {
    list: { search: textOf(linkLimits.name) },
    watch: { character: count, isFresh: flag },
    describe: { version: count },
    read: { key: fileKey, offset: count },
    write: { key: fileKey, offset: count, data: textOf(linkLimits.piece * 2) },
    edit: { document: fileKey, files: listOf({ path, key: fileKey }), moved: listOf({ path, formerPath: path }) },
    set: { name: path, value: parameterValue },
    transition: { state: path },
    crossFade: { state: path },
    leave: {},
  };
}

function answers() {
  const [name, path] = [textOf(linkLimits.name), textOf(4096)];
  return {
    characters: {
      game: name,
      startedAt: count,
      total: count,
      characters: listOf({ id: count, name, graph: name, state: name, hasPast: flag }, linkLimits.listed),
    },
    frames: { version: count, chunks: listOf({ version: count, chunk: object }), hasMore: flag },
    manifest: {
      fileName: name,
      character: path,
      origin: fileKey,
      document: fileKey,
      files: listOf({ path, key: fileKey }),
    },
    piece: { data: textOf(linkLimits.piece * 2) },
    done: {},
    missing: { files: listOf({ key: fileKey }) },
    applied: { version: count },
    refusal: { reason: textOf(10_000) },
    closed: {},
  };
}

type Bodies<Shapes> = { [Type in keyof Shapes]: { readonly type: Type } & Checked<Shapes[Type]> }[keyof Shapes];
export type Request = Bodies<ReturnType<typeof requests>>;
export type Answer = Bodies<ReturnType<typeof answers>>;
export type Of<Body, Type> = Extract<Body, { readonly type: Type }>;

/** An empty `to` is for everyone. An answer has the `id` of its request. */
export type Envelope = Checked<ReturnType<typeof envelope>>;

/** `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
export const newPeerId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function writeMessage(address: Envelope, body: Request | Answer): string {
  const text = JSON.stringify({ protocol: PROTOCOL, ...address, ...body });
  if (text.length > linkLimits.message) throw new Error(`A "${body.type}" message is too long for the live link.`);
  return text;
}

function refuse(fault: string, fix = "Check that nothing else uses the link."): never {
  throw new Error(`A message on the live link was ignored: ${fault}. ${fix}`);
}

function read(text: unknown, shapes: Readonly<Record<string, Shape>>): unknown {
  if (typeof text !== "string") refuse("it is not text");
  if (text.length > linkLimits.message) refuse("it is too long");
  let message: unknown;
  try {
    message = JSON.parse(text);
  } catch {
    refuse("it is not JSON");
  }
  if (!isObject(message) || !count(message.protocol)) refuse("it is not one of AnimGraph's");
  if (message.protocol !== PROTOCOL)
    refuse("it comes from another version of AnimGraph", "Use the same version in the game and the editor.");
  const { type } = message;
  if (typeof type !== "string" || !Object.hasOwn(shapes, type)) refuse('its "type" is unknown');
  const key = wrongKey({ ...envelope(), ...shapes[type] }, message);
  if (key) refuse(`its "${key}" is missing or wrong`);
  return message;
}

/** These two throw for whatever is not a whole, well-formed message. */
export const readRequest = (text: unknown) => read(text, requests()) as Request & Envelope;
export const readAnswer = (text: unknown) => read(text, answers()) as Answer & Envelope;
