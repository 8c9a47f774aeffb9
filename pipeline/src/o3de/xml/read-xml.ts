import { decodeText, limits } from "@animgraph/runtime/authoring";
import sax from "sax";
import { checkSize } from "../../files/check-size.ts";
import { StoredObject } from "./stored-object.ts";

/** A container takes three or four elements, so this is well beyond what the limit on levels needs. */
const DEEPEST_NESTING = 256;
const SAVE_AGAIN = "Open it in O3DE's Animation Editor and save it again, which writes XML.";
const CHOOSE_GRAPH = "Choose an .animgraph file that O3DE's Animation Editor saved.";

function refuse(message: string): never {
  throw new Error(message);
}

function xmlText(bytes: Uint8Array): string {
  // O3DE's binary streams start with a zero.
  if (bytes[0] === 0)
    refuse(`This is a binary file, or UTF-16 with no byte-order mark, and cannot be read as XML. ${SAVE_AGAIN}`);
  const text = decodeText(bytes);
  const start = text.trimStart().slice(0, 256);
  if (start === "") refuse("The file is empty. Copy it from your O3DE project again.");
  if (start.startsWith("version https://git-lfs"))
    refuse("This is a Git LFS pointer, and not the graph itself. Run `git lfs pull` in its repository.");
  if (start.startsWith("{"))
    refuse("This is JSON, and not O3DE's XML. If it is one of ours, name it *.animgraph.json.");
  if (!start.startsWith("<")) refuse(`This is not XML. ${CHOOSE_GRAPH}`);
  if (/<!(DOCTYPE|ENTITY)/i.test(text))
    refuse(
      "The file declares a DOCTYPE or entities, which O3DE never writes and which are never expanded. Remove them.",
    );
  return text;
}

/** Reads the `AnimGraph` object of an ObjectStream file, or throws. */
export function readGraphObject(bytes: Uint8Array): StoredObject {
  checkSize("The graph", bytes.length, limits.graphBytes);
  const text = xmlText(bytes);
  const stream = new StoredObject("ObjectStream");
  const open: StoredObject[] = [];
  const parser = sax.parser(true);
  const line = () => `line ${parser.line + 1}`;

  parser.onopentag = ({ name: tag, attributes }) => {
    const { name = "", field = "element", value } = attributes as Record<string, string | undefined>;
    const parent = open.at(-1);
    if (!parent && tag !== "ObjectStream")
      refuse(`This XML starts with <${tag.slice(0, 40)}>, and O3DE's with <ObjectStream>. ${CHOOSE_GRAPH}`);
    if (open.length >= DEEPEST_NESTING)
      refuse(`Elements nest past the limit of ${DEEPEST_NESTING} levels, at ${line()}. ${SAVE_AGAIN}`);
    if (!parent || field.startsWith("BaseClass")) return void open.push(parent ?? stream);
    const object = new StoredObject(name, value?.normalize());
    parent.add(field, object);
    open.push(object);
  };
  parser.onclosetag = () => void open.pop();
  const cutShort = () => refuse("The file ends in the middle of the graph. Copy the whole of it again.");
  parser.onerror = ({ message }) => {
    if (parser.position >= text.length) cutShort();
    refuse(`The XML is broken at ${line()}: ${message.split("\n", 1)[0]?.replace(/\.$/, "")}. ${SAVE_AGAIN}`);
  };
  parser.write(text).close();

  const [graph] = stream.items;
  if (graph?.className !== "AnimGraph") {
    const held = graph ? `a ${graph.className.slice(0, 40)}` : "nothing";
    refuse(`This file holds ${held}, and no AnimGraph. ${CHOOSE_GRAPH}`);
  }
  return graph;
}
