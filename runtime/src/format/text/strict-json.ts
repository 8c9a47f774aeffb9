import { printParseErrorCode, visit } from "jsonc-parser";
import { type DocumentPath, quote, refuse } from "../diagnostics.ts";
import { limits } from "../limits.ts";
import { DEEPEST_NESTING, isFilePlace } from "../spelling.ts";

const fixes: Readonly<Record<string, string>> = {
  CommaExpected: "Add a comma before this.",
  ColonExpected: "Add a colon after the key.",
  ValueExpected: "A value is missing here.",
  PropertyNameExpected: "Write a key in double quotes here.",
  CloseBraceExpected: 'A "}" is missing. The file may have been cut short.',
  CloseBracketExpected: 'A "]" is missing. The file may have been cut short.',
  UnexpectedEndOfString: "Close the text with a double quote.",
  UnexpectedEndOfComment: "Close the comment with */.",
  InvalidEscapeCharacter: 'Write a backslash in text as "\\\\".',
  InvalidUnicode: 'Write a backslash in text as "\\\\".',
  InvalidCharacter: 'Write a tab in text as "\\t", and remove any other control character.',
  EndOfFileExpected: 'Remove what follows the last "}".',
  InvalidSymbol: "Put keys and text in double quotes.",
};

/** Slips that the parser's own fault does not tell apart, by the text that they start with. */
const slips: readonly (readonly [RegExp, string])[] = [
  [/^-?(NaN|Infinity)\b/, "Use a finite number."],
  [/^(True|False|None|TRUE|FALSE|NULL)\b/, "Write true, false or null, in small letters."],
  [/^[“”„‘’]/, 'These are curly quotes. Use straight ones: ".'],
  [/^[^\S \t\r\n]|^\u200B/, "This is a no-break space, or another invisible character. Use a plain space."],
  [/^#/, "Start a comment with //."],
  [/^```/, "Remove the Markdown fence around the JSON."],
  [/^(<{7}|={7}|>{7})/, "This marks a merge conflict. Resolve it."],
];

function fixFor(rest: string, isStart: boolean, fault: string): string {
  const slip = slips.find(([start]) => start.test(rest))?.[1];
  return (
    slip ??
    (isStart && rest[0] !== "/" ? "A graph or a test starts with {." : (fixes[fault] ?? "Correct or remove this."))
  );
}

/** A path's JSON with forward slashes. A lone backslash is one too, unless JSON gives it another meaning. */
function withForwardSlashes(json: string, line: number, place: DocumentPath): string {
  return json.replace(/\\(u[\dA-Fa-f]{4}|["/\\bfnrt])?/g, (whole, escaped = "\\") => {
    if (escaped === "\\") return "/";
    if (!/^[bfnrt]$/.test(escaped as string)) return whole;
    const cause = `Line ${line + 1} has ${whole} in a path, which JSON reads as a control character and not a backslash`;
    return refuse("not-json", `${cause}. Write folders with "/".`, place);
  });
}

/**
 * Rewrites a graph as people type it into what `JSON.parse` takes: with no comments or trailing commas, and forward
 * slashes in paths. It refuses other bad syntax with its place, and repeated keys, of which one would be lost silently.
 */
export function toStrictJson(text: string): string {
  const changes: { offset: number; length: number; put: string }[] = [];
  const keysOfOpenValues: Set<string>[] = [];
  let lastComma: number | undefined;
  /** A bad escape is reported before its text, and only that text's place says whether it is a path. */
  let refuseEscape: (() => never) | undefined;
  function pass() {
    refuseEscape?.();
    lastComma = undefined;
  }
  function open() {
    pass();
    if (keysOfOpenValues.push(new Set()) > DEEPEST_NESTING) {
      refuse("limit-exceeded", `The file nests deeper than a graph within the limit of ${limits.levels} levels can.`);
    }
  }
  function close() {
    if (lastComma !== undefined) changes.push({ offset: lastComma, length: 1, put: "" });
    pass();
    keysOfOpenValues.pop();
  }
  visit(
    text,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onComment: (offset, length) => void changes.push({ offset, length, put: " " }),
      onSeparator: (character, offset) => void (lastComma = character === "," ? offset : undefined),
      onObjectProperty(key, _offset, _length, line, _column, path) {
        pass();
        const keys = keysOfOpenValues.at(-1);
        if (keys?.has(key)) {
          refuse("duplicate-key", `Line ${line + 1} repeats the key ${quote(key)}. Rename or remove one.`, path());
        }
        keys?.add(key);
      },
      onLiteralValue(_value, offset, length, line, _column, path) {
        const json = text.slice(offset, offset + length);
        // oxlint-disable-next-line no-control-regex -- A bad escape can hide the parser's report of one.
        if (json.includes("\\") && !/[\0-\x1F]/.test(json) && isFilePlace(path())) {
          changes.push({ offset, length, put: withForwardSlashes(json, line, path()) });
          refuseEscape = undefined;
        }
        pass();
      },
      onError(error, offset, _length, line, column) {
        const fault = printParseErrorCode(error);
        const near = text.slice(offset, offset + 20).split(/[\r\n]/)[0]!;
        const place = `line ${line + 1}, column ${column + 1}${near ? `, at ${quote(near)}` : ""}`;
        const fail = () => refuse("not-json", `This is not valid JSON: ${place}. ${fixFor(near, offset === 0, fault)}`);
        if (fault !== "InvalidEscapeCharacter" && fault !== "InvalidUnicode") fail();
        refuseEscape ??= fail;
      },
    },
    { allowTrailingComma: true },
  );
  let [strict, from] = ["", 0];
  changes.sort((a, b) => a.offset - b.offset);
  for (const { offset, length, put } of changes) {
    strict += text.slice(from, offset) + put;
    from = offset + length;
  }
  return strict + text.slice(from);
}
