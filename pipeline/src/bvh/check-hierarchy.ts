// three.js's parser names no lines and reads on after most mistakes, so it is given only checked text.
import { limits } from "@animgraph/runtime/authoring";
import { type Line, quote, readNumber, refuseLine, wordsOf } from "./lines.ts";

interface Declared {
  /** In full, where the parser would stop at a space. */
  readonly name: string;
  readonly isEndSite: boolean;
  offset?: number[];
  channels?: string[];
}

export interface Hierarchy {
  /** In the file's order, as the parser's bones are. */
  readonly joints: readonly Declared[];
  /** In the one layout that the parser reads. Each joint is named by its index. */
  readonly text: string;
}

const CHANNELS = ["Xposition", "Yposition", "Zposition", "Xrotation", "Yrotation", "Zrotation"];

function readOffset(words: readonly string[], line: Line): number[] {
  if (words.length !== 3) refuseLine(line, `has an OFFSET of ${words.length} numbers in place of 3`);
  return words.map((word) => readNumber(word, line));
}

function readChannels([count = "", ...names]: readonly string[], line: Line): string[] {
  if (readNumber(count, line) !== names.length)
    refuseLine(line, `declares ${count} channels and names ${names.length}`);
  const channels = names.map(
    (name) =>
      CHANNELS.find((known) => known.toLowerCase() === name.toLowerCase()) ??
      refuseLine(line, `has the channel ${quote(name)}`, "Export the file with positions and rotations only."),
  );
  if (channels.length > CHANNELS.length) refuseLine(line, `has more than ${CHANNELS.length} channels`);
  return channels;
}

/** A brace may share a line with what comes before or after it. */
function splitAtBraces({ number, text }: Line): Line[] {
  return text.split(/([{}])/).flatMap((part) => (part.trim() ? { number, text: part.trim() } : []));
}

function writeJoint({ isEndSite, offset = [], channels = [] }: Declared, index: number): string {
  const start = `{\nOFFSET ${offset.join(" ")}`;
  return isEndSite
    ? `End Site\n${start}`
    : `JOINT ${index}\n${start}\nCHANNELS ${channels.length} ${channels.join(" ")}`;
}

/** Checks the lines after HIERARCHY. `end` is the line that says MOTION. */
export function checkHierarchy(lines: readonly Line[], end: Line): Hierarchy {
  const joints: Declared[] = [];
  const open: Declared[] = [];
  const layout: (number | "}")[] = [];
  let unopened: Declared | undefined;
  for (const line of lines.flatMap(splitAtBraces)) {
    const [first = "", ...words] = wordsOf(line.text);
    const [keyword, current] = [first.toUpperCase(), open.at(-1)];
    const takesMore = current && !current.isEndSite;
    if (unopened) {
      if (keyword !== "{") refuseLine(line, `has ${quote(line.text)} in place of the “{” of ${unopened.name}`);
      open.push(unopened);
      unopened = undefined;
    } else if (keyword === "ROOT" && joints.length > 0) {
      refuseLine(line, "starts a second skeleton", "Export each to a file of its own.");
    } else if (keyword === "ROOT" || (takesMore && (keyword === "JOINT" || keyword === "END"))) {
      if (joints.length === limits.joints) {
        refuseLine(line, `is past the limit of ${limits.joints.toLocaleString("en")} joints`, "Export fewer.");
      }
      const isEndSite = keyword === "END";
      unopened = { name: isEndSite ? `${current?.name}_End` : line.text.slice(first.length).trim(), isEndSite };
      layout.push(joints.push(unopened) - 1);
    } else if (keyword === "OFFSET" && current && !current.offset) {
      current.offset = readOffset(words, line);
    } else if (keyword === "CHANNELS" && takesMore && !current.channels && current === joints.at(-1)) {
      current.channels = readChannels(words, line);
    } else if (keyword === "}" && current) {
      if (!current.offset) refuseLine(line, `closes ${current.name}, which has no OFFSET`);
      open.pop();
      layout.push("}");
    } else refuseLine(line, `has ${quote(line.text)}, which does not belong there`);
  }
  const unclosed = unopened ?? open.at(-1);
  if (unclosed) refuseLine(end, `starts the motion before the “}” of ${unclosed.name}`);
  if (joints.length === 0) refuseLine(end, "starts the motion before any ROOT");
  const parts = layout.map((part) => (part === "}" ? part : writeJoint(joints[part]!, part)));
  return { joints, text: ["HIERARCHY", ...parts].join("\n") };
}
