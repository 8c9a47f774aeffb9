import { expect, test } from "vitest";
import { decodeText } from "./decode-text.ts";

// U+FFFD is a character like any other when the file really holds it.
const text = '{\n"héros 走 🦊 \uFFFD"\n}';
const utf16 = (contents) => Buffer.from(contents, "utf16le");

test.each([
  ["UTF-8", Buffer.from(text)],
  ["UTF-8 with a mark", Buffer.from(`\uFEFF${text}`)],
  ["UTF-8 with two marks", Buffer.from(`\uFEFF\uFEFF${text}`)],
  ["UTF-16LE with a mark", utf16(`\uFEFF${text}`)],
  ["UTF-16BE with a mark", utf16(`\uFEFF${text}`).swap16()],
  ["a part of a larger buffer", Buffer.concat([Buffer.of(1), utf16(`\uFEFF${text}`)]).subarray(1)],
])("decodes %s", (_, bytes) => expect(decodeText(bytes)).toBe(text));

test.each([
  ["Windows-1252", Buffer.from('{\n\n"é"}', "latin1"), /Line 3 .*Windows-1252/],
  ["half of a surrogate pair", utf16('\uFEFF{\n"\ud83e"}'), /Line 2 is not text/],
  ["UTF-16LE with no mark", utf16("{}"), /no byte-order mark.*save it again as UTF-8/],
  ["UTF-16BE with no mark", utf16(text).swap16(), /no byte-order mark/],
  ["UTF-8 that is cut short", Buffer.from('"走').subarray(0, -1), /ends in the middle/],
  ["UTF-16 that is cut short", utf16("\uFEFF{}").subarray(0, -1), /ends in the middle/],
])("refuses %s", (_, bytes, message) => expect(() => decodeText(bytes)).toThrow(message));
