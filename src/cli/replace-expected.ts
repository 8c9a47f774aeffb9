// Puts new results into the text of a recorded test, and keeps all that its author typed.
import { type RecordedTest, writeTest } from "@animgraph/runtime/debug";
import { findNodeAtLocation, type JSONPath, parseTree, visit } from "jsonc-parser";

/** A bracket or a key. Its name goes by frame and not by index, so it is the same in the old list and in the new. */
interface Anchor {
  readonly name: string;
  readonly line: number;
}

interface Comment {
  readonly text: string;
  /** The index of the anchor that starts the line which it ends, or else of the next one. */
  readonly anchor: number;
  readonly endsLine: boolean;
}

function splitAtExpected(text: string): [before: string, list: string, after: string] {
  const { offset, length } = findNodeAtLocation(parseTree(text)!, ["expect"])!;
  return [text.slice(0, offset), text.slice(offset, offset + length), text.slice(offset + length)];
}

function outline(list: string, { expect }: RecordedTest) {
  const anchors: Anchor[] = [];
  const found: { text: string; line: number; lineStart: number; next: number }[] = [];
  const openNames: string[] = [];
  let lineStart = 0;
  const nameOf = ([index, ...keys]: JSONPath) => JSON.stringify([expect[index as number]?.frame, ...keys]);
  function add(name: string, line: number) {
    if (anchors.at(-1)?.line !== line) lineStart = anchors.length;
    anchors.push({ name, line });
  }
  function open(_offset: number, _length: number, line: number, _column: number, path: () => JSONPath) {
    openNames.push(nameOf(path()));
    add(openNames.at(-1)!, line);
  }
  const close = (_offset: number, _length: number, line: number) => add(`end of ${openNames.pop()}`, line);
  visit(list, {
    onObjectBegin: open,
    onArrayBegin: open,
    onObjectEnd: close,
    onArrayEnd: close,
    onObjectProperty: (key, _offset, _length, line, _column, path) => add(nameOf([...path(), key]), line),
    onComment: (offset, length, line) =>
      void found.push({ text: list.slice(offset, offset + length), line, lineStart, next: anchors.length }),
  });
  const comments = found.map(({ text, line, lineStart: first, next }): Comment => {
    const endsLine = anchors[next - 1]?.line === line && anchors[next]?.line !== line;
    return { text, anchor: endsLine ? first : next, endsLine };
  });
  return { anchors, comments };
}

/** Each comment goes back beside its frame or key. Where that is gone, it goes above the next one that is left. */
function linesWithComments(list: string, test: RecordedTest, old: ReturnType<typeof outline>): string[] {
  const lines = list.split("\n").map((code) => ({ code, above: [] as string[], after: "" }));
  const lineOf = new Map(outline(list, test).anchors.map(({ name, line }) => [name, line]));
  let kept = 0;
  for (const { text, anchor, endsLine } of old.comments) {
    // The list's own brackets are always left.
    kept = Math.max(kept, anchor);
    while (!lineOf.has(old.anchors[kept]!.name)) kept++;
    const line = lines[lineOf.get(old.anchors[kept]!.name)!]!;
    if (endsLine && kept === anchor && line.after === "") line.after = ` ${text}`;
    else line.above.push(text);
  }
  return lines.flatMap(({ code, above, after }, index) => {
    const indent = code.slice(0, code.search(/\S/));
    // The first line continues that of the key "expect", so nothing can stand above it.
    if (index === 0) return [code + after, ...above.map((text) => `    ${text}`)];
    return [...above.map((text) => indent + text), code + after];
  });
}

/** `text` is that of `test`. Only its list "expect" changes, to that of `updated`. */
export function replaceExpected(text: string, test: RecordedTest, updated: RecordedTest): string {
  const [before, oldList, after] = splitAtExpected(text);
  const [, newList] = splitAtExpected(writeTest(updated));
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  return before + linesWithComments(newList, updated, outline(oldList, test)).join(lineEnd) + after;
}
