import { printParseErrorCode, visit } from "jsonc-parser";
import { checkSize } from "./check/check-document.ts";
import { checkHeader } from "./check/check-header.ts";
import { quote, refuse } from "./diagnostics.ts";
import type { GraphDocument } from "./document.ts";
import { describeBytes, limits } from "./limits.ts";

/** Far beyond what the limit on levels needs, and far below what would overflow the stack. */
const DEEPEST_NESTING = 256;

const cures: Readonly<Record<string, string>> = {
  CommaExpected: "Add a comma before this.",
  ColonExpected: "Add a colon after the key.",
  ValueExpected: "A value is missing here.",
  PropertyNameExpected: "Write a key in double quotes here.",
  CloseBraceExpected: 'A "}" is missing. The file may have been cut short.',
  CloseBracketExpected: 'A "]" is missing. The file may have been cut short.',
  UnexpectedEndOfString: "Close the text with a double quote.",
  InvalidEscapeCharacter: 'Write a backslash in text as "\\\\".',
  EndOfFileExpected: "Remove what follows the graph.",
  InvalidCommentToken: "Remove the comment: JSON has none.",
  InvalidSymbol: "Put keys and text in double quotes.",
};

function cureAt(text: string, offset: number, fault: string): string {
  if (offset === 0 && fault !== "InvalidCommentToken") return "A graph starts with {.";
  if (/^-?(NaN|Infinity)\b/.test(text.slice(offset, offset + 10))) return "Use a finite number.";
  const closes = text[offset] === "}" || text[offset] === "]";
  if (closes && text.slice(0, offset).trimEnd().endsWith(",")) return "Remove the comma before this.";
  return cures[fault] ?? "Correct or remove this.";
}

/** Refuses bad syntax with its place, and repeated keys, of which JSON.parse would silently keep the last. */
function checkSyntax(text: string): void {
  const keysOfOpenValues: Set<string>[] = [];
  const open = () => {
    if (keysOfOpenValues.push(new Set()) > DEEPEST_NESTING) {
      refuse("limit-exceeded", `The file nests deeper than a graph within the limit of ${limits.levels} levels can.`);
    }
  };
  const close = () => void keysOfOpenValues.pop();
  visit(
    text,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(key, _offset, _length, line, _column, path) {
        const keys = keysOfOpenValues.at(-1);
        if (keys?.has(key)) {
          refuse("duplicate-key", `Line ${line + 1} repeats the key ${quote(key)}. Rename or remove one.`, path());
        }
        keys?.add(key);
      },
      onError(error, offset, _length, line, column) {
        const near = text.slice(offset, offset + 20).split(/[\r\n]/)[0];
        const place = `line ${line + 1}, column ${column + 1}${near ? `, at ${quote(near)}` : ""}`;
        refuse("not-json", `This is not valid JSON: ${place}. ${cureAt(text, offset, printParseErrorCode(error))}`);
      },
    },
    { disallowComments: true },
  );
}

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const isLittleEndian = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  const isBigEndian = (first === 0xfe && second === 0xff) || (first === 0 && second !== 0);
  const encoding = isLittleEndian ? "utf-16le" : isBigEndian ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return refuse("not-json", "This is not text in UTF-8 or UTF-16. If it is a graph, save it again as UTF-8.");
  }
}

/**
 * Reads a graph file. It throws an `AnimGraphError` for what is not JSON, not a graph, too large or from a newer
 * release. Mistakes inside the graph are left in it for `compile` to report.
 */
export function parseDocument(file: string | Uint8Array): GraphDocument {
  if (file.length > limits.graphBytes) {
    const sizes = `${describeBytes(file.length)} is past the limit of ${describeBytes(limits.graphBytes)}`;
    refuse("limit-exceeded", `A graph file of ${sizes}. Split it into several.`);
  }
  const text = typeof file === "string" ? file.replace(/^\uFEFF/, "") : decode(file);
  if (text.trim() === "") refuse("not-json", "The file is empty. Export the graph again.");
  checkSyntax(text);
  const document: unknown = JSON.parse(text);
  checkHeader(document);
  checkSize(document.root);
  return document as unknown as GraphDocument;
}
