import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { refuse } from "../diagnostics.ts";

/** `shown` is the text with U+FFFD in place of the bytes that are not valid. */
function refuseBytes(shown: string): never {
  const at = shown.search(/[\0\uFFFD]/);
  if (at > 0 && shown.slice(at) === "\uFFFD")
    refuse("not-json", "The file ends in the middle of a character. Copy the whole of it again, or save it as UTF-8.");
  const line = shown.slice(0, at).split("\n").length;
  const cause = shown.includes("\0")
    ? "has a zero byte or other damage. The file may be binary, or in UTF-16 with no byte-order mark"
    : 'is not text in UTF-8 or UTF-16. The file may be binary, or in Windows-1252 ("ANSI") or the like';
  return refuse("not-json", `Line ${line} ${cause}. If it is text, save it again as UTF-8.`);
}

/**
 * The text of a file in UTF-8, or in UTF-16 with a byte-order mark, less the mark. Other bytes would give changed
 * names, so for those it throws an `AnimGraphError` with the line.
 */
export function decodeText(file: string | Uint8Array): string {
  if (typeof file === "string") return file.replace(/^\uFEFF+/, "");
  const encoding = getBOMEncoding(file) ?? "utf-8";
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(file);
  } catch {
    return refuseBytes(new TextDecoder(encoding).decode(file));
  }
  return text.includes("\0") ? refuseBytes(text) : decodeText(text);
}
