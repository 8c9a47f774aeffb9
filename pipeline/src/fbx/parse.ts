import { limits, messageOf } from "@animgraph/runtime/authoring";
import { resolveConnections } from "@babylonjs/loaders/FBX/interpreter/connections.js";
import { type FBXSceneData, interpretFBX } from "@babylonjs/loaders/FBX/interpreter/fbxInterpreter.js";
import { isLegacyDocument, upgradeLegacyDocument } from "@babylonjs/loaders/FBX/interpreter/legacyDocument.js";
import { parseAsciiFBX } from "@babylonjs/loaders/FBX/parsers/fbxAsciiParser.js";
import { parseBinaryFBX } from "@babylonjs/loaders/FBX/parsers/fbxBinaryParser.js";
import type { FBXDocument } from "@babylonjs/loaders/FBX/types/fbxTypes.js";
import { checkSize, PastLimit } from "../files/check-size.ts";
import type { Bytes } from "../files/model-file.ts";
import { amend } from "./amend.ts";
import { checkReuse } from "./check-reuse.ts";
import { inflatedSize } from "./inflated-size.ts";
import { listLosses } from "./losses.ts";

/** The interpreter makes objects for every number, so a file may unpack to only so many times its size. */
const MOST_INFLATION = 200;

function parseBinary(bytes: Bytes): FBXDocument {
  const size = inflatedSize(bytes);
  checkSize("Unpacked, the FBX file", size, limits.decodedClipBytes);
  if (size > MOST_INFLATION * bytes.length) {
    throw new PastLimit(
      `It unpacks past the limit of ${MOST_INFLATION} times its size. Export it as text, or as glTF.`,
    );
  }
  return parseBinaryFBX(new Uint8Array(bytes).buffer);
}

function parseText(text: string): FBXDocument {
  // The parser never gets past a brace that closes nothing.
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"]*"?|;[^\n]*|[{}]/g)) {
    if (token === "{") depth++;
    if (token === "}" && --depth < 0) throw new Error(`line ${text.slice(0, index).split("\n").length} has a stray }`);
  }
  // It would take the backslashes of a Windows path for escapes, which FBX does not have.
  return parseAsciiFBX(text.replaceAll("\\", "/"));
}

export function parseFbx(bytes: Bytes): { fbx: FBXSceneData; losses: string[] } {
  const decoder = new TextDecoder();
  try {
    const isBinary = decoder.decode(bytes.subarray(0, 7)) === "Kaydara";
    const parsed = isBinary ? parseBinary(bytes) : parseText(decoder.decode(bytes).replace(/\r\n?/g, "\n"));
    const tree = isLegacyDocument(parsed) ? upgradeLegacyDocument(parsed) : parsed;
    const objects = resolveConnections(tree);
    checkReuse(objects);
    amend(tree, objects);
    return { fbx: interpretFBX(tree), losses: listLosses(objects) };
  } catch (cause) {
    if (cause instanceof PastLimit) throw cause;
    const reason = messageOf(cause);
    throw new Error(`The FBX file is damaged or truncated (${reason}). Copy, download or export it again.`, { cause });
  }
}
